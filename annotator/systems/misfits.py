"""Occurrences of a word that fit none of its senses well, and so may be of a sense that is missing."""

from typing import NamedTuple

import numpy as np

from annotator.systems.base import Vectors
from annotator.systems.ragged import Floats, Ints
from annotator.systems.vectors import unit

POOR_FIT = 0.4  # a cosine
LEAST_CLUSTER = 3
CORE = 5  # like occurrences that a cluster starts from, where the word has enough
REACH = 0.7  # of the greatest gain, which an occurrence needs to join
MOST_COMPARED = 400  # of a word's occurrences: the worst fitting


def fits(occurrences: Vectors, senses: Vectors) -> Floats:
    """Each occurrence's cosine with the sense that is nearest to it."""
    nearest: Floats = (unit(occurrences) @ unit(senses).T).max(1)
    return nearest


class Cluster(NamedTuple):
    members: Ints  # the most typical first
    fit: float  # their mean


def worst_cluster(occurrences: Vectors, senses: Vectors) -> Cluster | None:
    """It starts from the like occurrences that fit worst together, since one alone is often just odd.

    Its members are those that would gain most if their mean were one more sense.
    """
    if len(occurrences) < LEAST_CLUSTER:
        return None
    fit = fits(occurrences, senses)
    compared = np.argsort(fit, kind="stable")[:MOST_COMPARED]
    vectors, size = unit(occurrences[compared]), min(max(len(fit) // 4, LEAST_CLUSTER), CORE)
    cores = np.argpartition(-vectors @ vectors.T, size - 1)[:, :size]
    core = cores[fit[compared[cores]].mean(1).argmin()]
    gains = unit(occurrences) @ unit(vectors[core].sum(0)) - fit
    members = np.argsort(-gains, kind="stable")[
        : max(LEAST_CLUSTER, np.count_nonzero(gains > REACH * gains.max()))
    ]
    return Cluster(members, float(fit[members].mean()))
