"""What the systems are scored on: each target with gold, and every system's answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from annotator.progress import Progress, tracked
from annotator.project.decisions import NO_SENSE, first_suggestions
from annotator.project.inventory import Inventory
from annotator.project.ledger import Entry, Ledger
from annotator.project.runs import Run, suggestions_in

T = TypeVar("T", bound=Hashable)

LEARNING = "+learning"


@dataclass(frozen=True)
class Gathered:
    """By run, and then by entry of the ledger."""

    runs: list[Run]
    answers: list[list[tuple[str, ...]]]
    confidences: list[list[float | None]]
    missing: Counter[str]  # by run: documents with gold that it has not been run on


def is_scored(entry: Entry) -> bool:
    """It has gold senses, or none because no sense fits."""
    return bool(entry.verdict.senses) or entry.verdict.reason == NO_SENSE


def gather(ledger: Ledger, runs: Sequence[Run], progress: Progress) -> Gathered:
    gathered = Gathered(list(runs), [[] for _ in runs], [[] for _ in runs], Counter())
    labels = {run.label for run in runs}
    documents = [list(own) for _, own in groupby(ledger.entries, lambda entry: entry.document.id)]
    for entries in tracked(documents if runs else [], "Reading suggestions", progress):
        found, ids = suggestions_in(ledger.project, entries[0].document.id, labels), [e.id for e in entries]
        for run, answers, confidences in zip(runs, gathered.answers, gathered.confidences, strict=True):
            if stored := found.get(run.label):
                answers += stored.answers(ids)
                confidences += map(stored.confidence, ids)
            else:
                answers += [()] * len(ids)
                confidences += [None] * len(ids)
                gathered.missing[run.label] += any(map(is_scored, entries))
    for run in (run for run in runs if run.learns):
        _add_learning(ledger, gathered, run)
    return gathered


def _add_learning(ledger: Ledger, gathered: Gathered, run: Run) -> None:
    """A row for what the run said just before anyone first decided each target, if that was ever recorded.

    Where it was not, the stored answer stands, which was made with no decisions at all.
    """
    firsts = first_suggestions(ledger.project, run.label)
    said = [firsts.get(entry.id) if is_scored(entry) else None for entry in ledger.entries]
    if any(said):
        at = gathered.runs.index(run)
        stored = zip(gathered.answers[at], gathered.confidences[at], strict=True)
        pairs = [recorded or other for recorded, other in zip(said, stored, strict=True)]
        gathered.runs.append(run._replace(label=run.label + LEARNING))
        gathered.answers.append([keys for keys, _ in pairs])
        gathered.confidences.append([confidence for _, confidence in pairs])


def grouping(values: Sequence[T], first: Sequence[T] = ()) -> tuple[list[T], NDArray[np.intp]]:
    """The distinct values, those in `first` before the rest, and each value's place among them."""
    places = {value: place for place, value in enumerate(dict.fromkeys([*first, *values]))}
    return list(places), np.array([places[value] for value in values], np.intp)


def commonest_senses(items: Sequence[Entry], inventory: Inventory) -> tuple[list[bool], list[bool]]:
    """For each item: whether it has its word's commonest gold sense in that data set,
    and whether that sense is the lexicon's first. The first sense wins a tie."""
    places = [((item.document.collection, item.word), item.verdict.senses) for item in items]
    counts: dict[Hashable, dict[str, int]] = defaultdict(dict)
    for (place, key), count in Counter((place, key) for place, keys in places for key in keys).items():
        counts[place][key] = count
    commonest, is_first = {}, {}
    for place in {place for place, _ in places}:
        first = next(map(inventory.key, inventory.candidates(*place[1])), "")
        own = counts[place]
        commonest[place] = min([(-own.get(first, 0), "", first), *((-own[k], k, k) for k in own)])[2]
        is_first[place] = commonest[place] == first
    return [commonest[p] in senses for p, senses in places], [is_first[p] for p, _ in places]


class Pairs(NamedTuple):
    """Gold's label beside a system's, for kappa. An answer of n keys makes n pairs that weigh 1/n each.

    Where gold has several senses and the system gave one of them, they agree on that one.
    """

    items: NDArray[np.intp]
    gold: NDArray[np.intp]
    given: NDArray[np.intp]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, gold: Sequence[tuple[str, ...]], answers: Sequence[tuple[str, ...]]) -> "Pairs":
        number: dict[str, int] = defaultdict(lambda: len(number))
        cells = [
            cell
            for index, (senses, answer) in enumerate(zip(gold, answers, strict=True))
            if senses
            for key in answer
            for cell in (index, number[key if key in senses else min(senses)], number[key], len(answer))
        ]
        places, right, given, sizes = np.array(cells, np.intp).reshape(-1, 4).T
        return cls(places, right, given, 1 / sizes)
