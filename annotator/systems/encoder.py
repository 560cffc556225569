"""A bi-encoder, in the manner of Blevins and Zettlemoyer (2020).

A small transformer reads each target among its neighbouring sentences and gives it a vector. A sense has
a vector too, made from its gloss and those of its relatives. A candidate's probability is in proportion to

    exp(SCALE * cosine) * frequency ^ PRIOR_POWER

The transformer was trained with the tag counts given, so it holds what the context adds to them, and they
can be given less weight here than a corpus like SemCor would. `annotator.training.encoder` makes the weights.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from annotator.corpus import Document
from annotator.progress import Progress, silent
from annotator.systems.base import Scores, Setup, Vectors
from annotator.systems.calibration import calibration_name, calibration_of
from annotator.systems.context import read_context
from annotator.systems.network import shipped_network
from annotator.systems.priors import sense_frequencies
from annotator.systems.ragged import owners
from annotator.systems.vectors import unit

SCALE = 20  # turns a cosine into a logit
PRIOR_POWER = 0.4

_BLOCK = 20_000  # candidates whose vectors are held at once


class Encoder:
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        self.lexicon = setup.lexicon
        self.network = shipped_network()
        self.calibration = calibration_of(calibration_name("encoder", self.lexicon))
        self._priors = sense_frequencies(self.lexicon) ** PRIOR_POWER

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        for document, vectors in self.network.targets(documents, progress):
            yield self._scores(document, vectors)

    def _scores(self, document: Document, vectors: Vectors) -> Scores:
        context = read_context(self.lexicon, document)
        owner = owners(context.starts)
        rivals = np.flatnonzero(np.diff(context.starts)[owner] > 1)
        senses, sense_rows = np.unique(context.senses[rivals], return_inverse=True)
        known, meanings = unit(vectors[context.known > 0]), unit(self.network.senses(self.lexicon, senses))
        cosines = np.zeros(len(owner))
        for first in range(0, len(rivals), _BLOCK):
            block = slice(first, first + _BLOCK)
            pairs = known[owner[rivals[block]]], meanings[sense_rows[block]]
            cosines[rivals[block]] = np.einsum("ij,ij->i", *pairs)
        weights = np.exp(SCALE * cosines) * self._priors[context.senses]
        return context.scores(self.calibration.apply(context.starts, weights))._replace(vectors=vectors)
