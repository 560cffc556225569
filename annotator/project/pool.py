"""The stored suggestions of the parts of `combined`, and the decisions, gathered for the whole project."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from annotator.choice import Choice
from annotator.progress import Progress, silent
from annotator.project import runs, vector_cache
from annotator.project.advice import Advice, Standing
from annotator.project.documents import DocumentInfo, list_documents, load_document
from annotator.project.file import Project
from annotator.project.loaded import Systems
from annotator.project.packing import Suggestions
from annotator.systems.base import Scores, Vectors
from annotator.systems.evidence import Gathering
from annotator.systems.mixing import Mix, mixed
from annotator.systems.ragged import Ints


class Pool:
    """It grows as the parts cover more documents. For one thread at a time."""

    def __init__(self, project: Project, choice: Choice) -> None:
        self.project, self.choice = project, choice
        self.entries: dict[int, slice] = {}  # of each document, in the evidence
        self._labels = [part.label for part in choice.parts]
        self._gathering = Gathering(len(self._labels))
        self._targets: list[Ints] = []  # the ids of each document's rows
        self._standing = Standing()

    def ready(self) -> set[int]:
        """The documents that every part has done."""
        found = (runs.find_run(self.project, label) for label in self._labels)
        return set.intersection(*(runs.covered(self.project, run) if run else set() for run in found))

    def gather(
        self, systems: Systems, progress: Progress = silent, only: Collection[int] | None = None
    ) -> Iterator[None]:
        """Take in the documents that are ready, yielding after each."""
        new = self.ready() - self.entries.keys()
        wanted = [d for d in list_documents(self.project) if d.id in new and (only is None or d.id in only)]
        keys = self.project.lexicon.keys.index
        for done, info in enumerate(wanted):
            progress("Adapting to the project", done / len(wanted))
            found = runs.suggestions_in(self.project, info.id, self._labels)
            said = [found[label] for label in self._labels]
            senses = np.array([keys[key] for key in said[0].keys], np.int32)[said[0].senses]
            scores = Scores(
                said[0].starts, senses, said[0].probabilities, self._vectors(info, systems, progress)
            )
            kept = self._gathering.add(scores, [each.probabilities for each in said])
            first = next(reversed(self.entries.values()), slice(0)).stop
            self.entries[info.id] = slice(first, first + len(senses))
            self._targets.append(said[0].targets[kept])
            yield

    def _vectors(self, info: DocumentInfo, systems: Systems, progress: Progress) -> Vectors:
        vectors = vector_cache.load(self.project, info)
        if vectors is None:
            choice = self.choice.parts[0]
            encoder = systems.load(choice, choice.setup(self.project.lexicon), progress)
            [scores] = encoder.suggest([load_document(self.project, info.id).document], progress)
            assert scores.vectors is not None
            vector_cache.store(self.project, info, vectors := scores.vectors)
        return vectors

    def unlearned(self) -> Iterator[tuple[int, Suggestions]]:
        """Each document's suggestions, given no decisions."""
        probabilities = mixed(self.project.lexicon, self._gathering.evidence(), Mix.load())
        for id, entries in self.entries.items():
            [layout] = runs.suggestions_in(self.project, id, self._labels[:1]).values()
            yield id, replace(layout, probabilities=probabilities[entries].astype(np.float32))

    def advice(self, progress: Progress = silent) -> Advice:
        """The suggestions given every decision so far. It shares nothing that changes with the pool."""
        while self._standing.read_on(self.project):
            progress("Reading decisions", 0)
        evidence = self._gathering.evidence()
        targets = np.concatenate([np.zeros(0, np.int32), *self._targets])
        documents, standing = list(self.entries), self._standing.copy()
        return Advice(self.project, self.choice.label, evidence, documents, targets, standing, progress)
