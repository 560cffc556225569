"""What `combined` suggests now: derived from the stored suggestions and the log, and never stored itself."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.progress import Progress, silent, tracked
from annotator.project.decisions import WITHDRAWAL, Decision, Method, changes_after
from annotator.project.file import Project
from annotator.systems.evidence import Evidence
from annotator.systems.learning import Learner, Learning, Order
from annotator.systems.mixing import Mix, mixed
from annotator.systems.ragged import Ints

_QUICK = 100  # events: so many can be learned between two key presses


@dataclass
class Standing:
    """The decisions that stood when the log ended at the event `last`, by target and annotator."""

    last: int = 0
    decisions: dict[int, dict[int, Decision]] = field(default_factory=dict)

    def read_on(self, project: Project, most: int | None = None) -> set[int] | None:
        """Take in a page of the log, and give the targets that changed; or None if over `most` wait."""
        changes = changes_after(project, self.last)
        if most is not None and len(changes) > most:
            return None
        for self.last, (_, target, who, decision) in changes:
            standing = self.decisions.get(target, {}) | {who: decision}  # a new one, as copies share the old
            self.decisions[target] = {by: each for by, each in standing.items() if each != WITHDRAWAL}
        return {change.target_id for _, change in changes}

    def copy(self) -> "Standing":
        return Standing(self.last, dict(self.decisions))


class Spot(NamedTuple):
    document_id: int
    target_id: int


class Advice:
    """It answers as `Suggestions` does, for the targets of `documents`. For one thread at a time."""

    def __init__(
        self,
        project: Project,
        label: str,
        evidence: Evidence,
        documents: list[int],
        targets: Ints,
        standing: Standing,
        progress: Progress = silent,
    ) -> None:
        self._project, self.label, self._standing = project, label, standing
        self._document_ids, self.documents = documents, frozenset(documents)
        self._targets, self._rows = targets, np.full(targets.max(initial=0) + 1, -1, np.int32)
        self._rows[targets] = np.arange(len(targets))
        self._learner = Learner(evidence, mixed(project.lexicon, evidence, Mix.load()), Learning.load())
        self._several = np.diff(evidence.starts) > 1
        self._decided: dict[int, NDArray[np.bool_]] = defaultdict(lambda: np.zeros(len(targets), np.bool_))
        by_word = defaultdict(list)
        for target in standing.decisions:
            if (row := self._row(target)) is not None:
                by_word[evidence.senses[evidence.starts[row]]].append(target)
        for decided in tracked(list(by_word.values()), "Learning from the decisions", progress):
            self._learn(decided)

    def _row(self, target: int) -> int | None:
        return int(self._rows[target]) if target < len(self._rows) and self._rows[target] >= 0 else None

    def _spot(self, row: int) -> Spot:
        return Spot(self._document_ids[self._learner.evidence.documents[row]], int(self._targets[row]))

    def catch_up(self) -> bool:
        """Learn from what the log has gained. If that is much, learn nothing: make new advice instead."""
        changed = self._standing.read_on(self._project, _QUICK)
        self._learn(changed or ())
        return changed is not None

    def _learn(self, targets: Iterable[int]) -> None:
        """Each person has one vote on a target. What was accepted in bulk is the system's own opinion."""
        labels: dict[int, dict[int, float]] = {}
        for target in targets:
            if (row := self._row(target)) is not None:
                standing = self._standing.decisions[target]
                for who in self._decided.keys() | standing.keys():
                    self._decided[who][row] = who in standing
                labels[row] = defaultdict(float)
                for decision in standing.values():
                    for key in decision.senses if decision.method != Method.BULK else ():
                        if (sense := self._project.lexicon.find(key)) is not None:
                            labels[row][sense] += 1 / len(decision.senses)
        self._learner.teach(labels)

    def decisions(self, target: int) -> dict[int, Decision]:
        return self._standing.decisions.get(target, {})

    def of(self, target: int) -> dict[str, float]:
        if (row := self._row(target)) is None:
            return {}
        evidence, keys = self._learner.evidence, self._project.lexicon.keys.all
        entries = slice(*evidence.starts[row : row + 2])
        candidates = (keys[sense] for sense in evidence.senses[entries].tolist())
        return dict(zip(candidates, self._learner.probabilities[entries].tolist(), strict=True))

    def answer(self, target: int) -> tuple[str, ...]:
        probabilities = self.of(target)
        return (max(probabilities, key=probabilities.__getitem__),) if probabilities else ()

    def confidence(self, target: int) -> float | None:
        row = self._row(target)
        return None if row is None else 1 - float(self._learner.priorities[Order.DOUBT][row])

    def next_in(self, order: Order, annotator_id: int, passed: Iterable[int]) -> Spot | None:
        """The first target with several senses that this person has neither decided nor passed over."""
        waiting = self._several & ~self._decided[annotator_id]
        waiting[[row for row in map(self._row, passed) if row is not None]] = False
        if not waiting.any():
            return None
        return self._spot(int(np.where(waiting, self._learner.priorities[order], -1).argmax()))

    def most_alike(self, target: int, count: int) -> list[Spot]:
        """The word's decided occurrences that are most like this one."""
        row = self._row(target)
        return [] if row is None else list(map(self._spot, self._learner.most_alike(row, count)))
