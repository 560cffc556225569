"""Labelled documents of awkward text, for property tests."""

from hypothesis import strategies as st

from annotator.corpus import CONTENT_POS, Document, Sentence, Target, Token

AWKWARD = [
    "<b>",
    "&amp;",
    "=SUM(A1)",
    '"',
    "a|b",
    "_",
    "#",
    "\\n",
    "😀",
    "e\u0301",
    "\x07",
    "a\nb",
    "]]>",
    "1,5",
]
_WORDS = st.sampled_from(["bank", "Rivers", "ran", "up", ".", *AWKWARD]) | st.text(
    st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=4
)
_GAPS = st.sampled_from([" ", " ", " ", "", "\n", "\r\n\r\n", "\t", "\xa0", "  ", "\u2028", "\xad"])
_LEMMAS = st.sampled_from(["bank", "look_up", "New York", "r&d", "<x>", "a|b=c", "café"])
_KEYS = st.lists(st.sampled_from(["bank%1:14:00::", "HARD1", "a<&>b", "x=y"]), max_size=2, unique=True)


@st.composite
def _document(draw, id):
    text, tokens, sentences, targets, labels = draw(_GAPS), [], [], [], {}
    for words in draw(st.lists(st.lists(_WORDS, min_size=1, max_size=6), min_size=1, max_size=3)):
        first = len(tokens)
        for word in words:
            pos = draw(st.sampled_from([*CONTENT_POS, "DET", "PUNCT"]))
            tokens.append(Token(len(text), len(text) + len(word), draw(_LEMMAS), pos))
            text += word + draw(_GAPS)
        sentences.append(Sentence(f"{id}.s{len(sentences)}", first, len(tokens)))
        owners = [draw(st.integers(0, 3)) for _ in words]
        for owner in filter(None, dict.fromkeys(owners)):
            places = tuple(first + at for at, each in enumerate(owners) if each == owner)
            name = f"{sentences[-1].id}.t{owner}"
            targets.append(Target(name, places, draw(_LEMMAS), draw(st.sampled_from(CONTENT_POS))))
            if keys := draw(_KEYS):
                labels[name] = tuple(keys)
    metadata = draw(st.dictionaries(st.sampled_from(["date", "a = b", "<c>"]), _WORDS | _GAPS, max_size=2))
    return Document(id, text, tokens, sentences, targets, metadata, labels)


corpora = st.tuples(_document("d0"), _document("é&1")).map(list).filter(lambda ds: ds[0].targets)
