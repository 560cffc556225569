"""What every system takes and gives. A system knows neither SQL nor Qt."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from annotator.corpus import Document, Labels
from annotator.lexicon import Lexicon
from annotator.progress import Progress, silent

SettingValue: TypeAlias = bool | int | float | str
Vectors: TypeAlias = NDArray[np.int8]  # a row each


class Scores(NamedTuple):
    """A probability for every candidate of every target of one document.

    Target t has the entries starts[t]:starts[t + 1]: all of `lexicon.candidates(lemma, pos)`, in that
    order, summing to 1; or none, if it has no candidates. The suggestion is the first of the highest.
    """

    starts: NDArray[np.int32]
    senses: NDArray[np.int32]
    probabilities: NDArray[np.float32]
    vectors: Vectors | None = None  # the encoder's, for each target

    def best(self, target: int) -> tuple[int, float] | None:
        """The suggested sense of a target, and its confidence."""
        start, stop = self.starts[target], self.starts[target + 1]
        if start == stop:
            return None
        at = start + self.probabilities[start:stop].argmax()
        return int(self.senses[at]), float(self.probabilities[at])


class Corpus(NamedTuple):
    """Outside text that the user named for a system to learn from."""

    digest: str  # of its content, to key what is kept for reuse
    read: Callable[[Progress], Iterable[tuple[Document, Labels]]]  # raw text has no labels


@dataclass(frozen=True)
class Setup:
    """All that a system's results depend on, besides the documents."""

    lexicon: Lexicon
    seed: int
    settings: Mapping[str, SettingValue]  # complete: defaults are filled in
    corpus: Corpus | None = None


class System(Protocol):
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        """Load what the system needs, building it first if this is its first use."""

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        """Yield each document's scores, in order.

        Unless the system is pooled, these depend only on that document's words and the setup: not on
        its id, nor on the other documents. It may read a little ahead to share work between short ones.
        A pooled system takes `documents` to be the whole project. `progress` is called several times a
        second, so that a run can be cancelled, with the share done of the documents read so far.
        """
