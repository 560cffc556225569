"""The stored suggestions of the parts of `combined`, and the decisions, gathered for the whole project."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.progress import Progress, silent
from annotator.project import runs, vector_cache
from annotator.project.advice import Advice
from annotator.project.documents import DocumentInfo, list_documents, load_targets
from annotator.project.file import Project
from annotator.project.inventory import Inventory
from annotator.project.loaded import Systems
from annotator.project.meanings import defined
from annotator.project.packing import Suggestions
from annotator.project.scoring import scored
from annotator.project.standing import Standing
from annotator.systems.additions import Addition, with_additions
from annotator.systems.base import Vectors
from annotator.systems.combined import mix_for
from annotator.systems.evidence import Evidence, Gathering
from annotator.systems.mixing import ADAPTING, mixed, remixed
from annotator.systems.ragged import Floats, firsts_of

_FEW = 5


class _Mixed(NamedTuple):
    changes: int
    inventory: Inventory
    evidence: Evidence
    probabilities: Floats


def ready_documents(project: Project, choice: Choice, listed: Sequence[DocumentInfo]) -> list[DocumentInfo]:
    """Those that every part has done."""
    found = (runs.find_run(project, part.label) for part in choice.parts_for(project.lexicon))
    ready = set.intersection(*(runs.covered(project, run) if run else set() for run in found))
    return [info for info in listed if info.id in ready]


class Pool:
    """It follows the project as the parts cover more documents. For one thread at a time."""

    def __init__(self, project: Project, choice: Choice) -> None:
        self.project, self.choice = project, choice
        self.documents: dict[int, DocumentInfo] = {}  # each as it was when it was gathered
        self.changes = 0  # a count of them, to tell whether advice is out of date
        self._labels = [part.label for part in choice.parts_for(project.lexicon)]
        self._gathering = Gathering(project.lexicon, len(self._labels))
        self._unlisted: dict[
            int, dict[int, Word]
        ] = {}  # by document and target: words that the lexicon lacks
        self._standing = Standing()
        self._mixed: _Mixed | None = None
        self.stored: dict[int, Floats] = {}  # by document: the mix as the project holds it, once it holds all
        self.stored_for: tuple[str, list[int]] | None = None  # the run's stamp then, and its documents
        self.stored_at: tuple[int, Inventory] | None = None  # `changes` when it was last brought up to date

    def gather(
        self, systems: Systems, progress: Progress = silent, only: Collection[int] | None = None
    ) -> Iterator[None]:
        """Take in the documents that every part has done, yielding after each."""
        listed = list_documents(self.project)
        for id in self.documents.keys() - {info.id for info in listed}:
            del self.documents[id], self._unlisted[id]
            self._gathering.drop(id)
            self.changes += 1
        ready = ready_documents(self.project, self.choice, listed)
        wanted = [info for info in ready if (only is None or info.id in only) and self._lacks(info)]
        self._gathering.reserve(sum(info.target_count for info in listed if info.id not in self.documents))
        yield from self.take(wanted, systems, progress)

    def take(self, ready: Sequence[DocumentInfo], systems: Systems, progress: Progress) -> Iterator[None]:
        """Vectors that the cache has lost are made again."""
        lost = []
        for done, info in enumerate(ready):
            if self._lacks(info):  # unless it was gathered while this waited
                progress(ADAPTING, done / len(ready))
                said = runs.suggestions_in(self.project, info.id, self._labels)
                vectors = vector_cache.load(self.project, info, len(said[self._labels[0]].targets))
                if vectors is None:
                    lost.append(info)
                else:
                    self._add(info, said, vectors)
                    yield
        encoder = self.choice.parts_for(self.project.lexicon)[0]
        setup = encoder.setup(self.project.lexicon)
        for info, target_ids, scores in filter(
            None, scored(self.project, systems, encoder, setup, lost, progress)
        ):
            assert scores.vectors is not None
            said = runs.suggestions_in(self.project, info.id, self._labels)
            places = {id: place for place, id in enumerate(target_ids)}
            with_blank = np.pad(scores.vectors, ((0, 1), (0, 0)))  # for a target that was removed meanwhile
            rows = [places.get(id, -1) for id in said[self._labels[0]].targets.tolist()]
            self._add(info, said, with_blank[rows])
            yield

    def _lacks(self, info: DocumentInfo) -> bool:
        return info.id not in self.documents or self.documents[info.id].revision != info.revision

    def _add(self, info: DocumentInfo, found: dict[str, Suggestions], vectors: Vectors) -> None:
        said, *others = (found[label] for label in self._labels)
        scores = said.as_scores(self.project.lexicon)._replace(vectors=vectors)
        self._gathering.add(info.id, said.targets, scores, [each.probabilities for each in others])
        bare = set(said.targets[np.diff(said.starts) == 0].tolist())
        targets = load_targets(self.project, info.id) if bare else {}
        self._unlisted[info.id] = {id: targets[id].word for id in bare & targets.keys()}
        self.documents[info.id] = info
        self.changes += 1

    def evidence(self, inventory: Inventory) -> Evidence:
        evidence, unlisted = self._gathering.evidence(), defaultdict(list)
        for targets in self._unlisted.values():
            for id, word in targets.items():
                unlisted[word].append(id)
        firsts = firsts_of(evidence.starts, evidence.senses)
        additions = []
        for word, added in inventory.added.items():
            given = inventory.lexicon.candidates(*word)
            rows = np.flatnonzero(firsts == given[0] if given else np.isin(evidence.targets, unlisted[word]))
            if len(rows):
                additions.append(Addition(rows, added, defined(inventory, [*given, *added])))
        return with_additions(evidence, additions).with_candidates()

    def unlearned(self, progress: Progress = silent) -> tuple[Inventory, Evidence, Floats]:
        """The probability of each entry, given no decisions. Only changed words are mixed again."""
        inventory, last = self.project.inventory, self._mixed
        if not last or (last.changes, last.inventory) != (self.changes, inventory):
            evidence, mix = self.evidence(inventory), mix_for(inventory.lexicon)
            if last and last.inventory.own == inventory.own:
                probabilities = remixed(evidence, mix, last.evidence, last.probabilities, progress)
            else:
                probabilities = mixed(evidence, mix, progress)
            last = self._mixed = _Mixed(self.changes, inventory, evidence, probabilities)
        return last[1:]

    def advice(self, progress: Progress = silent) -> Advice:
        """The suggestions given every decision so far. It shares nothing that changes with the pool."""
        while self._standing.read_on(self.project):
            progress("Reading decisions", 0)
        standing = self._standing.copy()
        advice = Advice(
            self.project, self.choice, *self.unlearned(progress), self.documents, standing, progress
        )
        while advice.read_on() > _FEW:  # decisions made meanwhile, which the window would have to learn
            progress("Reading decisions", 1)
        return advice
