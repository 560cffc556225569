"""What the parts of `combined` said about a project's targets, gathered document by document."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotator.lexicon import Lexicon
from annotator.systems.base import Scores, Vectors
from annotator.systems.priors import sense_shares
from annotator.systems.ragged import Floats, Ints, select, starts_of
from annotator.systems.vectors import SIZE

_LOOSE = 100_000  # rows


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

    def only(self, rows: Ints) -> tuple["Evidence", Ints]:
        """These rows alone, and which entries are theirs."""
        starts, entries = select(self.starts, rows)
        by_row = self.documents[rows], self.targets[rows], self.places[rows]
        return Evidence(starts, self.senses[entries], self.opinions[:, entries], *by_row, self.store), entries

    def with_candidates(self) -> "Evidence":
        """Without the rows that have no entries."""
        kept = np.flatnonzero(np.diff(self.starts))
        if len(kept) == len(self.targets):
            return self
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
    """Evidence that was handed out stays as it is when documents are added, replaced or dropped.

    A row keeps its place for as long as it stays the same, and no other row ever has that place.
    """

    def __init__(self, lexicon: Lexicon, parts: int) -> None:
        self._usual = sense_shares(lexicon).astype(np.float32)
        none = np.zeros(0, np.int32)
        self._nothing = _Piece(none, none, np.zeros((parts + 1, 0), np.float32), none, none)
        self._pieces: dict[int, _Piece] = {}
        self._store, self._stored = np.empty((0, SIZE), np.int8), 0
        self._loose = 0  # rows since the pieces were last joined

    def reserve(self, rows: int) -> None:
        """Make room for so many more. The store is the one large array, so it is shared and seldom copied."""
        if self._stored + rows > len(self._store):
            earlier, self._store = self._store, np.empty((2 * (self._stored + rows), SIZE), np.int8)
            self._store[: self._stored] = earlier[: self._stored]

    def add(self, document: int, targets: Ints, scores: Scores, others: Sequence[Floats]) -> None:
        """`scores` are the encoder's, and `others` the probabilities of the other parts."""
        assert scores.vectors is not None
        opinions = np.array([scores.probabilities, *others, self._usual[scores.senses]])
        places = np.full(len(targets), -1, np.int32)
        piece = _Piece(np.diff(scores.starts), scores.senses, opinions, targets.copy(), places)
        if old := self._pieces.get(document):
            was, now = _unchanged(old, piece)
            same = (self._store[old.places[was]] == scores.vectors[now]).all(1)
            places[now[same]] = old.places[was[same]]
        new = np.flatnonzero(places < 0)
        self.reserve(len(new))
        first, self._stored = self._stored, self._stored + len(new)
        self._store[first : self._stored], places[new] = scores.vectors[new], np.arange(first, self._stored)
        self._pieces[document] = piece
        self._loose += len(new)
        if self._loose > max(_LOOSE, self._stored // 5):
            self.evidence()  # joins the pieces: the memory of many small arrays is never given back

    def drop(self, document: int) -> None:
        del self._pieces[document]

    def evidence(self) -> Evidence:
        ids, self._loose = sorted(self._pieces), 0
        pieces = [self._pieces[id] for id in ids]
        columns = zip(self._nothing, *pieces, strict=True)
        sizes, senses, opinions, targets, places = (np.concatenate(column, axis=-1) for column in columns)
        documents = np.repeat(np.array(ids, np.int32), [len(piece.sizes) for piece in pieces])
        starts, first = starts_of(sizes), 0
        for id, piece in zip(ids, pieces, strict=True):  # as views, so that nothing is held twice
            entries = slice(starts[first], starts[first := first + len(piece.sizes)])
            self._pieces[id] = piece._replace(senses=senses[entries], opinions=opinions[:, entries])
        return Evidence(starts, senses, opinions, documents, targets, places, self._store)


def _unchanged(old: _Piece, new: _Piece) -> tuple[Ints, Ints]:
    """The rows in each of the targets that have the same candidates and opinions in both."""
    _, was, now = np.intersect1d(old.targets, new.targets, return_indices=True)
    alike = old.sizes[was] == new.sizes[now]
    was, now = was[alike], now[alike]
    (starts, before), (_, after) = select(starts_of(old.sizes), was), select(starts_of(new.sizes), now)
    differs = old.senses[before] != new.senses[after]
    differs |= (old.opinions[:, before] != new.opinions[:, after]).any(0)
    same = np.diff(starts_of(differs)[starts]) == 0
    return was[same], now[same]
