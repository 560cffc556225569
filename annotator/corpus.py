"""Plain values that every layer shares."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

CONTENT_POS = ("NOUN", "VERB", "ADJ", "ADV")
"""The parts of speech that have senses."""

POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}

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


class Word(NamedTuple):
    """A lemma as the lexicon files it, with a part of speech."""

    lemma: str
    pos: str

    @classmethod
    def of(cls, lemma: str, pos: str) -> "Word":
        return cls(lemma.lower().replace(" ", "_"), pos)

    @property
    def written(self) -> str:
        return self.lemma.replace("_", " ")

    @property
    def kind(self) -> str:
        return POS_NAMES.get(self.pos, self.pos)


class OwnSense(NamedTuple):
    """A sense that an annotator has added to the lexicon's."""

    id: int
    key: str
    lemma: str  # as written, with its capitals and spaces
    pos: str
    gloss: str
    examples: list[str]
    hypernym: str | None  # a key
    retired: bool  # no longer a candidate; decisions that name it stand

    @property
    def word(self) -> Word:
        return Word.of(self.lemma, self.pos)


class Target(NamedTuple):
    """A word or multiword to be labelled. `tokens` are ascending indexes, not always adjacent."""

    id: str
    tokens: tuple[int, ...]
    lemma: str
    pos: str

    @property
    def word(self) -> Word:
        return Word.of(self.lemma, self.pos)


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its analysis. Sentences cover every token, and targets are in reading order."""

    id: str
    text: str
    tokens: list[Token]
    sentences: list[Sentence]
    targets: list[Target]
    metadata: dict[str, str] = field(default_factory=dict)  # such as the other columns of its row
    labels: Labels = field(default_factory=dict)  # that its file brought

    def spans(self, target: Target) -> list[tuple[int, int]]:
        """The offsets of each run of adjacent tokens in `target`."""
        spans: list[tuple[int, int]] = []
        for index in target.tokens:
            token = self.tokens[index]
            start = spans.pop()[0] if index - 1 in target.tokens else token.start
            spans.append((start, token.end))
        return spans

    def sentence_at(self, token: int) -> Sentence:
        return self.sentences[bisect_right(self.sentences, token, key=lambda each: each.stop)]

    def sentence_of(self, target: Target) -> Sentence:
        return self.sentence_at(target.tokens[0])

    def words(self, target: Target) -> str:
        """The target as written, on one line."""
        if len(target.tokens) == 1:
            token = self.tokens[target.tokens[0]]
            return " ".join(self.text[token.start : token.end].split())
        return " ".join(word for start, end in self.spans(target) for word in self.text[start:end].split())
