"""The stored suggestions of the parts of `combined`, and the decisions, gathered for the whole project."""

from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np

from annotator.choice import Choice
from annotator.corpus import Word
from annotator.progress import Progress, silent
from annotator.project import runs, vector_cache
from annotator.project.advice import Advice
from annotator.project.documents import DocumentInfo, list_documents, load_document, load_targets
from annotator.project.file import Project
from annotator.project.inventory import Inventory
from annotator.project.loaded import Systems
from annotator.project.meanings import defined
from annotator.project.packing import Suggestions
from annotator.project.standing import Standing
from annotator.systems.additions import Addition, with_additions
from annotator.systems.base import Vectors
from annotator.systems.evidence import Evidence, Gathering
from annotator.systems.mixing import Mix, mixed
from annotator.systems.ragged import firsts_of


class Pool:
    """It follows the project as the parts cover more documents. For one thread at a time."""

    def __init__(self, project: Project, choice: Choice) -> None:
        self.project, self.choice = project, choice
        self.documents: dict[int, DocumentInfo] = {}  # each as it was when it was gathered
        self.changes = 0  # a count of them, to tell whether advice is out of date
        self._labels = [part.label for part in choice.parts]
        self._gathering = Gathering(project.lexicon, len(self._labels))
        self._unlisted: dict[
            int, dict[int, Word]
        ] = {}  # by document and target: words that the lexicon lacks
        self._standing = Standing()

    def gather(
        self, systems: Systems, progress: Progress = silent, only: Collection[int] | None = None
    ) -> Iterator[None]:
        """Take in the documents that every part has done, yielding after each."""
        listed = list_documents(self.project)
        for id in self.documents.keys() - {info.id for info in listed}:
            del self.documents[id], self._unlisted[id]
            self._gathering.drop(id)
            self.changes += 1
        found = (runs.find_run(self.project, label) for label in self._labels)
        ready = set.intersection(*(runs.covered(self.project, run) if run else set() for run in found))
        wanted = [d for d in listed if d.id in ready and (only is None or d.id in only) and self._lacks(d)]
        for done, info in enumerate(wanted):
            if self._lacks(info):  # unless it was gathered while this waited
                progress("Adapting to the project", done / len(wanted))
                self._add(info, systems, progress)
                yield

    def _lacks(self, info: DocumentInfo) -> bool:
        return info.id not in self.documents or self.documents[info.id].revision != info.revision

    def _add(self, info: DocumentInfo, systems: Systems, progress: Progress) -> None:
        found = runs.suggestions_in(self.project, info.id, self._labels)
        said, *others = (found[label] for label in self._labels)
        vectors = vector_cache.load(self.project, info, len(said.targets))
        if vectors is None:
            vectors = self._encode(info, said, systems, progress)
        scores = said.as_scores(self.project.lexicon)._replace(vectors=vectors)
        self._gathering.add(info.id, said.targets, scores, [each.probabilities for each in others])
        bare = set(said.targets[np.diff(said.starts) == 0].tolist())
        targets = load_targets(self.project, info.id) if bare else {}
        self._unlisted[info.id] = {id: targets[id].word for id in bare & targets.keys()}
        self.documents[info.id] = info
        self.changes += 1

    def _encode(self, info: DocumentInfo, said: Suggestions, systems: Systems, progress: Progress) -> Vectors:
        choice, stored = self.choice.parts[0], load_document(self.project, info.id)
        encoder = systems.load(choice, choice.setup(self.project.lexicon), progress)
        [scores] = encoder.suggest([stored.document], progress)
        assert scores.vectors is not None
        places = {id: place for place, id in enumerate(stored.target_ids)}
        with_blank = np.pad(scores.vectors, ((0, 1), (0, 0)))  # for a target that was removed meanwhile
        vectors = with_blank[[places.get(id, -1) for id in said.targets.tolist()]]
        vector_cache.store(self.project, info, vectors)
        return vectors

    def _evidence(self, inventory: Inventory) -> Evidence:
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

    def unlearned(self) -> Iterator[tuple[DocumentInfo, Suggestions]]:
        """Each document's suggestions, given no decisions."""
        inventory, infos = self.project.inventory, sorted(self.documents.values())
        evidence = self._evidence(inventory)
        probabilities = mixed(evidence, Mix.load())
        for info in infos:
            targets, scores = evidence.scores(info.id, probabilities)
            yield info, Suggestions.from_scores(targets.tolist(), scores, inventory)

    def advice(self, progress: Progress = silent) -> Advice:
        """The suggestions given every decision so far. It shares nothing that changes with the pool."""
        while self._standing.read_on(self.project):
            progress("Reading decisions", 0)
        inventory, standing = self.project.inventory, self._standing.copy()
        evidence = self._evidence(inventory)
        return Advice(self.project, self.choice, inventory, evidence, self.documents, standing, progress)
