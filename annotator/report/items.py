"""What the systems are scored on: each target with gold, and every system's answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import compress, count
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from annotator.corpus import Word
from annotator.project.answers import Answers
from annotator.project.decisions import NO_SENSE, first_suggestions
from annotator.project.inventory import Inventory
from annotator.project.ledger import Entry, Ledger
from annotator.project.runs import Run
from annotator.systems.ragged import select

T = TypeVar("T", bound=Hashable)

LEARNING = "+learning"


@dataclass(frozen=True)
class Gathered:
    runs: list[Run]
    answers: list[Answers]  # of each run, with a row for each entry of the ledger
    missing: Counter[str]  # by run: documents with gold that it has not been run on


def is_scored(entry: Entry) -> bool:
    """It has gold senses, or none because no sense fits."""
    return bool(entry.verdict.senses) or entry.verdict.reason == NO_SENSE


def gather(
    ledger: Ledger, scored: NDArray[np.bool_], runs: Sequence[Run], reading: Future[dict[str, Answers]]
) -> Gathered:
    targets = np.array([entry.id for entry in ledger.entries], np.intp)
    documents = {entry.document.id for entry in compress(ledger.entries, scored)}
    earliest = {at: first_suggestions(ledger.project, run.label) for at, run in enumerate(runs) if run.learns}
    answers = [reading.result()[run.label].of(targets) for run in runs]
    missing = {run.label: len(documents - own.documents) for run, own in zip(runs, answers, strict=True)}
    gathered = Gathered(list(runs), answers, Counter(missing))
    for at, said in earliest.items():
        if len(rows := np.flatnonzero(scored & np.isin(targets, list(said)))):
            gathered.runs.append(runs[at]._replace(label=runs[at].label + LEARNING))
            answers.append(_learning(answers[at], rows, [said[id] for id in targets[rows].tolist()]))
    return gathered


def _learning(stored: Answers, rows: NDArray[np.intp], said: list[tuple[str, float | None]]) -> Answers:
    """What the run said just before anyone first decided each target.

    Where that was not recorded, the stored answer stands, which was made with no decisions at all.
    """
    given, confidences = stored.given.copy(), stored.confidences.copy()
    kinds, places = grouping([keys for keys, _ in said])
    given[rows], confidences[rows] = len(stored.kinds) + places, np.array([sure for _, sure in said], float)
    kinds_now = stored.kinds + [tuple(keys.split()) for keys in kinds]
    return stored._replace(kinds=kinds_now, given=given, confidences=confidences)


def grouping(values: Sequence[T], first: Sequence[T] = ()) -> tuple[list[T], NDArray[np.intp]]:
    """The distinct values, those in `first` before the rest, and each value's place among them."""
    places = defaultdict(count(len(first)).__next__, {value: place for place, value in enumerate(first)})
    numbers = np.fromiter(map(places.__getitem__, values), np.intp, len(values))
    return list(places), numbers


def commonest_senses(
    items: Sequence[Entry], inventory: Inventory
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each item: whether it has its word's commonest gold sense in that data set,
    and whether that sense is the lexicon's first. The first sense wins a tie."""
    kinds, kind_of = grouping([(item.document.collection, item.word, item.verdict.senses) for item in items])
    counts: dict[tuple[str, Word], dict[str, int]] = defaultdict(dict)
    for (collection, word, keys), times in zip(kinds, np.bincount(kind_of).tolist(), strict=True):
        own = counts[collection, word]
        own |= {key: own.get(key, 0) + times for key in keys}
    commonest, is_first = {}, {}
    for place, own in counts.items():
        first = next(map(inventory.key, inventory.candidates(*place[1])), "")
        commonest[place] = min([(-own.get(first, 0), "", first), *((-own[k], k, k) for k in own)])[2]
        is_first[place] = commonest[place] == first
    has_it = np.array([commonest[kind[:2]] in kind[2] for kind in kinds], np.bool_)
    return has_it[kind_of], np.array([is_first[kind[:2]] for kind in kinds], np.bool_)[kind_of]


class Pairs(NamedTuple):
    """Gold's label beside a system's, for kappa. An answer of n keys makes n pairs that weigh 1/n each.

    Where gold has several senses and the system gave one of them, they agree on that one.
    """

    items: NDArray[np.intp]
    gold: NDArray[np.intp]
    given: NDArray[np.intp]
    weights: NDArray[np.float64]

    @classmethod
    def of(
        cls,
        golds: list[tuple[str, ...]],
        gold: NDArray[np.intp],
        answers: list[tuple[str, ...]],
        given: NDArray[np.intp],
    ) -> "Pairs":
        """Each item has its places in `golds` and `answers`. Each kind of pair is worked out once."""
        number: dict[str, int] = defaultdict(count().__next__)
        codes, kind_of = np.unique(gold * len(answers) + given, return_inverse=True)
        kinds = [(golds[code // len(answers)], answers[code % len(answers)]) for code in codes.tolist()]
        cells = [
            cell
            for senses, answer in kinds
            for key in (answer if senses else ())
            for cell in (number[key if key in senses else min(senses)], number[key], len(answer))
        ]
        starts, rows = select(
            np.cumsum([0, *(len(answer) * bool(senses) for senses, answer in kinds)]), kind_of
        )
        right, said, sizes = np.array(cells, np.intp).reshape(-1, 3)[rows].T
        return cls(np.repeat(np.arange(len(gold)), np.diff(starts)), right, said, 1 / sizes)
