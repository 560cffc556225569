"""Whether the list of missing senses finds one that has been hidden."""

from collections import defaultdict

import numpy as np

from annotator.systems.misfits import LEAST_CLUSTER, POOR_FIT, fits, worst_cluster
from annotator.systems.mixing import Mix, mixed
from annotator.systems.network import shipped_network
from annotator.systems.ragged import first_highest, owners, shares, starts_of
from annotator.training.trials import Trial
from tests.benchmarks.systems_accuracy import row


def hidings(lexicon, trial):
    """For each word, each sense in turn that is gold at least three times, but for under half its targets.

    Gives the lemma, its vectors, those of the senses left, which targets are hidden, and the confidences.
    """
    evidence, network = trial.evidence, shipped_network()
    for word in np.unique(evidence.words):
        own = trial.part(np.flatnonzero(evidence.words == word))
        senses = own.evidence.senses[: own.evidence.starts[1]]
        right = own.right.reshape(-1, len(senses))
        for at in np.flatnonzero((right.sum(0) >= LEAST_CLUSTER) & (right.mean(0) < 0.5)):
            kept = own.evidence.senses != senses[at]
            starts = starts_of(np.bincount(owners(own.evidence.starts)[kept]))
            opinions = np.array([shares(starts, opinion[kept]) for opinion in own.evidence.opinions])
            less = own.evidence._replace(starts=starts, senses=own.evidence.senses[kept], opinions=opinions)
            probabilities = mixed(less, Mix.load())
            vectors, left = (
                less.vectors(np.arange(len(right))),
                network.senses(lexicon, np.delete(senses, at)),
            )
            lemma = lexicon.keys[word].partition("%")[0]
            yield lemma, vectors, left, right[:, at], probabilities[first_highest(starts, probabilities)]


def missing_senses(lexicon, domains):
    print("With one attested sense of a word hidden: how often its occurrences come first")
    found = defaultdict(list)
    for texts in domains.values():
        for lemma, vectors, senses, hidden, confidence in hidings(lexicon, Trial.of(lexicon, texts)):
            members, poor = worst_cluster(vectors, senses).members, fits(vectors, senses) < POOR_FIT
            doubtful = np.argsort(confidence, kind="stable")[: len(members)]
            figures = {
                "the list": [hidden[members[0]], hidden[members].mean()],
                "lowest confidence": [hidden[doubtful[0]], hidden[doubtful].mean()],
                "chance": [hidden.mean()] * 2,
                "poor fits among hidden, others": [poor[hidden].mean(), poor[~hidden].mean()],
            }
            for name, pair in figures.items():
                found[name].append([lemma >= "n", *pair])
    late = np.array(found["chance"])[:, 0] > 0
    row(f"{len(late)} cases, {late.sum()} from n to z", ["first line", "all lines", "n-z first", "n-z all"])
    for name, rows in found.items():
        figures = np.array(rows, float)[:, 1:]
        row(name, [*figures.mean(0), *figures[late].mean(0)])
