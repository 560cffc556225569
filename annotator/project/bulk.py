"""Accepting many suggestions unread, after a spot check of a random sample of them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from annotator.progress import Progress, silent
from annotator.project.advice import Advice
from annotator.project.census import Census
from annotator.project.decisions import Change, Decision, Method
from annotator.systems.misfits import POOR_FIT, fits
from annotator.systems.ragged import Floats, Ints
from annotator.systems.serving import reads_glosses

SAMPLE = 40


def confident(census: Census, advice: Advice, among: Ints, least: float, one_sense: bool) -> Ints:
    """Those of the targets that are open to a bulk decision. One that anyone has decided is not."""
    among = among[census.waiting(several_senses=not one_sense)[among]]
    senses, confidence = advice.suggested(among)
    chosen = among[(senses >= 0) & (confidence >= least)]
    return chosen[np.array([not census.standing.of(target) for target in chosen.tolist()], np.bool_)]


def fitting(advice: Advice, targets: Ints, progress: Progress = silent) -> Ints:
    """Without those that fit no gloss well: a system can be sure only of the least bad sense."""
    if not reads_glosses(advice.inventory.lexicon):
        return targets
    words = advice.by_word(targets, "Checking the glosses", progress)
    return np.concatenate([targets[:0], *(w.targets[fits(w.vectors, w.senses) >= POOR_FIT] for w in words)])


class Precision(NamedTuple):
    right: int
    checked: int

    @property
    def lower_bound(self) -> float:
        """One-sided, at 95%, by the method of Clopper and Pearson."""
        from scipy.special import betaincinv  # slow to import

        return float(betaincinv(self.right, self.checked - self.right + 1, 0.05)) if self.right else 0.0


class SpotCheck:
    """The suggestions are fixed when the sample is drawn, so what is accepted is what was checked."""

    def __init__(self, advice: Advice, targets: Ints, size: int, random: np.random.Generator) -> None:
        mixed = random.permutation(targets)
        senses, confidence = advice.suggested(mixed)
        self._system, self._inventory = advice.label, advice.inventory
        self.sample, self.rest = mixed[:size], mixed[size:]
        self._senses: Ints = senses
        self._confidence: Floats = confidence

    def left(self, census: Census) -> tuple[int, int]:
        """Of the sample: how many are undecided, and how many were decided unseen and so are not checked."""
        methods = [mine and mine.method for mine in self._checked(census)]
        return methods.count(None), methods.count(Method.BULK)

    def _checked(self, census: Census) -> Iterator[Decision | None]:
        """A target that was removed was wrongly suggested."""
        for target in self.sample.tolist():
            mine = census.standing.of(target).get(census.who.id)
            yield mine if census.words_of[target] else Decision((), Method.CORRECTED)

    def precision(self, census: Census) -> Precision:
        """A flag counts against the system."""
        pairs = zip(self._senses.tolist(), self._checked(census), strict=False)
        right = sum(bool(mine and self._inventory.key(sense) in mine.senses) for sense, mine in pairs)
        return Precision(right, len(self.sample))

    def acceptance(self, census: Census) -> list[Change]:
        """Of the rest, less whatever has been decided or edited since."""
        changes, inventory, first = [], census.project.inventory, len(self.sample)
        said = zip(
            self.rest.tolist(), self._senses[first:].tolist(), self._confidence[first:].tolist(), strict=True
        )
        candidates = {
            word: inventory.candidates(*census.words[word])
            for word in set(census.words_of[self.rest].tolist())
        }
        for target, sense, confidence in said:
            if sense in candidates[census.words_of[target]] and not census.standing.of(target):
                key = inventory.key(sense)
                decision = Decision((key,), Method.BULK, None, "", self._system, key, confidence, False)
                changes.append(Change(int(census.documents[target]), target, census.who.id, decision))
        return changes
