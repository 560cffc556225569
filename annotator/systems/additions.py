"""Room in the evidence for senses that a user has added.

Only the encoder can judge such a sense, from its definition. The shipped vectors have also learned from
labelled text, and would beat it unfairly. So its share is decided with every sense of the word read from
its definition alone, and each part's opinion of the lexicon's senses divides up the rest.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from annotator.systems.base import Vectors
from annotator.systems.encoder import SCALE
from annotator.systems.evidence import Evidence
from annotator.systems.ragged import Ints, ranges, softmax, starts_of
from annotator.systems.vectors import unit


class Addition(NamedTuple):
    """To one word."""

    rows: Ints
    senses: Sequence[int]
    definitions: Vectors  # of the lexicon's senses of the word, then of the added ones


def with_additions(evidence: Evidence, additions: Sequence[Addition]) -> Evidence:
    if not additions:
        return evidence
    sizes = np.diff(evidence.starts)
    larger = sizes.copy()
    for addition in additions:
        larger[addition.rows] += len(addition.senses)
    starts = starts_of(larger)
    moved = ranges(starts[:-1], starts[:-1] + sizes)[1]
    senses, opinions = (
        np.zeros(starts[-1], np.int32),
        np.zeros((len(evidence.opinions), starts[-1]), np.float32),
    )
    senses[moved], opinions[:, moved] = evidence.senses, evidence.opinions
    for rows, added, definitions in additions:
        given = len(definitions) - len(added)
        entries = starts[rows, None] + np.arange(len(definitions))
        shares = softmax(SCALE * unit(evidence.vectors(rows)) @ unit(definitions).T)
        senses[entries[:, given:]] = added
        opinions[:, entries[:, :given]] *= shares[:, :given].sum(1, keepdims=True)
        opinions[:, entries[:, given:]] = shares[:, given:]
    return evidence._replace(starts=starts, senses=senses, opinions=opinions)
