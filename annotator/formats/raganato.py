"""The XML of Raganato, Camacho-Collados and Navigli's unified evaluation framework (2017)."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from lxml import etree

from annotator.corpus import Document, Sentence, Target, Token
from annotator.errors import FileError
from annotator.formats.safe_xml import elements, escaped

LIMIT_MB = 500
_REMEMBERED = 20_000  # words, as written out

# The format keeps no spaces. These give back the usual ones, so that the text reads as prose.
_NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}]+|''|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)
_NO_SPACE_AFTER = {"(", "[", "{", "$"}


def read_raganato(data: bytes, path: Path) -> Iterator[Document]:
    reader = _Reader(path)
    for element in elements(data, path, "text"):
        if element.getroottree().getroot().tag != "corpus":
            break
        yield reader.document(element)
    if not reader.ids:
        raise FileError(path, "not Raganato XML: expected <text> elements inside <corpus>")


class _Reader:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ids: set[tuple[str, str]] = set()

    def document(self, element: etree._Element) -> Document:
        id = self._id(element)
        pieces: list[str] = []
        tokens: list[Token] = []
        sentences: list[Sentence] = []
        targets: list[Target] = []
        end = 0
        for sentence in self._children(element, "sentence"):
            first = len(tokens)
            gap = "\n" if tokens else ""
            for word in self._children(sentence, "wf", "instance"):
                if len(word):
                    raise self._error(word, f"<{word.tag}> may hold only text, no elements or own entities")
                text = (word.text or "").strip()
                if gap == " " and _NO_SPACE_BEFORE.fullmatch(text):
                    gap = ""
                start = end + len(gap)
                end = start + len(text)
                pieces += gap, text
                gap = "" if text in _NO_SPACE_AFTER else " "
                if word.tag == "instance":
                    lemma, pos = self._required(word, "lemma"), self._required(word, "pos")
                    targets.append(Target(self._id(word), (len(tokens),), lemma, pos))
                tokens.append(Token(start, end, word.get("lemma", text.lower()), word.get("pos", "X")))
            sentences.append(Sentence(self._id(sentence), first, len(tokens)))
        return Document(id, "".join(pieces), tokens, sentences, targets)

    def _children(self, element: etree._Element, *tags: str) -> Iterator[etree._Element]:
        for child in element:
            if child.tag not in tags:
                expected = " or ".join(f"<{tag}>" for tag in tags)
                raise self._error(child, f"not Raganato XML: expected {expected} inside <{element.tag}>")
            yield child

    def _required(self, element: etree._Element, name: str) -> str:
        value: str = element.get(name, "").strip()
        if not value:
            raise self._error(element, f"<{element.tag}> has no {name}")
        return value

    def _id(self, element: etree._Element) -> str:
        id = self._required(element, "id")
        if (element.tag, id) in self.ids:
            raise self._error(element, f"the id {id} is used twice")
        if len(id.split()) > 1:
            raise self._error(element, f"the id “{id}” holds a space, which a key file cannot")
        self.ids.add((element.tag, id))
        return id

    def _error(self, element: etree._Element, cause: str) -> FileError:
        return FileError(self.path, cause, element.sourceline)


def raganato_lines(documents: Iterable[Document], source: str, language: str = "en") -> Iterator[str]:
    """Each target is an <instance>. The format has no gaps, so one of non-adjacent tokens
    is written over its first run of tokens, with the whole lemma."""
    yield '<?xml version="1.0" encoding="UTF-8" ?>\n'
    yield f'<corpus lang="{escaped(language)}" source="{escaped(source)}">\n'
    for document in documents:
        yield f'<text id="{escaped(document.id)}">\n'
        text, starting = document.text, {target.tokens[0]: target for target in document.targets}
        for sentence in document.sentences:
            lines, written_to = [f'<sentence id="{escaped(sentence.id)}">\n'], 0
            tokens = document.tokens[sentence.first : sentence.stop]
            for index, (start, end, lemma, pos) in enumerate(tokens, sentence.first):
                if index in starting:
                    id, places, lemma, pos = target = starting[index]
                    written_to = end if len(places) == 1 else document.spans(target)[0][1]
                    lines.append(
                        f'<instance id="{escaped(id)}{_instance(lemma, pos, text[start:written_to])}'
                    )
                elif start >= written_to:
                    lines.append(_word(lemma, pos, text[start:end]))
            yield "".join(lines) + "</sentence>\n"
        yield "</text>\n"
    yield "</corpus>\n"


@lru_cache(maxsize=_REMEMBERED)
def _word(lemma: str, pos: str, text: str) -> str:
    return f'<wf lemma="{escaped(lemma)}" pos="{escaped(pos)}">{escaped(text)}</wf>\n'


@lru_cache(maxsize=_REMEMBERED)
def _instance(lemma: str, pos: str, text: str) -> str:
    """What follows its id."""
    return f'" lemma="{escaped(lemma)}" pos="{escaped(pos)}">{escaped(" ".join(text.split()))}</instance>\n'
