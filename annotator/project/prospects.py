"""Figures that help to choose the words of a task."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from annotator.corpus import Word
from annotator.progress import Progress, silent, tracked
from annotator.project.census import Census
from annotator.project.file import Project
from annotator.project.runs import Run, list_runs, suggestions_in
from annotator.systems.catalogue import SYSTEMS

LEAST = 10
"""Occurrences. A share of fewer would give their suggestions away."""


class Prospect(NamedTuple):
    word: Word
    frequency: int
    senses: int
    stray: float | None  # the share of its suggestions that are not its first sense


def best_run(project: Project) -> Run | None:
    """The stored run of the strongest built-in system that reads the context."""
    order = [info.name for info in SYSTEMS if info.main and info.name != "first-sense"]
    runs = (run for run in list_runs(project) if run.system in order)
    return min(runs, key=lambda run: (order.index(run.system or ""), run.label), default=None)


def prospects(census: Census, run: Run | None, progress: Progress = silent) -> list[Prospect]:
    """Of the words with several senses, commonest first."""
    inventory, words_of = census.project.inventory, census.words_of
    numbers = np.flatnonzero(census.sense_counts > 1).tolist()
    firsts = {n: inventory.key(inventory.candidates(*census.words[n])[0]) for n in numbers}
    answered, strayed = Counter[int](), Counter[int]()
    documents = np.unique(census.documents[words_of > 0]).tolist() if run else []
    for document_id in tracked(documents, "Reading the suggestions", progress):
        for found in suggestions_in(census.project, document_id, [run.label if run else ""]).values():
            answers = found.answers(found.targets.tolist())
            for word, answer in zip(words_of[found.targets].tolist(), answers, strict=True):
                if answer and word in firsts:
                    answered[word] += 1
                    strayed[word] += answer[0] != firsts[word]
    listed = (
        Prospect(
            census.words[n],
            int(census.frequencies[n]),
            int(census.sense_counts[n]),
            strayed[n] / answered[n] if answered[n] >= LEAST else None,
        )
        for n in numbers
        if census.frequencies[n]
    )
    return sorted(listed, key=lambda each: (-each.frequency, each.word))
