"""What the parts of `combined` said about a project's targets, gathered document by document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotator.lexicon import Lexicon
from annotator.systems.base import Scores, Vectors
from annotator.systems.priors import sense_shares
from annotator.systems.ragged import Floats, Ints, starts_of
from annotator.systems.vectors import SIZE


class Evidence(NamedTuple):
    """A row for each target, document by document. Row r has the entries starts[r]:starts[r + 1]."""

    starts: Ints
    senses: Ints  # of each entry
    opinions: Floats  # for each part, and last for the tag counts: the probability of each entry
    documents: Ints  # of each row
    targets: Ints
    places: Ints  # of each row's vector, in `store`
    store: Vectors

    @property
    def words(self) -> Ints:
        """A row's word is known by its first sense."""
        return self.senses[self.starts[:-1]]

    def vectors(self, rows: Ints | int) -> Vectors:
        return self.store[self.places[rows]]

    def by_word(self, rows: Ints) -> list[Ints]:
        words = self.senses[self.starts[rows]]
        order = np.argsort(words, kind="stable")
        return np.split(rows[order], np.flatnonzero(np.diff(words[order])) + 1) if len(rows) else []

    def entries(self, rows: Ints) -> Ints:
        """A table of them, for rows of one word."""
        return self.starts[rows, None] + np.arange(self.starts[rows[0] + 1] - self.starts[rows[0]])

    def scores(self, document: int, probabilities: Floats) -> tuple[Ints, Scores]:
        """A document's targets, and its part of the probabilities of all the entries."""
        first, stop = np.searchsorted(
            self.documents, np.array([document, document + 1], self.documents.dtype)
        )
        starts = self.starts[first : stop + 1].astype(np.int32)
        entries = slice(starts[0], starts[-1])
        senses, own = self.senses[entries].astype(np.int32), probabilities[entries].astype(np.float32)
        return self.targets[first:stop], Scores(starts - starts[0], senses, own)

    def with_candidates(self) -> "Evidence":
        """Without the rows that have no entries."""
        kept = np.flatnonzero(np.diff(self.starts))
        return self._replace(
            starts=np.append(self.starts[kept], self.starts[-1]),
            documents=self.documents[kept],
            targets=self.targets[kept],
            places=self.places[kept],
        )


class _Piece(NamedTuple):
    sizes: Ints
    senses: Ints
    opinions: Floats
    targets: Ints
    places: Ints


class Gathering:
    """Evidence that was handed out stays as it is when documents are added, replaced or dropped."""

    def __init__(self, lexicon: Lexicon, parts: int) -> None:
        self._usual = sense_shares(lexicon).astype(np.float32)
        none = np.zeros(0, np.int32)
        self._nothing = _Piece(none, none, np.zeros((parts + 1, 0), np.float32), none, none)
        self._pieces: dict[int, _Piece] = {}
        self._store, self._stored = np.empty((0, SIZE), np.int8), 0

    def add(self, document: int, targets: Ints, scores: Scores, others: Sequence[Floats]) -> None:
        """`scores` are the encoder's, and `others` the probabilities of the other parts."""
        assert scores.vectors is not None
        first, self._stored = self._stored, self._stored + len(targets)
        if self._stored > len(self._store):  # the one large array, so it is shared and seldom copied
            earlier, self._store = self._store, np.empty((2 * self._stored, SIZE), np.int8)
            self._store[:first] = earlier[:first]
        self._store[first : self._stored] = scores.vectors
        opinions = np.array([scores.probabilities, *others, self._usual[scores.senses]])
        places = np.arange(first, self._stored, dtype=np.int32)
        self._pieces[document] = _Piece(
            np.diff(scores.starts), scores.senses, opinions, targets.copy(), places
        )

    def drop(self, document: int) -> None:
        del self._pieces[document]

    def evidence(self) -> Evidence:
        ids = sorted(self._pieces)
        pieces = [self._pieces[id] for id in ids]
        columns = zip(self._nothing, *pieces, strict=True)
        sizes, senses, opinions, targets, places = (np.concatenate(column, axis=-1) for column in columns)
        documents = np.repeat(np.array(ids, np.int32), [len(piece.sizes) for piece in pieces])
        return Evidence(starts_of(sizes), senses, opinions, documents, targets, places, self._store)
