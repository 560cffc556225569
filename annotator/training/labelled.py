"""Texts with gold keys, and how a system's suggestions fare on them."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.corpus import Document, Labels, Target
from annotator.formats.files import read_bytes
from annotator.formats.keys import read_keys
from annotator.formats.raganato import LIMIT_MB, read_raganato
from annotator.formats.sources import gold_keys_beside
from annotator.lexicon import Lexicon
from annotator.systems.base import Scores
from annotator.systems.ragged import Floats, Ints, is_highest, starts_of, sums_by

BINS = 10  # of equal width, for the calibration error


class Labelled(NamedTuple):
    documents: list[Document]
    gold: Labels

    @classmethod
    def read(cls, path: Path) -> "Labelled":
        """Raganato XML, with its gold keys beside it."""
        return cls(list(read_raganato(read_bytes(path, LIMIT_MB), path)), read_keys(gold_keys_beside(path)))

    def only(self, wanted: Callable[[Target], bool]) -> "Labelled":
        """The same texts, with gold for the wanted targets alone."""
        ids = {target.id for document in self.documents for target in document.targets if wanted(target)}
        return self._replace(gold={id: keys for id, keys in self.gold.items() if id in ids})


class Outcomes(NamedTuple):
    """The candidates of the labelled targets that have several."""

    starts: Ints
    probabilities: Floats
    right: NDArray[np.bool_]

    @classmethod
    def of(cls, lexicon: Lexicon, texts: Labelled, results: Iterable[Scores]) -> "Outcomes":
        lengths: list[int] = []
        probabilities: list[float] = []
        right: list[bool] = []
        for document, scores in zip(texts.documents, results, strict=True):
            for target, first, stop in zip(document.targets, scores.starts, scores.starts[1:], strict=False):
                if target.id in texts.gold and stop - first > 1:
                    lengths.append(stop - first)
                    probabilities += scores.probabilities[first:stop].tolist()
                    right += (lexicon.keys.all[s] in texts.gold[target.id] for s in scores.senses[first:stop])
        return cls(starts_of(np.array(lengths, np.int64)), np.array(probabilities), np.array(right, np.bool_))

    @classmethod
    def joined(cls, parts: Sequence["Outcomes"]) -> "Outcomes":
        columns = zip(*((np.diff(starts), *rest) for starts, *rest in parts), strict=True)
        sizes, probabilities, right = map(np.concatenate, columns)
        return cls(starts_of(sizes), probabilities, right)

    def suggestions(self) -> tuple[Floats, NDArray[np.bool_]]:
        """Each suggestion's confidence, and whether it is right."""
        chosen = is_highest(self.starts, self.probabilities)
        return self.probabilities[chosen], self.right[chosen]

    def calibration_error(self) -> float:
        """The gap between confidence and accuracy in each bin of confidence, averaged over the targets."""
        confidence, right = self.suggestions()
        bins = np.minimum(confidence * BINS, BINS - 1).astype(np.int64)
        return float(np.abs(sums_by(bins, confidence - right)).sum() / len(right))


def suggested_keys(lexicon: Lexicon, documents: Sequence[Document], results: Iterable[Scores]) -> Labels:
    return {
        target.id: (lexicon.keys.all[best[0]],)
        for document, scores in zip(documents, results, strict=True)
        for at, target in enumerate(document.targets)
        if (best := scores.best(at))
    }
