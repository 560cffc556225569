"""What `combined` suggests now: derived from the stored suggestions and the log, and never stored itself."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.choice import Choice
from annotator.progress import Progress, silent, tracked
from annotator.project.decisions import Method
from annotator.project.documents import Spot
from annotator.project.file import Project
from annotator.project.gold import RULINGS
from annotator.project.inventory import Inventory
from annotator.project.meanings import meanings
from annotator.project.standing import Standing
from annotator.systems.base import Vectors
from annotator.systems.evidence import Evidence
from annotator.systems.learning import Learner, Learning, Order
from annotator.systems.ragged import Floats, Ints
from annotator.systems.vectors import unit

_QUICK = 100  # events: so many can be learned between two key presses


class Occurrences(NamedTuple):
    """Of one word."""

    targets: Ints
    vectors: Vectors
    senses: Vectors


class Advice:
    """It answers as `Suggestions` does, for the targets of `documents`. One thread at a time may teach it."""

    def __init__(
        self,
        project: Project,
        choice: Choice,
        inventory: Inventory,
        evidence: Evidence,
        unlearned: Floats,
        documents: Iterable[int],
        standing: Standing,
        progress: Progress = silent,
    ) -> None:
        self._project, self._evidence, self.inventory, self.standing = project, evidence, inventory, standing
        self.label, self._parts = choice.label, [part.label for part in choice.parts_for(project.lexicon)]
        self.documents = frozenset(documents)
        self._rows = np.full(evidence.targets.max(initial=0) + 2, -1, np.int32)  # by target; -1 for none
        self._rows[evidence.targets] = np.arange(len(evidence.targets))
        self._learner = Learner(evidence, unlearned, Learning.load())
        self._several = np.diff(evidence.starts) > 1
        # No lambda: a cycle would keep old advice in memory, as the window seldom collects garbage.
        self._decided: dict[int, NDArray[np.bool_]] = defaultdict(partial(np.zeros_like, self._several))
        by_word = defaultdict(list)
        for target in standing.decisions:
            if (row := self._row(target)) is not None:
                by_word[evidence.senses[evidence.starts[row]]].append(target)
        for decided in tracked(list(by_word.values()), "Learning from the decisions", progress):
            self._learn(decided)
            self._learner.settle()

    def _row(self, target: int) -> int | None:
        row = int(self._rows[min(target, len(self._rows) - 1)])
        return None if row < 0 else row

    def _settled(self, target: int) -> int | None:
        """Its row, with all that has been learned."""
        if (row := self._row(target)) is not None:
            self._learner.settle_row(row)
        return row

    def _rows_of(self, targets: Ints) -> Ints:
        return self._rows[np.minimum(targets, len(self._rows) - 1)]

    def _spot(self, row: int) -> Spot:
        return Spot(int(self._evidence.documents[row]), int(self._evidence.targets[row]))

    # Learning

    def catch_up(self) -> bool:
        """Learn from what the log has gained. If that is much, learn nothing: make new advice instead."""
        changed = self.standing.read_on(self._project, _QUICK)
        self._learn(changed or ())
        return changed is not None

    def read_on(self) -> int:
        """Learn a page of the log, however long that takes. Gives how many targets it changed."""
        changed = self.standing.read_on(self._project) or ()
        self._learn(changed)
        return len(changed)

    def settle_some(self) -> bool:
        """For idle moments: a word is otherwise learned as it is asked for. True if more remains."""
        return self._learner.settle_some()

    def _learn(self, targets: Iterable[int]) -> None:
        """Each person has one vote on a target, unless it is ruled on. A bulk decision teaches nothing."""
        labels: dict[int, dict[int, float]] = {}
        for target in targets:
            if (row := self._row(target)) is not None:
                standing = self.standing.of(target)
                rulings = [each for each in standing.values() if each.method in RULINGS]
                for who in self._decided.keys() | standing.keys():
                    self._decided[who][row] = who in standing
                labels[row] = defaultdict(float)
                for decision in rulings or standing.values():
                    for key in decision.senses if decision.method != Method.BULK else ():
                        if (sense := self.inventory.find(key)) is not None:
                            labels[row][sense] += 1 / len(decision.senses)
        self._learner.note(labels)

    # One target

    def of(self, target: int) -> dict[str, float]:
        if (row := self._settled(target)) is None:
            return {}
        entries = slice(*self._evidence.starts[row : row + 2])
        keys = map(self.inventory.key, self._evidence.senses[entries].tolist())
        return dict(zip(keys, self._learner.probabilities[entries].tolist(), strict=True))

    def answer(self, target: int) -> tuple[str, ...]:
        row = self._settled(target)
        return (
            ()
            if row is None
            else (self.inventory.key(int(self._evidence.senses[self._learner.chosen[row]])),)
        )

    def confidence(self, target: int) -> float | None:
        row = self._settled(target)
        return None if row is None else float(self._learner.probabilities[self._learner.chosen[row]])

    def opinions(self, target: int) -> dict[str, tuple[tuple[str, ...], float | None]]:
        """What each part says, and how sure it is. Only the encoder can speak for an own sense."""
        if (row := self._row(target)) is None:
            return {}
        evidence, said = self._evidence, {}
        entries = slice(*evidence.starts[row : row + 2])
        senses = evidence.senses[entries].tolist()
        given = sum(sense not in self.inventory.own for sense in senses)
        for at, label in enumerate(self._parts if given else self._parts[:1]):
            opinion = evidence.opinions[at, entries][: given if at else None].astype(np.float64) + 1e-30
            said[label] = (
                (self.inventory.key(senses[opinion.argmax()]),),
                float(opinion.max() / opinion.sum()),
            )
        return dict(said)

    def most_alike(self, target: int, count: int) -> list[Spot]:
        """The word's decided occurrences that are most like this one."""
        row = self._row(target)
        return [] if row is None else list(map(self._spot, self._learner.most_alike(row, count)))

    # Many targets

    def suggested(self, targets: Ints, roughly: bool = False) -> tuple[Ints, Floats]:
        """Each one's sense and confidence: -1 and 0 where there is none.

        `roughly` is quick, but may lack the last decisions on a word, until it is settled.
        """
        rows = self._rows_of(targets)
        senses, confidence = np.full(len(rows), -1), np.zeros(len(rows))
        if not roughly:
            self._learner.settle(rows[rows >= 0])
        chosen = self._learner.chosen[rows[rows >= 0]]
        senses[rows >= 0], confidence[rows >= 0] = (
            self._evidence.senses[chosen],
            self._learner.probabilities[chosen],
        )
        return senses, confidence

    def likeness(self, target: int, targets: Ints) -> Floats:
        """Cosines, or -1 where either has no vector."""
        row, rows = self._row(target), self._rows_of(targets)
        cosines = np.full(len(rows), -1.0)
        if row is not None:
            cosines[rows >= 0] = unit(self._evidence.vectors(rows[rows >= 0])) @ unit(
                self._evidence.vectors(row)
            )
        return cosines

    def by_word(self, targets: Ints, what: str, progress: Progress) -> Iterator[Occurrences]:
        """Those of the targets that have candidates. Any thread may call this."""
        evidence, rows = self._evidence, self._rows_of(targets)
        for own in tracked(evidence.by_word(rows[rows >= 0]), what, progress):
            senses = evidence.senses[slice(*evidence.starts[own[0] : own[0] + 2])].tolist()
            yield Occurrences(evidence.targets[own], evidence.vectors(own), meanings(self.inventory, senses))

    def next_in(
        self, order: Order, annotator_id: int, passed: Iterable[int], among: Ints | None = None
    ) -> Spot | None:
        """The first target with several senses that this person has neither decided nor passed over."""
        waiting = np.append(self._several & ~self._decided[annotator_id], False)  # the last is for row -1
        waiting[self._rows_of(np.array(list(passed), np.int64))] = False
        rows = np.flatnonzero(waiting) if among is None else self._rows_of(among)
        rows = rows[waiting[rows]]
        self._learner.settle()
        return self._spot(rows[self._learner.priorities[order][rows].argmax()]) if len(rows) else None
