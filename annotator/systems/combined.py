"""The default system: the encoder, PageRank and WSD-TM, mixed and adapted to the project (see `mixing`)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from annotator.corpus import Document
from annotator.progress import Progress, part, silent
from annotator.systems.base import Scores, Setup
from annotator.systems.catalogue import find_system
from annotator.systems.evidence import Evidence, Gathering
from annotator.systems.mixing import Mix, mixed


class Combined:
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        self.lexicon = setup.lexicon
        infos = map(find_system, find_system("combined").parts)
        self.parts = [info.load(replace(setup, settings=info.complete({})), progress) for info in infos]

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        evidence, layouts = self.gather(list(documents), progress)
        probabilities, first = mixed(self.lexicon, evidence, Mix.load()).astype(np.float32), 0
        for scores in layouts:
            yield scores._replace(probabilities=probabilities[first : (first := first + len(scores.senses))])

    def gather(
        self, documents: Sequence[Document], progress: Progress = silent
    ) -> tuple[Evidence, list[Scores]]:
        """What the parts say, and the encoder's scores for each document."""
        encoder, *others = self.parts
        opinions = [
            [
                scores.probabilities
                for scores in system.suggest(documents, part(progress, at / 6, (at + 1) / 6))
            ]
            for at, system in enumerate(others)
        ]
        gathering, layouts = Gathering(len(self.parts)), []
        for scores, *said in zip(
            encoder.suggest(documents, part(progress, 1 / 3, 1)), *opinions, strict=True
        ):
            gathering.add(scores, [scores.probabilities, *said])
            layouts.append(scores._replace(vectors=None))
        return gathering.evidence(), layouts
