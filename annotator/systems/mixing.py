"""How `combined` mixes its parts and adapts to the project, given no decisions.

A first log-linear mix of the parts and the tag counts gives every occurrence of a word a vote. A second mix
adds what the word's other occurrences vote for: in the whole project, and where their vectors are alike.
Each of those starts from a broader estimate and leaves it only as votes come in, so a word that
occurs once keeps its first mix. `annotator.training.calibration` fits the weights, which calibrates them.

Words do not affect each other, so a large project is mixed a shard of its words at a time.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from annotator.progress import Progress, part, silent, tracked
from annotator.systems.calibration import fitted
from annotator.systems.evidence import Evidence
from annotator.systems.ragged import Floats, Ints, even_sample, select, shares, sums_by
from annotator.systems.vectors import unit

TAG_COUNT_VOTES = 8  # that the lexicon's own distribution is worth, in a project
SHARPNESS = 10  # how fast likeness falls off with the cosine
LIKE_VOTES = 0.5  # that the project's distribution is worth, among like occurrences
MOST_VOTERS = 128  # of a word's occurrences that are compared with the rest; of more, an even sample

SHARD = 50_000  # rows, about
ADAPTING = "Adapting to the project"

_TINY = 1e-9


class Mix(NamedTuple):
    first: list[float]  # the weight of each part, and of the tag counts
    second: list[float]  # the same, and then of each of the `adaptations`

    @classmethod
    def load(cls) -> "Mix":
        return cls(**fitted("combined"))


def mixed(evidence: Evidence, mix: Mix, progress: Progress = silent) -> Floats:
    """The probability of each entry."""
    return _mix_into(
        np.empty(len(evidence.senses)), evidence, np.arange(len(evidence.targets)), mix, progress
    )


def remixed(
    evidence: Evidence, mix: Mix, before: Evidence, probabilities: Floats, progress: Progress
) -> Floats:
    """As `mixed`, given its result for an earlier state of the same gathering. Only changed words cost."""
    earlier = np.full(len(evidence.store), -1, np.int32)
    earlier[before.places] = np.arange(len(before.places))
    was, words = earlier[evidence.places], evidence.words
    gone = ~np.isin(before.places, evidence.places, kind="table")
    changed = np.isin(words, np.append(words[was < 0], before.words[gone]), kind="table")
    result, kept = np.empty(len(evidence.senses)), np.flatnonzero(~changed)
    for rows in np.array_split(kept, len(kept) // SHARD + 1):
        result[select(evidence.starts, rows)[1]] = probabilities[select(before.starts, was[rows])[1]]
    return _mix_into(result, evidence, np.flatnonzero(changed), mix, progress)


def shards(evidence: Evidence, rows: Ints, count: int) -> Iterator[tuple[Evidence, Ints]]:
    """The rows dealt out by word, each lot with its entries."""
    shard = evidence.senses[evidence.starts[rows]] % count
    return (evidence.only(rows[shard == each]) for each in range(count))


def _mix_into(result: Floats, evidence: Evidence, rows: Ints, mix: Mix, progress: Progress) -> Floats:
    count = len(rows) // SHARD + 1
    for at, (shard, entries) in enumerate(shards(evidence, rows, count)):
        step = part(progress, at / count, (at + 1) / count)
        logs = logarithms(shard)
        adapted = adaptations(shard, log_linear(shard.starts, logs, mix.first), step)
        result[entries] = log_linear(shard.starts, [*logs, *adapted], mix.second)
    return result


def logarithms(evidence: Evidence) -> list[Floats]:
    return [np.log(opinion + _TINY) for opinion in evidence.opinions]


def log_linear(starts: Ints, features: Sequence[Floats], weights: Iterable[float]) -> Floats:
    logits = np.zeros(starts[-1])
    for feature, weight in zip(features, weights, strict=True):
        logits += weight * feature
    return shares(starts, np.exp(logits))


def adaptations(evidence: Evidence, first: Floats, progress: Progress = silent) -> list[Floats]:
    """No occurrence votes for itself, and a sure vote counts for more than a divided one."""
    senses, usual = evidence.senses, evidence.opinions[-1] + _TINY
    votes, voters = shares(evidence.starts, first**2), np.bincount(senses)[senses] - 1
    others = np.maximum(sums_by(senses, votes)[senses] - votes, 0)
    project = (others + TAG_COUNT_VOTES * usual) / (voters + TAG_COUNT_VOTES)
    share = project * voters / (voters + TAG_COUNT_VOTES)
    ratios = project / usual, _alike(evidence, votes, project, progress) / project
    return [share.astype(np.float32), *(np.log(ratio, dtype=np.float32) for ratio in ratios)]


def _alike(evidence: Evidence, votes: Floats, project: Floats, progress: Progress) -> Floats:
    alike, starts = project.copy(), evidence.starts
    for rows in tracked(evidence.by_word(np.flatnonzero(np.diff(starts) > 1)), ADAPTING, progress):
        if len(rows) > 1:
            entries, voters = evidence.entries(rows), even_sample(len(rows), MOST_VOTERS)
            vectors = unit(evidence.vectors(rows))
            weights = np.exp(SHARPNESS * (vectors @ vectors[voters].T - 1))
            weights[voters, np.arange(len(voters))] = 0
            cast = weights @ votes[entries[voters]].astype(np.float32) + LIKE_VOTES * project[entries]
            alike[entries] = cast / (weights.sum(1, keepdims=True) + LIKE_VOTES)
    return alike
