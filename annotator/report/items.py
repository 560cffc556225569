"""What the systems are scored on: each target with gold, and every system's answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import count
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
    """By run, and then by entry of the ledger."""

    runs: list[Run]
    answers: list[list[tuple[str, ...]]]
    confidences: list[NDArray[np.float64]]  # NaN for none
    missing: Counter[str]  # by run: documents with gold that it has not been run on


def is_scored(entry: Entry) -> bool:
    """It has gold senses, or none because no sense fits."""
    return bool(entry.verdict.senses) or entry.verdict.reason == NO_SENSE


def gather(ledger: Ledger, runs: Sequence[Run], reading: Future[dict[str, Answers]]) -> Gathered:
    ids, scored = [entry.id for entry in ledger.entries], list(filter(is_scored, ledger.entries))
    earliest = {run.label: first_suggestions(ledger.project, run.label) for run in runs if run.learns}
    gathered, stored = Gathered(list(runs), [], [], Counter()), reading.result()
    documents, targets = {entry.document.id for entry in scored}, np.array(ids, np.intp)
    for run in runs:
        answers, confidences = stored[run.label].of(targets)
        gathered.answers.append(answers)
        gathered.confidences.append(confidences)
        gathered.missing[run.label] = len(documents - stored[run.label].documents)
    for at, run in enumerate(runs):
        if any(entry.id in earliest.get(run.label, ()) for entry in scored):
            _add_learning(gathered, at, list(map(earliest[run.label].get, ids)))
    return gathered


def _add_learning(
    gathered: Gathered, at: int, said: list[tuple[tuple[str, ...], float | None] | None]
) -> None:
    """A row for what the run said just before anyone first decided each target.

    Where that was not recorded, the stored answer stands, which was made with no decisions at all.
    """
    stored = zip(gathered.answers[at], gathered.confidences[at].tolist(), strict=True)
    pairs = [recorded or other for recorded, other in zip(said, stored, strict=True)]
    gathered.runs.append(gathered.runs[at]._replace(label=gathered.runs[at].label + LEARNING))
    gathered.answers.append([keys for keys, _ in pairs])
    gathered.confidences.append(np.array([confidence for _, confidence in pairs], float))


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
    def of(cls, gold: Sequence[tuple[str, ...]], answers: Sequence[tuple[str, ...]]) -> "Pairs":
        """Most items share their gold and answer with others, so each such kind is worked out once."""
        number: dict[str, int] = defaultdict(lambda: len(number))
        kinds, kind_of = grouping(list(zip(gold, answers, strict=True)))
        cells = [
            cell
            for senses, answer in kinds
            for key in (answer if senses else ())
            for cell in (number[key if key in senses else min(senses)], number[key], len(answer))
        ]
        starts, rows = select(
            np.cumsum([0, *(len(answer) * bool(senses) for senses, answer in kinds)]), kind_of
        )
        right, given, sizes = np.array(cells, np.intp).reshape(-1, 3)[rows].T
        return cls(np.repeat(np.arange(len(gold)), np.diff(starts)), right, given, 1 / sizes)
