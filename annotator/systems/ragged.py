"""Many short lists in one flat array: list i is `values[starts[i]:starts[i + 1]]`."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]


def starts_of(lengths: Ints | NDArray[np.bool_]) -> Ints:
    return np.concatenate(([0], np.cumsum(lengths)))


def firsts_of(starts: Ints, values: Ints) -> Ints:
    """The first value of each list, or -1 for an empty one."""
    return np.where(np.diff(starts), np.append(values, 0)[starts[:-1]], -1)


def owners(starts: Ints) -> Ints:
    """The list that each value belongs to."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def ranges(firsts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """The starts and values of the lists `range(first, stop)`."""
    starts = starts_of(stops - firsts)
    return starts, np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], stops - firsts)


def select(starts: Ints, chosen: Ints) -> tuple[Ints, Ints]:
    """The starts of the chosen lists laid end to end, and where each of their values comes from."""
    return ranges(starts[chosen], starts[chosen + 1])


def sums_by(groups: Ints, values: Ints | Floats, count: int = 0) -> Floats:
    """The sum of the values in each group, for at least `count` groups."""
    return np.bincount(groups, values, count).astype(np.float64, copy=False)


def shares(starts: Ints, weights: Floats) -> Floats:
    """Each list scaled to sum to 1. A list of zeros gets equal shares."""
    owner = owners(starts)
    weights = weights + (sums_by(owner, weights) == 0)[owner]
    scaled: Floats = weights / sums_by(owner, weights)[owner]
    return scaled


def even_sample(count: int, most: int) -> Ints:
    """All of `range(count)`, or `most` of them, evenly spaced."""
    return np.arange(min(count, most)) * count // min(count, most)


def softmax(logits: Floats) -> Floats:
    """Of each row, where the lists are all of one length."""
    weights: Floats = np.exp(logits - logits.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights


def first_highest(starts: Ints, values: Floats) -> Ints:
    """Where the first of the highest values is, in each list that is not empty."""
    sizes = np.diff(starts)
    firsts = starts[:-1][sizes > 0]
    peaks = np.flatnonzero(values == np.repeat(np.maximum.reduceat(values, firsts), sizes[sizes > 0]))
    return peaks[np.searchsorted(peaks, firsts)]


def is_highest(starts: Ints, values: Floats) -> NDArray[np.bool_]:
    """Marks the first of the highest values in each list."""
    marks = np.zeros(len(values), np.bool_)
    marks[first_highest(starts, values)] = True
    return marks
