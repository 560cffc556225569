"""Plain values that every layer shares."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

CONTENT_POS = ("NOUN", "VERB", "ADJ", "ADV")
"""The parts of speech that have senses."""

Labels: TypeAlias = dict[str, tuple[str, ...]]
"""Sense keys by target id: the content of a key file."""


class Token(NamedTuple):
    """`start` and `end` count code points in the document's text. `pos` is a universal tag."""

    start: int
    end: int
    lemma: str
    pos: str


class Sentence(NamedTuple):
    """The document's tokens from `first` up to, but not including, `stop`."""

    id: str
    first: int
    stop: int


class Target(NamedTuple):
    """A word or multiword to be labelled. `tokens` are ascending indexes, not always adjacent."""

    id: str
    tokens: tuple[int, ...]
    lemma: str
    pos: str


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its analysis. Sentences cover every token, and targets are in reading order."""

    id: str
    text: str
    tokens: list[Token]
    sentences: list[Sentence]
    targets: list[Target]

    def spans(self, target: Target) -> list[tuple[int, int]]:
        """The offsets of each run of adjacent tokens in `target`."""
        spans: list[tuple[int, int]] = []
        for index in target.tokens:
            token = self.tokens[index]
            start = spans.pop()[0] if index - 1 in target.tokens else token.start
            spans.append((start, token.end))
        return spans

    def sentence_of(self, target: Target) -> Sentence:
        return self.sentences[bisect_right(self.sentences, target.tokens[0], key=lambda each: each.stop)]

    def words(self, target: Target) -> str:
        """The target as written, on one line."""
        return " ".join(word for start, end in self.spans(target) for word in self.text[start:end].split())
