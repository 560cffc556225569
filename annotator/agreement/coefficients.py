"""Agreement among annotators, for many groups of items at once.

Cohen's kappa, Fleiss' kappa and Krippendorff's alpha are each 1 - observed disagreement / expected
disagreement. They differ in the items that count, and in whose labels chance draws from. Intervals are from
the coefficient's variance over items, by the delta method (Gwet 2008).
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import stdtrit

from annotator.agreement.resampling import ENOUGH_TARGETS

Ints: TypeAlias = NDArray[np.intp]
Floats: TypeAlias = NDArray[np.float64]

MISSING = -1
NO_ITEMS = "no item has labels from two of these annotators"
ONE_LABEL = "every label is the same one, so chance alone would give full agreement"
NOT_TWO = "it is for two annotators, so it is given for each pair"


class Estimate(NamedTuple):
    value: float | None
    items: int
    interval: tuple[float, float] | None = None  # 95%
    why_not: str = ""  # if there is no value


def share(count: float, items: int) -> Estimate:
    """With Wilson's interval."""
    if not items:
        return Estimate(None, 0, why_not=NO_ITEMS)
    z = 1.959964
    middle, half = count + z * z / 2, z * math.sqrt(max(count * (items - count), 0) / items + z * z / 4)
    low, high = ((middle + sign * half) / (items + z * z) for sign in (-1, 1))
    return Estimate(count / items, items, (max(low, 0), min(high, 1)) if items >= ENOUGH_TARGETS else None)


class Ratings:
    """`labels` has a row for each item and a column for each annotator, and holds places in `sets`, or
    MISSING. Only items with two labels or more count. Each method gives an estimate for each group."""

    def __init__(self, labels: Ints, sets: Sequence[frozenset[Hashable]], groups: Ints, total: int) -> None:
        shared = (labels != MISSING).sum(axis=1) > 1
        self._labels, self._groups, self._sets, self._total = labels[shared], groups[shared], sets, total
        self._given = self._labels != MISSING
        self._sizes = self._given.sum(axis=1)
        self._same = sparse.identity(len(sets), format="csr")

    def observed(self) -> list[Estimate]:
        """The share of an item's pairs of labels that are alike, averaged over the items."""
        agreeing = self._likeness(self._same) / (self._sizes * (self._sizes - 1))
        counts, items = (np.bincount(self._groups, w, self._total).tolist() for w in (agreeing, None))
        return list(map(share, counts, items))

    def cohen(self) -> list[Estimate]:
        if self._labels.shape[1] != 2:
            return [Estimate(None, 0, why_not=NOT_TWO)] * self._total
        first, second = np.hsplit(self._labels, 2)
        alike = self._among(first, second, self._same) + self._among(second, first, self._same)
        chance = alike / 2 / np.bincount(self._groups)[self._groups]
        return self._coefficient(np.ones(len(chance)), (first != second)[:, 0] * 1.0, 1 - chance)

    def raters(self) -> Ints:
        """By group: the most labels that a tenth of its items or more have."""
        tally = np.zeros((self._total, self._labels.shape[1] + 1), np.intp)
        np.add.at(tally, (self._groups, self._sizes), 1)
        is_common = (tally > 0) & (10 * tally >= tally.sum(axis=1, keepdims=True))
        most: Ints = (is_common * np.arange(tally.shape[1])).max(axis=1)
        return most

    def fleiss(self) -> list[Estimate]:
        """It needs the same number of labels on each item, so it takes those that have `raters`."""
        kept = self._sizes == self.raters()[self._groups]
        return Ratings(self._labels[kept], self._sets, self._groups[kept], self._total)._fleiss()

    def _fleiss(self) -> list[Estimate]:
        sizes, labels = self._sizes, np.bincount(self._groups, self._sizes)[self._groups]
        chance = self._among(self._labels, self._labels, self._same) / sizes / labels
        observed = self._likeness(self._same) / (sizes * (sizes - 1))
        return self._coefficient(np.ones(len(sizes)), 1 - observed, 1 - chance)

    def alpha(self, by_masi: bool = False) -> list[Estimate]:
        likeness = masi(self._sets) if by_masi else self._same
        sizes, labels = self._sizes, np.bincount(self._groups, self._sizes)[self._groups]
        expected = (sizes * labels - self._among(self._labels, self._labels, likeness)) / (labels - 1)
        return self._coefficient(sizes * 1.0, sizes - self._likeness(likeness) / (sizes - 1), expected)

    def _likeness(self, likeness: sparse.csr_matrix) -> Floats:
        """Of each item: summed over the ordered pairs of its labels."""
        sums = np.zeros(len(self._labels))
        for a, b in combinations(range(self._labels.shape[1]), 2):
            both = self._given[:, a] & self._given[:, b]
            sums[both] += 2 * _cells(likeness, self._labels[both, a], self._labels[both, b])
        return sums

    def _among(self, own: Ints, others: Ints, likeness: sparse.csr_matrix) -> Floats:
        """Of each item: the likeness of its `own` labels to all of `others` in its group, summed."""
        rows, columns = np.nonzero(others != MISSING)
        where = self._groups[rows], others[rows, columns]
        tally = sparse.csr_matrix((np.ones(len(rows)), where), (self._total, len(self._sets))) @ likeness
        rows, columns = np.nonzero(own != MISSING)
        cells = _cells(tally, self._groups[rows], own[rows, columns])
        return np.bincount(rows, cells, len(own)).astype(np.float64)

    def _coefficient(self, weights: Floats, observed: Floats, expected: Floats) -> list[Estimate]:
        """Each item's disagreements are sums over its weight."""
        groups = self._groups
        items, weight, d_o, d_e = (
            np.bincount(groups, v, self._total) for v in (None, weights, observed, expected)
        )
        with np.errstate(invalid="ignore", divide="ignore"):
            ratio, part = d_o / d_e, weights / weight[groups]
            pull = observed - part * d_o[groups] - 2 * ratio[groups] * (expected - part * d_e[groups])
            error = np.sqrt(np.bincount(groups, pull**2, self._total) * items / (items - 1)) / d_e
            halves = error * stdtrit(np.maximum(items - 1, 1), 0.975)
        return list(map(_estimate, items.tolist(), d_e.tolist(), (1 - ratio).tolist(), halves.tolist()))


def _estimate(items: int, expected: float, value: float, half: float) -> Estimate:
    """Where no item differs from the rest the variance is 0, which is no interval."""
    if expected < 1e-9:
        return Estimate(None, items, why_not=ONE_LABEL if items else NO_ITEMS)
    has_interval = items >= ENOUGH_TARGETS and half > 1e-9
    return Estimate(value, items, (max(value - half, -1), min(value + half, 1)) if has_interval else None)


def _cells(matrix: sparse.csr_matrix, rows: Ints, columns: Ints) -> Floats:
    matrix.sort_indices()
    return np.asarray(matrix[rows, columns]).ravel() if len(rows) else np.zeros(0)


def masi(sets: Sequence[frozenset[Hashable]]) -> sparse.csr_matrix:
    """1 less Passonneau's distance: Jaccard's index, times 2/3 for a subset or 1/3 for another overlap."""
    holders = defaultdict(list)
    for at, members in enumerate(sets):
        for member in members:
            holders[member].append(at)
    cells = {(at, at): 1.0 for at in range(len(sets))}
    for a, b in {pair for places in holders.values() for pair in combinations(places, 2)}:
        common, union = sets[a] & sets[b], sets[a] | sets[b]
        cells[a, b] = cells[b, a] = len(common) / len(union) * (2 if union in (sets[a], sets[b]) else 1) / 3
    rows, columns = np.array(list(cells), np.intp).reshape(-1, 2).T
    return sparse.csr_matrix((list(cells.values()), (rows, columns)), (len(sets), len(sets)))
