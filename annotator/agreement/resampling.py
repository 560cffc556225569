"""How sure an F1 is, and whether two systems' differ: the bootstrap, and a paired permutation test."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 2000
ENOUGH_TARGETS = 10
"""With fewer, a bootstrap interval says more than it knows."""
ENOUGH_DOCUMENTS = 20
"""With fewer documents than this, resampling them is too coarse, and targets are resampled instead."""

_MANY_KINDS = 300  # of unit: a sum of so many is normal, and is drawn as that

_Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Uncertainty:
    unit: str  # what was resampled: documents or targets
    intervals: _Floats  # by system: the ends of the 95% interval of its F1
    p_values: _Floats  # by system and system: two-sided, not corrected for the number of pairs


def uncertainty(credit: _Floats, answered: NDArray[np.bool_], documents: NDArray[np.intp]) -> Uncertainty:
    """`credit` and `answered` have a row for each target, and a column for each system.

    Targets of one document tend to be right or wrong together, so whole documents are drawn if there are
    enough. The draws are seeded: the same labels give the same figures.
    """
    rows = np.hstack(
        [2 * credit, 1.0 + answered]
    )  # summed, the two halves are F1's numerator and denominator
    present, places = np.unique(documents, return_inverse=True)
    by_document = len(present) >= ENOUGH_DOCUMENTS
    if by_document:
        rows = np.stack([np.bincount(places, column) for column in rows.T], axis=1)
    # Units with the same results are interchangeable, so it is enough to draw how many of each kind.
    as_bytes = np.ascontiguousarray(rows).view(f"V{rows.shape[1] * 8}").ravel()
    _, examples, counts = np.unique(as_bytes, return_index=True, return_counts=True)
    kinds, random = rows[examples], np.random.default_rng(0)
    if len(kinds) > _MANY_KINDS:
        total, spread = rows.sum(axis=0), len(rows) * np.cov(rows.T, bias=True)
        drawn = random.multivariate_normal(total, spread, RESAMPLES, check_valid="ignore")
        swapped = random.multivariate_normal(total / 2, rows.T @ rows / 4, RESAMPLES, check_valid="ignore")
    else:
        drawn = random.multinomial(len(rows), counts / len(rows), RESAMPLES).astype(float) @ kinds
        swapped = random.binomial(counts, 0.5, (RESAMPLES, len(counts))).astype(float) @ kinds
    intervals = np.percentile(np.divide(*np.hsplit(drawn, 2)), [2.5, 97.5], axis=0).T
    return Uncertainty(
        "documents" if by_document else "targets",
        intervals,
        _p_values(rows.sum(axis=0), swapped),
    )


def _p_values(totals: _Floats, swapped: _Floats) -> _Floats:
    """Each row of `swapped` sums a random half of the units, in which two systems trade their answers."""

    def traded(total: _Floats, given: _Floats) -> _Floats:
        return (total - given)[:, :, None] + given[:, None, :]

    (top, bottom), (top_given, bottom_given) = np.hsplit(totals, 2), np.hsplit(swapped, 2)
    observed = np.abs(np.subtract.outer(top / bottom, top / bottom))
    f1 = traded(top, top_given) / traded(bottom, bottom_given)
    extreme = np.abs(f1 - f1.transpose(0, 2, 1)) >= observed - 1e-9
    p_values: _Floats = (extreme.sum(axis=0) + 1) / (RESAMPLES + 1)
    return p_values
