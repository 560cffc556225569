"""Occurrences of a word that fit none of its senses well, and so may be of a sense that is missing."""

from typing import NamedTuple

import numpy as np

from annotator.systems.base import Vectors
from annotator.systems.ragged import Floats, Ints
from annotator.systems.vectors import unit

POOR_FIT = 0.3  # a cosine
LEAST_CLUSTER = 3
MOST_COMPARED = 400  # of a word's occurrences: the worst fitting


def fits(occurrences: Vectors, senses: Vectors) -> Floats:
    """Each occurrence's cosine with the sense that is nearest to it."""
    nearest: Floats = (unit(occurrences) @ unit(senses).T).max(1)
    return nearest


class Cluster(NamedTuple):
    members: Ints  # the most typical first
    fit: float  # their mean


def worst_cluster(occurrences: Vectors, senses: Vectors) -> Cluster | None:
    """PROVISIONAL"""
    if len(occurrences) < LEAST_CLUSTER:
        return None
    fit = fits(occurrences, senses)
    members = np.argsort(fit)[: max(LEAST_CLUSTER, len(fit) // 10)]
    return Cluster(members, float(fit[members].mean()))
