import pytest

from annotator.corpus import Word
from annotator.text.own_words import claims


@pytest.mark.parametrize(
    ("word", "text", "expected"),
    [
        ("biomarker NOUN", "BIOMARKERS help. A biomarker is no marker.", ["BIOMARKERS", "biomarker"]),
        ("cell_line NOUN", "Cell-lines, a cell\nline, and a cell. Line up.", ["Cell - lines", "cell line"]),
        ("vlog VERB", "She vlogged, he vlogs, and we are vlogging.", ["vlogged", "vlogs", "vlogging"]),
        ("geek_out VERB", "They geeked out.", ["geeked out"]),
        ("proteomy NOUN", "Two proteomies.", ["proteomies"]),
        ("rate_cut NOUN", "The interest rate cut came after a rate cut.", ["rate cut"]),
        ("river VERB", "The river rose.", []),
    ],
)
def test_where_a_new_word_becomes_a_target(analyser, lexicon, word, text, expected):
    document = analyser.analyse(text, "d")
    found = claims(lexicon, document, [Word(*word.split())])
    assert [
        " ".join(text[slice(*document.tokens[at][:2])] for at in tokens) for tokens, *_ in found
    ] == expected
