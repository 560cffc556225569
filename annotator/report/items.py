"""What a report is computed from: each decided target, with every system's answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.progress import Progress, tracked
from annotator.project.decisions import NO_SENSE, Decision, decided_counts, decisions_in, first_decisions
from annotator.project.documents import DocumentInfo, load_targets
from annotator.project.file import Project
from annotator.project.gold import verdict
from annotator.project.runs import Run, suggestions_in

LEARNING = "+learning"


class Item(NamedTuple):
    """A target that has gold senses, or none because no sense fits."""

    document: DocumentInfo
    pos: str
    candidates: Sequence[int]
    word: tuple[str, str]
    senses: tuple[str, ...]
    mode: str


@dataclass(frozen=True)
class Gathered:
    items: list[Item]
    runs: list[Run]
    answers: list[list[tuple[str, ...]]]  # by run and item
    left_out: Counter[str]  # decided targets without gold, by reason
    missing: Counter[str]  # by run: documents with gold that it has not been run on


def gather(
    project: Project, documents: Sequence[DocumentInfo], runs: Sequence[Run], progress: Progress
) -> Gathered:
    decided = decided_counts(project)
    gathered = Gathered([], list(runs), [[] for _ in runs], Counter(), Counter())
    learners = [run for run in runs if run.learns]
    earliest: list[Decision] = []  # by item
    candidates: dict[tuple[str, str], Sequence[int]] = {}
    for info in tracked([d for d in documents if d.id in decided], "Reading decisions", progress):
        targets, kept = load_targets(project, info.id), []
        for id, decisions in decisions_in(project, info.id, list(targets)).items():
            senses, reason, mode = verdict(decisions.values())
            if reason:
                gathered.left_out[reason] += 1
            if senses or reason == NO_SENSE:
                word = targets[id].lemma.lower(), targets[id].pos
                if word not in candidates:
                    candidates[word] = project.inventory.candidates(*word)
                gathered.items.append(Item(info, word[1], candidates[word], word, senses, mode))
                kept.append(id)
        found = suggestions_in(project, info.id) if kept else {}
        for run, answers in zip(runs, gathered.answers, strict=True):
            answers += found[run.label].answers(kept) if run.label in found else [()] * len(kept)
            gathered.missing[run.label] += bool(kept) and run.label not in found
        if learners:
            firsts = first_decisions(project, kept)
            earliest += (firsts[id] for id in kept)
    for run in learners:
        _add_learning(gathered, run, earliest)
    return gathered


def _add_learning(gathered: Gathered, run: Run, earliest: Sequence[Decision]) -> None:
    """A row for what the run said just before anyone first decided each target, if that was ever recorded.

    Where it was not, the stored answer stands, which was made with no decisions at all.
    """
    if any(decision.system == run.label for decision in earliest):
        stored = gathered.answers[gathered.runs.index(run)]
        said = ((first.suggested or "").split() if first.system == run.label else () for first in earliest)
        gathered.runs.append(run._replace(label=run.label + LEARNING))
        gathered.answers.append([tuple(keys) or other for keys, other in zip(said, stored, strict=True)])


def commonest_senses(items: Iterable[Item], project: Project) -> tuple[list[bool], list[bool]]:
    """For each item: whether it has its word's commonest gold sense in that data set,
    and whether that sense is the lexicon's first. The first sense wins a tie."""
    counts: dict[Hashable, Counter[str]] = defaultdict(Counter)
    firsts, places = {}, []
    for item in items:
        place = item.document.collection, item.word
        for key in item.senses:
            counts[place][key] += 1
        if place not in firsts:
            firsts[place] = project.inventory.key(item.candidates[0]) if item.candidates else ""
        places.append((place, item.senses))
    commonest = {
        place: max([first, *sorted(counts[place])], key=counts[place].__getitem__)
        for place, first in firsts.items()
    }
    return [commonest[p] in senses for p, senses in places], [commonest[p] == firsts[p] for p, _ in places]


class Pairs(NamedTuple):
    """Gold's label beside a system's, for kappa. An answer of n keys makes n pairs that weigh 1/n each.

    Where gold has several senses and the system gave one of them, they agree on that one.
    """

    items: NDArray[np.intp]
    gold: NDArray[np.intp]
    given: NDArray[np.intp]
    weights: NDArray[np.float64]

    @classmethod
    def of(cls, items: Sequence[Item], answers: Sequence[tuple[str, ...]]) -> "Pairs":
        number: dict[str, int] = defaultdict(lambda: len(number))
        rows = [
            (index, number[key if key in item.senses else min(item.senses)], number[key], len(answer))
            for index, (item, answer) in enumerate(zip(items, answers, strict=True))
            if item.senses
            for key in answer
        ]
        places, gold, given, sizes = np.array(rows, np.intp).reshape(-1, 4).T
        return cls(places, gold, given, 1 / sizes)
