"""Learning from decisions, a word at a time.

A Gaussian process adds a correction to the logit of each of a word's senses. Its kernel says how much a
decision on one occurrence tells about another: something about all of them, more about those in the same
document, and most about those whose vectors are alike. The correction is the most probable one given the
word's labels, so it depends on those alone and not on their order, and taking a label back undoes it.
It grows with how wrong the suggestions were, so labelling only the doubtful targets does not mislead it.
"""

import threading
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from annotator.systems.calibration import fitted
from annotator.systems.evidence import Evidence
from annotator.systems.ragged import Floats, Ints, even_sample, first_highest, softmax, sums_by
from annotator.systems.vectors import unit

MOST_LABELS = 300  # of a word; of more, an even sample is used
ROUNDS = 20  # of the solver

_BLOCK = 250  # occurrences corrected at once


class Learning(NamedTuple):
    anywhere: float = 0.5  # the kernel's three terms
    same_document: float = 4
    alike: float = 16
    sharpness: float = 3  # how fast likeness falls off with the cosine
    caution: float = 0.01  # how much the logits shrink as corrections are added

    @classmethod
    def load(cls) -> "Learning":
        return cls(**fitted("learning"))


class Order(StrEnum):
    """Of review."""

    READING = "reading"
    DOUBT = "doubt"
    DISAGREEMENT = "disagreement"
    USEFULNESS = "usefulness"


class _Solution(NamedTuple):
    known: Ints  # labelled rows
    vectors: Floats
    weights: Floats


@dataclass
class _Lesson:
    """What a word's labels still have to change."""

    rows: Ints
    blocks: set[int]  # of `rows`
    solution: _Solution | None = None


class Learner:
    """`probabilities` are for the entries of the evidence, and `priorities` for its rows: highest first.

    One thread at a time may teach it, and any may `settle` it.
    """

    def __init__(self, evidence: Evidence, probabilities: Floats, learning: Learning) -> None:
        self.evidence, self._learning = evidence, learning
        self._unlearned, self.probabilities = probabilities, probabilities.copy()
        self._words = evidence.words
        self._by_word = np.argsort(self._words, kind="stable").astype(np.int32)
        self._sorted_words = self._words[self._by_word]
        self._labels: dict[int, dict[int, Floats]] = defaultdict(dict)  # by word and row
        self._lessons: dict[int, _Lesson] = {}  # by word
        self._lock = threading.Lock()
        self._labelled = np.zeros(len(self._words), np.bool_)
        self._choices = np.array(
            [first_highest(evidence.starts, opinion) for opinion in evidence.opinions[:-1]], np.int32
        )
        orders = Order.DOUBT, Order.DISAGREEMENT, Order.USEFULNESS
        self.priorities: dict[Order, Floats] = {order: np.zeros(len(self._words)) for order in orders}
        self.chosen = first_highest(evidence.starts, probabilities)  # each row's suggested entry
        self._rank(np.arange(len(self.chosen)), np.unique(self._words, return_inverse=True)[1])

    def teach(self, labels: Mapping[int, Mapping[int, float]]) -> None:
        """Set the weight of each sense on these rows. A row with none of its candidates has no label."""
        self.note(labels)
        self.settle()

    def note(self, labels: Mapping[int, Mapping[int, float]]) -> None:
        """As `teach`, but quick in any project: the words' rows wait for `settle`."""
        with self._lock:
            for word in self._label(labels):
                ends = np.array([word, word + 1], self._sorted_words.dtype)
                rows = self._by_word[slice(*np.searchsorted(self._sorted_words, ends))]
                self._lessons[word] = _Lesson(rows, set(range(0, len(rows), _BLOCK)))

    def settle(self, rows: Ints | None = None) -> None:
        """Bring up to date the suggestions of these rows, or else everything, the priorities too."""
        if not self._lessons:
            return
        words = self._words[rows if rows is not None else []]
        for word in list(self._lessons.keys() if rows is None else self._lessons.keys() & words.tolist()):
            with self._lock:
                if (lesson := self._lessons.get(word)) and rows is None:
                    self._finish(word)
                elif lesson and rows is not None:
                    asked = np.searchsorted(lesson.rows, rows[words == word]) // _BLOCK * _BLOCK
                    self._learn(word, lesson.blocks.intersection(asked.tolist()))

    def settle_row(self, row: int) -> None:
        if self._words[row] in self._lessons:
            self.settle(np.array([row]))

    def settle_some(self) -> bool:
        """A millisecond or two of `settle`. Tells whether more remains."""
        with self._lock:
            for word, lesson in list(self._lessons.items())[:1]:
                self._learn(word, {min(lesson.blocks)}) if lesson.blocks else self._finish(word)
            return bool(self._lessons)

    def _label(self, labels: Mapping[int, Mapping[int, float]]) -> set[int]:
        """Gives the words that have to be learned again."""
        starts, words = self.evidence.starts, set()
        for row, weights in labels.items():
            word, senses = int(self._words[row]), self.evidence.senses[starts[row] : starts[row + 1]].tolist()
            if len(senses) > 1:
                label = np.array([weights.get(sense, 0) for sense in senses], np.float32)
                if self._labelled[row] or label.any():
                    words.add(word)
                self._labelled[row] = label.any()
                self._labels[word].pop(row, None)
                if label.any():
                    self._labels[word][row] = label / label.sum()
        return words

    def most_alike(self, row: int, count: int) -> list[int]:
        """The word's other labelled rows whose vectors are nearest."""
        rows = np.array(sorted(self._labels.get(int(self._words[row]), {}).keys() - {row}), np.int64)
        cosines = unit(self.evidence.vectors(rows)) @ unit(self.evidence.vectors(row))
        nearest: list[int] = rows[np.argsort(-cosines, kind="stable")[:count]].tolist()
        return nearest

    def _finish(self, word: int) -> None:
        lesson = self._lessons[word]
        self._learn(word, set(lesson.blocks))
        self._rank(lesson.rows, np.zeros(len(lesson.rows), np.int64))
        del self._lessons[word]

    def _learn(self, word: int, blocks: set[int]) -> None:
        labels, lesson = self._labels[word], self._lessons[word]
        if labels and blocks and lesson.solution is None:
            lesson.solution = self._solution(labels)
        for first in blocks:
            rows = lesson.rows[first : first + _BLOCK]
            entries = self.evidence.entries(rows)
            probabilities = self._unlearned[entries]
            if lesson.solution:
                known, vectors, weights = lesson.solution
                others = rows[:, None] != known  # a target is not judged by its own label
                logits = _logits(probabilities) + (self._kernel(rows, known, vectors) * others) @ weights
                probabilities = softmax(logits / (1 + self._learning.caution * np.log1p(len(known))))
            self.probabilities[entries] = probabilities
            self.chosen[rows] = entries[:, 0] + probabilities.argmax(1)
        lesson.blocks -= blocks

    def _solution(self, labels: Mapping[int, Floats]) -> _Solution:
        known = np.array(sorted(labels))[even_sample(len(labels), MOST_LABELS)]
        vectors = unit(self.evidence.vectors(known))
        logits = _logits(self._unlearned[self.evidence.entries(known)])
        given = np.array([labels[row] for row in known.tolist()])
        return _Solution(known, vectors, _solve(self._kernel(known, known, vectors), logits, given))

    def _kernel(self, rows: Ints, known: Ints, vectors: Floats) -> Floats:
        """`vectors` are those of `known`."""
        documents, learning = self.evidence.documents, self._learning
        cosines = unit(self.evidence.vectors(rows)) @ vectors.T
        kernel: Floats = learning.alike * np.exp(learning.sharpness * (cosines - 1)) + learning.anywhere
        kernel += np.float32(learning.same_document) * (documents[rows, None] == documents[known])
        return kernel

    def _rank(self, rows: Ints, words: Ints) -> None:
        """`rows` are all those of some words, which `words` numbers."""
        chosen = self.chosen[rows]
        doubt = 1 - self.probabilities[chosen]
        labelled = self._labelled[rows]
        to_gain = sums_by(words, doubt * ~labelled) / (1 + sums_by(words, 1.0 * labelled))
        self.priorities[Order.DOUBT][rows] = doubt
        self.priorities[Order.DISAGREEMENT][rows] = (self._choices[:, rows] != chosen).sum(0) + doubt
        self.priorities[Order.USEFULNESS][rows] = doubt * to_gain[words]


def _logits(probabilities: Floats) -> Floats:
    logits: Floats = np.log(probabilities + 1e-9, dtype=np.float32)
    return logits


def _solve(kernel: Floats, logits: Floats, labels: Floats) -> Floats:
    """The weights w for which w = labels - softmax(logits + kernel w), by steps that bound the curvature."""
    factor, _ = lapack.spotrf(np.eye(len(kernel), dtype=np.float32) + kernel / 3)
    weights = np.zeros_like(logits)
    for _ in range(ROUNDS):
        weights += lapack.spotrs(factor, labels - softmax(logits + kernel @ weights) - weights)[0]
    return weights
