"""The report as data: how far each system agrees with gold, for any slice, and the people with each other."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.agreement.kappa import cohen_kappas
from annotator.agreement.resampling import ENOUGH_TARGETS, uncertainty
from annotator.agreement.scores import Score
from annotator.corpus import CONTENT_POS
from annotator.progress import Progress, silent
from annotator.project.answers import start_reading
from annotator.project.file import Project
from annotator.project.gold import MODES, UNDECIDED
from annotator.project.ledger import Ledger
from annotator.project.prospects import best_run
from annotator.project.runs import Run, list_runs
from annotator.project.tasks import Task, documents_of
from annotator.report.confidence import Curves, curves
from annotator.report.habits import Pace, Sway, paces, sways
from annotator.report.items import Pairs, commonest_senses, gather, grouping, is_scored
from annotator.report.people import People

ALL = "all"
"""In place of a mode: decisions of every kind together."""


class By(StrEnum):
    OVERALL = "overall"
    DATA_SET = "data_set"
    POS = "pos"
    FIRST_SENSE = "first_sense"
    DOCUMENT = "document"


class Slice(NamedTuple):
    mode: str  # how the decisions were made
    several_senses: bool  # leave out the words that have one sense


@dataclass(frozen=True)
class Agreement:
    score: Score
    kappa: float | None
    interval: tuple[float, float] | None  # of F1, 95%


@dataclass(frozen=True)
class Group:
    name: str
    items: int  # targets with gold
    no_sense: int  # targets that no sense fits, which are not scored
    upper_bound: float | None  # the F1 of each word's commonest gold sense
    systems: dict[str, Agreement]
    resampled: str | None  # documents or targets; nothing within a single document's group
    p_values: dict[tuple[str, str], float]
    targets: NDArray[np.intp]

    @property
    def ranking(self) -> list[str]:
        return sorted(self.systems, key=lambda label: -self.systems[label].score.f1)


class Report:
    """Reads the project once. Figures are computed when first asked for."""

    def __init__(
        self,
        project: Project,
        runs: Sequence[Run] | None = None,
        progress: Progress = silent,
        task: Task | None = None,
    ) -> None:
        runs = list_runs(project) if runs is None else runs
        answers = start_reading(project, documents_of(project, task), [run.label for run in runs])
        ledger = self.ledger = Ledger(project, task, progress)
        self._scored = np.array(list(map(is_scored, ledger.entries)), np.bool_)
        self._gathered = gather(ledger, self._scored, runs, answers)
        items, self.runs = list(compress(ledger.entries, self._scored)), self._gathered.runs
        golds, gold = grouping([item.verdict.senses for item in items], [()])

        self.project, self.task = project.name, task and task.name
        self.inventory = project.lexicon.title
        self.documents, self.targets, self.gold = len(ledger.documents), ledger.size, int((gold > 0).sum())
        reasons = Counter(entry.verdict.reason for entry in ledger.entries if entry.verdict.reason)
        self.left_out = Counter({UNDECIDED: self.targets - len(ledger.entries)}) + reasons
        self.missing = +self._gathered.missing
        self._mode = grouping([item.verdict.mode for item in items], MODES)[1]
        self.modes = [MODES[at] for at in np.unique(self._mode)]

        commonest, is_first = commonest_senses(items, project.inventory)
        words, word_of = grouping([item.word for item in items])
        self._targets = np.array([item.id for item in items], np.intp)
        self._commonest = commonest
        self._has_gold = gold > 0
        self._several = np.array([len(project.inventory.candidates(*w)) > 1 for w in words], bool)[word_of]
        self._pairs = [
            Pairs.of(golds, gold, own.kinds, own.given[self._scored]) for own in self._gathered.answers
        ]
        self._credit = np.zeros((len(items), len(self.runs)))
        self._answered = np.zeros(self._credit.shape, bool)
        for column, pairs in enumerate(self._pairs):
            right = pairs.weights * (pairs.gold == pairs.given)
            self._credit[:, column] = np.bincount(pairs.items, right, len(items))
            self._answered[pairs.items, column] = True

        titles = {info.id: info.title for info in ledger.documents}
        document_ids, by_document = grouping([item.document.id for item in items])
        self.scored_documents = len(document_ids)
        kinds = "Commonest is first", "Commonest is not first"
        self._groupings = {
            By.OVERALL: grouping(["All"] * len(items)),
            By.DATA_SET: grouping([item.document.collection for item in items]),
            By.POS: grouping([item.word.pos for item in items], CONTENT_POS),
            By.FIRST_SENSE: (list(kinds), (~is_first).astype(np.intp)),
            By.DOCUMENT: ([titles[id] for id in document_ids], by_document),
        }
        self._groups: dict[tuple[Slice, By], list[Group]] = {}

    @property
    def shown_modes(self) -> list[str]:
        """Each kind of decision that there is, and then all together if there are several."""
        return self.modes + [ALL] * (len(self.modes) > 1)

    @cached_property
    def people(self) -> People:
        return People(self.ledger)

    @cached_property
    def paces(self) -> list[Pace]:
        return paces(self.ledger)

    @cached_property
    def sways(self) -> list[Sway]:
        best = best_run(self.ledger.project)
        stored = self._gathered.answers[self.runs.index(best)] if best in self.runs else None
        return sways(self.ledger, [stored.kinds[at] for at in stored.given.tolist()] if stored else [])

    @cached_property
    def curves(self) -> list[Curves]:
        """Of each system that gives confidences, for each kind of decision, on words with several senses."""
        found = []
        for column, run in enumerate(self.runs):
            confidence = self._gathered.answers[column].confidences[self._scored]
            rated = self._several & self._has_gold & ~np.isnan(confidence)
            for mode in self.modes:
                if (rows := rated & (self._mode == MODES.index(mode))).any():
                    credit, targets = self._credit[rows, column], self._targets[rows]
                    found.append(curves(run.label, mode, confidence[rows], credit, targets))
        return found

    def groups(self, slice: Slice, by: By) -> list[Group]:
        """The groups that hold any of the slice's decided targets."""
        if self.modes == [slice.mode]:
            slice = slice._replace(mode=ALL)
        if by is By.DATA_SET and len(names := self._groupings[by][0]) == 1:
            return [replace(group, name=names[0]) for group in self.groups(slice, By.OVERALL)]
        if (slice, by) not in self._groups:
            self._groups[slice, by] = self._compute(slice, by)
        return self._groups[slice, by]

    def _compute(self, slice: Slice, by: By) -> list[Group]:
        names, group_of = self._groupings[by]
        inside = self._several | (not slice.several_senses)
        if slice.mode != ALL:
            inside &= self._mode == MODES.index(slice.mode)
        scored = inside & self._has_gold

        def totals(values: NDArray[np.generic]) -> list[float]:
            sums: list[float] = np.bincount(group_of, values * inside, len(names)).tolist()
            return sums

        items, no_sense, commonest = totals(scored), totals(~self._has_gold), totals(self._commonest)
        columns = []
        for column, pairs in enumerate(self._pairs):
            weights = pairs.weights * inside[pairs.items]
            kappas = cohen_kappas(pairs.gold, pairs.given, weights, group_of[pairs.items], len(names))
            columns.append(
                (totals(self._answered[:, column]), totals(self._credit[:, column]), kappas.tolist())
            )

        labels, groups = [run.label for run in self.runs], []
        rows = np.flatnonzero(inside)[np.argsort(group_of[inside], kind="stable")]
        lines = np.split(self._targets[rows], np.searchsorted(group_of[rows], range(1, len(names))))
        for g, name in enumerate(names):
            if not items[g] + no_sense[g]:
                continue
            sure = None
            if by is not By.DOCUMENT and items[g] >= ENOUGH_TARGETS and labels:
                own = scored & (group_of == g)
                sure = uncertainty(
                    self._credit[own], self._answered[own], self._groupings[By.DOCUMENT][1][own]
                )
            systems = {
                labels[s]: Agreement(
                    Score(int(items[g]), int(answered[g]), credit[g]),
                    None if math.isnan(kappas[g]) else kappas[g],
                    (float(sure.intervals[s, 0]), float(sure.intervals[s, 1])) if sure else None,
                )
                for s, (answered, credit, kappas) in enumerate(columns)
            }
            pairwise = np.ndenumerate(sure.p_values) if sure else ()
            p_values = {(labels[a], labels[b]): float(p) for (a, b), p in pairwise if a != b}
            bound = commonest[g] / items[g] if items[g] else None
            unit = sure.unit if sure else None
            groups.append(
                Group(name, int(items[g]), int(no_sense[g]), bound, systems, unit, p_values, lines[g])
            )
        return groups
