"""The report as data: how far each system agrees with gold, for any slice of the decisions."""

import math
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from annotator.agreement.kappa import cohen_kappas
from annotator.agreement.resampling import ENOUGH_TARGETS, uncertainty
from annotator.agreement.scores import Score
from annotator.corpus import CONTENT_POS
from annotator.progress import Progress, silent
from annotator.project.documents import list_documents
from annotator.project.file import Project
from annotator.project.gold import MODES, UNDECIDED
from annotator.project.runs import Run, list_runs
from annotator.report.items import Pairs, commonest_senses, gather

T = TypeVar("T", bound=Hashable)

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

    @property
    def ranking(self) -> list[str]:
        return sorted(self.systems, key=lambda label: -self.systems[label].score.f1)


class Report:
    """Reads the project once. Figures are computed when first asked for."""

    def __init__(
        self, project: Project, runs: Sequence[Run] | None = None, progress: Progress = silent
    ) -> None:
        documents = list_documents(project)
        gathered = gather(project, documents, list_runs(project) if runs is None else runs, progress)
        items, self.runs = gathered.items, gathered.runs

        self.project = project.name
        self.inventory = f"{project.lexicon.name} {project.lexicon.version}"
        self.documents = len(documents)
        self.targets = sum(info.target_count for info in documents)
        self.gold = sum(bool(item.senses) for item in items)
        undecided = self.targets - self.gold - gathered.left_out.total()
        self.left_out = Counter({UNDECIDED: undecided}) + gathered.left_out
        self.missing = +gathered.missing
        present = {item.mode for item in items}
        self.modes = [mode for mode in MODES if mode in present]

        commonest, is_first = commonest_senses(items, project)
        self._commonest = np.array(commonest, bool)
        self._has_gold = np.array([bool(item.senses) for item in items], bool)
        self._several = np.array([len(item.candidates) > 1 for item in items], bool)
        self._mode = np.array([MODES.index(item.mode) for item in items], np.intp)
        self._pairs = [Pairs.of(items, answers) for answers in gathered.answers]
        self._credit = np.zeros((len(items), len(self.runs)))
        self._answered = np.zeros(self._credit.shape, bool)
        for column, pairs in enumerate(self._pairs):
            right = pairs.weights * (pairs.gold == pairs.given)
            self._credit[:, column] = np.bincount(pairs.items, right, len(items))
            self._answered[pairs.items, column] = True

        documents_in_order, by_document = _grouping([item.document for item in items])
        kinds = "Commonest is first", "Commonest is not first"
        self._groupings = {
            By.OVERALL: _grouping(["All"] * len(items)),
            By.DATA_SET: _grouping([item.document.collection for item in items]),
            By.POS: _grouping([item.pos for item in items], CONTENT_POS),
            By.FIRST_SENSE: _grouping([kinds[not first] for first in is_first], kinds),
            By.DOCUMENT: ([info.title for info in documents_in_order], by_document),
        }
        self._groups: dict[tuple[Slice, By], list[Group]] = {}

    @property
    def shown_modes(self) -> list[str]:
        """Each kind of decision that there is, and then all together if there are several."""
        return self.modes + [ALL] * (len(self.modes) > 1)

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
        for g, name in enumerate(names):
            if not items[g] + no_sense[g]:
                continue
            sure = None
            if by is not By.DOCUMENT and items[g] >= ENOUGH_TARGETS and labels:
                rows = scored & (group_of == g)
                sure = uncertainty(
                    self._credit[rows], self._answered[rows], self._groupings[By.DOCUMENT][1][rows]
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
            groups.append(Group(name, int(items[g]), int(no_sense[g]), bound, systems, unit, p_values))
        return groups


def _grouping(values: Sequence[T], first: Sequence[T] = ()) -> tuple[list[T], NDArray[np.intp]]:
    """The distinct values, those in `first` before the rest, and each value's place among them."""
    places = {value: place for place, value in enumerate(dict.fromkeys([*first, *values]))}
    return list(places), np.array([places[value] for value in values], np.intp)
