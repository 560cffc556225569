"""The default system: the encoder, PageRank and WSD-TM, mixed and adapted to the project (see `mixing`)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from annotator.corpus import Document
from annotator.lexicon import Lexicon
from annotator.progress import Progress, part, silent
from annotator.systems.base import Scores, Setup
from annotator.systems.calibration import fitted
from annotator.systems.catalogue import find_system
from annotator.systems.evidence import Evidence, Gathering
from annotator.systems.mixing import Mix, mixed
from annotator.systems.serving import STAND_IN, parts_for


def mix_name(lexicon: Lexicon) -> str:
    """That of the weights for those parts that can serve it."""
    return "+".join(["mix", *parts_for(find_system("combined"), lexicon)])


def mix_for(lexicon: Lexicon) -> Mix:
    info = find_system("combined")
    if (parts := parts_for(info, lexicon)) == (
        STAND_IN,
    ):  # with no view of a context, it has nothing to adapt
        return Mix([1, 0], [1, 0, 0, 0, 0])
    return Mix.load() if parts == info.parts else Mix(**fitted(mix_name(lexicon)))


class Combined:
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        self.lexicon = setup.lexicon
        infos = map(find_system, parts_for(find_system("combined"), self.lexicon))
        self.parts = [info.load(replace(setup, settings=info.complete({})), progress) for info in infos]

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        project = list(documents)
        evidence = self.gather(project, progress)
        probabilities = mixed(evidence.with_candidates(), mix_for(self.lexicon))
        for at in range(len(project)):
            yield evidence.scores(at, probabilities)[1]

    def gather(self, documents: Sequence[Document], progress: Progress = silent) -> Evidence:
        """Documents, and the targets in each, are numbered from 0."""
        encoder, *others = self.parts
        opinions = [
            [
                scores.probabilities
                for scores in system.suggest(documents, part(progress, at / 6, (at + 1) / 6))
            ]
            for at, system in enumerate(others)
        ]
        gathering, read = (
            Gathering(self.lexicon, len(self.parts)),
            encoder.suggest(documents, part(progress, 1 / 3, 1)),
        )
        for at, (scores, *said) in enumerate(zip(read, *opinions, strict=True)):
            gathering.add(at, np.arange(len(scores.starts) - 1), scores, said)
        return gathering.evidence()
