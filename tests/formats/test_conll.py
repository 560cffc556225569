from pathlib import Path

import pytest

from annotator.errors import FileError
from annotator.formats.conll import read_conllu
from tests.samples import MONEY_BANK


def rows(text):
    """From lines of id, form, lemma, tag, head, relation and perhaps MISC."""
    lines = []
    for line in map(str.strip, text.splitlines()):
        cells = [*line.split(), "_"]
        is_word = line[:1].isdigit()
        lines.append("\t".join([*cells[:4], "_", "_", *cells[4:6], "_", cells[6]]) if is_word else line)
    return "\n".join(lines)


ENGLISH = rows(f"""# newdoc id = news
    # meta::genre = finance
    # sent_id = news-1
    # text = Banks didn't look the interest rate up.
    1 Banks bank NOUN 4 nsubj Sense={MONEY_BANK}
    2-3 didn't _ _ _ _
    2 did do AUX 4 aux
    3 n't not PART 4 advmod
    4 look look VERB 0 root
    5 the the DET 7 det
    6 interest interest NOUN 7 compound
    7 rate rate NOUN 4 obj
    7.1 rose rise VERB _ _
    8 up up ADP 4 compound:prt
    9 . . PUNCT 4 punct

    # newpar
    1 Mary Mary PROPN 2 nsubj
    2 blorked blork VERB 0 root SpaceAfter=No
    3 … … PUNCT 2 punct

    # newdoc
    # sent_id = news-1
    1 Rivers _ NOUN _ _
    """)


@pytest.fixture
def read(lexicon):
    return lambda text: list(
        read_conllu(text.encode() if isinstance(text, str) else text, Path("a.conllu"), lexicon)
    )


def test_a_treebank_keeps_its_text_and_its_known_words_become_targets(read):
    news, other = read(ENGLISH)
    assert news.text == "Banks didn't look the interest rate up.\n\nMary blorked…"
    assert [news.text[t.start : t.end] for t in news.tokens[1:3]] == ["did", "n't"]
    assert [(news.words(t), t.lemma) for t in news.targets] == [
        ("Banks", "bank"),
        ("look up", "look_up"),
        ("interest rate", "interest_rate"),
    ]
    assert (news.labels, news.metadata) == ({"news-1.t000": (MONEY_BANK,)}, {"genre": "finance"})
    assert (other.id, *other.targets[0]) == ("a", "news-1-2.t000", (0,), "river", "NOUN")


def test_the_words_of_a_multiword_token_share_its_letters(read):
    [document] = read(
        rows("""1-3 Dámelo _ _ _ _
        1 Da dar VERB 0 root WSD=spa-02199590-V
        2 me yo PRON 1 iobj
        3 lo él PRON 1 obj
        4-5 à _ _ _ _
        4 a a ADP 1 case
        5 a o DET 1 det""")
    )
    assert document.text == "Dámelo à"
    assert [document.text[t.start : t.end] for t in document.tokens] == ["Dá", "me", "lo", "à", ""]
    assert document.targets[0].lemma == "dar" and list(document.labels.values()) == [("spa-02199590-V",)]


def test_a_column_of_senses_in_conllu_plus_is_read(read):
    [document] = read(
        f"# global.columns = ID FORM UPOS SEM:SENSE\n1\tThe\tDET\t*\n2\tbanks\tNOUN\t{MONEY_BANK}\n"
    )
    assert document.labels == {"a.s000.t000": (MONEY_BANK,)} and document.targets[0].lemma == "bank"


@pytest.mark.parametrize(
    "saved",
    [
        ENGLISH.replace("\n", "\r\n").encode("utf-8-sig"),
        ENGLISH.replace("\n", "\r").encode("cp1252"),
        ENGLISH.replace("\n\n", "\n \n\n").encode("utf-16"),
        ENGLISH.replace("\t", "  "),
    ],
    ids=["BOM and CRLF", "Windows-1252 and CR", "UTF-16 and empty lines", "spaces"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, saved):
    assert read(saved) == read(ENGLISH)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Just a sentence.", "line 1: not CoNLL-U: expected 10 columns"),
        (ENGLISH.replace("\n\n# newpar", ""), "line 16: expected word 10"),
        (ENGLISH.replace("\n5\t", "\nfive\t"), "line 10: expected word 5"),
        ("# text = nothing\n", "holds no sentences"),
    ],
    ids=range(4),
)
def test_errors_name_the_file_and_the_cause(read, content, cause):
    with pytest.raises(FileError, match=rf"a\.conllu.*{cause}"):
        read(content)
