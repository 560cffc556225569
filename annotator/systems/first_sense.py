"""The lexicon's first sense, whatever the context. Probabilities follow the tag counts."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from annotator.corpus import Document
from annotator.progress import Progress, silent
from annotator.systems.base import Scores, Setup
from annotator.systems.context import Context, read_context
from annotator.systems.driver import Driver
from annotator.systems.priors import sense_frequencies
from annotator.systems.ragged import Floats
from annotator.systems.serving import reads_glosses
from annotator.systems.usage import usage_vectors


class FirstSense(Driver):
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        super().__init__(setup)
        frequencies = sense_frequencies(self.lexicon)
        # Sorted, since a lexicon need not number its senses by their tag counts.
        self.weights = frequencies[np.lexsort((-frequencies, self.lexicon.sense_word))]

    def weigh(self, contexts: Sequence[Context], progress: Progress) -> Iterator[Floats]:
        return (self.weights[context.senses] for context in contexts)

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        """Where it stands in for the encoder, it gives vectors too."""
        if reads_glosses(self.lexicon):
            yield from super().suggest(documents, progress)
            return
        for document, vectors in usage_vectors(self.lexicon, documents, progress):
            context = read_context(self.lexicon, document)
            yield context.scores(self.weights[context.senses])._replace(vectors=vectors)
