"""Writing CoNLL-U, as conll.py reads it. The text can be rebuilt exactly."""

import re
from collections.abc import Iterable, Iterator

from annotator.corpus import CONTENT_POS, Document, Sentence
from annotator.formats.conll import ESCAPES

_UNIVERSAL = {".": "PUNCT", "PRT": "PART", "CONJ": "CCONJ"}  # Raganato's files have the older tags
_ESCAPED = {character: f"\\{letter}" for letter, character in ESCAPES.items()}
_IN_VALUE = re.compile(r"[\s\x00-\x1f\x7f-\x9f|\\,=]|^_$")
_IN_COMMENT = re.compile(r"[^\S ]|[\x00-\x1f\x7f-\x9f\\]|^ | $")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def conllu_lines(documents: Iterable[Document]) -> Iterator[str]:
    for document in documents:
        if not document.tokens:
            continue
        yield f"# newdoc id = {_escaped(document.id, _IN_COMMENT)}\n"
        for name, value in document.metadata.items():
            name = _escaped(name, _IN_COMMENT).replace("=", r"\u003D")
            yield f"# meta::{name} = {_escaped(value, _IN_COMMENT)}\n"
        marks = _marks(document)
        for sentence in document.sentences:
            if sentence.first < sentence.stop:
                yield _sentence(document, sentence, marks)


def _marks(document: Document) -> dict[int, list[str]]:
    """All of a target's words have its id. The first has the rest."""
    marks = {}
    for target in document.targets:
        marks.update({at: [f"TargetId={_escaped(target.id)}"] for at in target.tokens})
        token, own = document.tokens[target.tokens[0]], marks[target.tokens[0]]
        if keys := document.labels.get(target.id):
            own.append(f"Sense={','.join(map(_escaped, keys))}")
        is_plain = len(target.tokens) == 1 and token.lemma == target.lemma
        if not (is_plain and token.lemma.isalpha() and token.lemma.islower()):
            own.append(f"TargetLemma={_escaped(target.lemma)}")
        if token.pos != target.pos or token.pos not in CONTENT_POS:
            own.append(f"TargetPos={_escaped(target.pos)}")
    return marks


def _sentence(document: Document, sentence: Sentence, marks: dict[int, list[str]]) -> str:
    text, tokens, lines, shown = document.text, document.tokens, list[str](), list[str]()
    for at in range(sentence.first, sentence.stop):
        start, end, lemma, pos = tokens[at]
        is_last = at == len(tokens) - 1
        form, gap = _cell(text[start:end]), text[end : None if is_last else tokens[at + 1].start]
        misc = marks.get(at, [])
        if not gap and not is_last:
            misc.append("SpaceAfter=No")
        elif gap != ("" if is_last else " "):
            misc.append(f"SpacesAfter={_escaped(gap)}")
        if not at and start:
            misc.append(f"SpacesBefore={_escaped(text[:start])}")
        if form != text[start:end]:
            misc.append(f"SpacesInToken={_escaped(text[start:end])}")
        cells = f"{at - sentence.first + 1}\t{form}\t{_cell(lemma)}\t{_cell(_UNIVERSAL.get(pos, pos))}"
        lines.append(f"{cells}\t_\t_\t_\t_\t_\t{'|'.join(misc) or '_'}\n")
        shown += form, " " * bool(gap)
    id = _escaped(sentence.id, _IN_COMMENT)
    return f"# sent_id = {id}\n# text = {''.join(shown).rstrip()}\n{''.join(lines)}\n"


def _cell(text: str) -> str:
    return text if text.isalnum() else _CONTROL.sub("\ufffd", " ".join(text.split())) or "_"


def _escaped(value: str, special: re.Pattern[str] = _IN_VALUE) -> str:
    return special.sub(lambda found: _ESCAPED.get(found[0]) or f"\\u{ord(found[0]):04X}", value)
