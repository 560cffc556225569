"""What the parts of `combined` said about a project's targets, gathered document by document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotator.systems.base import Scores, Vectors
from annotator.systems.ragged import Floats, Ints, starts_of
from annotator.systems.vectors import SIZE


class Evidence(NamedTuple):
    """A row for each target that has candidates. Row r has the entries starts[r]:starts[r + 1]."""

    starts: Ints
    senses: Ints  # of each entry
    opinions: Floats  # for each part, the probability of each entry
    documents: Ints  # of each row
    vectors: Vectors


class Gathering:
    """Evidence that was handed out stays as it is when more is added."""

    def __init__(self, parts: int) -> None:
        self._sizes: list[Ints] = []
        self._senses: list[Ints] = [np.zeros(0, np.int32)]
        self._opinions: list[Floats] = [np.zeros((parts, 0), np.float32)]
        self._vectors, self._rows = np.empty((0, SIZE), np.int8), 0

    def add(self, scores: Scores, opinions: Sequence[Floats]) -> Ints:
        """`scores` are the encoder's. Returns the places of the targets that get a row."""
        assert scores.vectors is not None
        sizes = np.diff(scores.starts)
        kept = np.flatnonzero(sizes)
        first, self._rows = self._rows, self._rows + len(kept)
        if self._rows > len(self._vectors):  # the one large array, so it is shared and seldom copied
            earlier, self._vectors = self._vectors, np.empty((2 * self._rows, SIZE), np.int8)
            self._vectors[:first] = earlier[:first]
        self._vectors[first : self._rows] = scores.vectors[kept]
        self._sizes.append(sizes[kept])
        self._senses.append(scores.senses)
        self._opinions.append(np.array(opinions))
        return kept

    def evidence(self) -> Evidence:
        return Evidence(
            starts_of(np.concatenate([np.zeros(0, np.int32), *self._sizes])),
            np.concatenate(self._senses),
            np.concatenate(self._opinions, axis=1),
            np.repeat(np.arange(len(self._sizes)), list(map(len, self._sizes))),
            self._vectors[: self._rows],
        )
