"""The weights of `combined`'s mix, and the rates at which it learns: those with the least log loss."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from scipy.optimize import minimize

from annotator.systems.learning import Learner, Learning, Order
from annotator.systems.mixing import Mix, adaptations, log_linear, logarithms, mixed
from annotator.systems.ragged import Floats, Ints, owners, sums_by
from annotator.training.trials import Trial

Weighted: TypeAlias = Sequence[tuple[Trial, float]]

_SEMCOR, _SEMEVAL, _DOMAIN, _SMALL = 0.3, 0.16, 0.15, 0.03
_MOST_ROWS = 2500  # of a project in which learning is played out


def projects(trials: Sequence[Trial]) -> Weighted:
    """The development sets, in their order, and a sixth of each domain. General text weighs nearly half."""
    semcor, semeval, *domains = (
        trial.part(np.flatnonzero(np.diff(trial.evidence.starts) > 1)) for trial in trials
    )
    random = np.random.default_rng(0)
    small = [
        trial.part(np.flatnonzero(random.random(len(trial.evidence.targets)) < 1 / 6)) for trial in domains
    ]
    return [
        (semcor, _SEMCOR),
        (semeval, _SEMEVAL),
        *((t, _DOMAIN) for t in domains),
        *((t, _SMALL) for t in small),
    ]


def log_loss(trial: Trial, probabilities: Floats, rows: Ints) -> float:
    return float(
        -np.log(sums_by(owners(trial.evidence.starts), probabilities * trial.right)[rows] + 1e-9).mean()
    )


def fit_mix(weighted: Weighted) -> Mix:
    def best(features: list[list[Floats]]) -> list[float]:
        def loss(weights: Floats) -> float:
            return sum(
                share * log_loss(trial, log_linear(trial.evidence.starts, own, weights), trial.scored)
                for (trial, share), own in zip(weighted, features, strict=True)
            )

        weights: list[float] = (
            minimize(loss, np.eye(len(features[0]))[0], method="L-BFGS-B").x.round(3).tolist()
        )
        return weights

    logs = [logarithms(trial.evidence) for trial, _ in weighted]
    first = best(logs)
    adapted = (
        adaptations(t.evidence, log_linear(t.evidence.starts, own, first))
        for (t, _), own in zip(weighted, logs, strict=True)
    )
    return Mix(first, best([own + more for own, more in zip(logs, adapted, strict=True)]))


def fit_learning(weighted: Weighted, mix: Mix) -> Learning:
    """On the rest, after a tenth and a third are labelled: at random, and least confident first."""
    random, rounds = np.random.default_rng(0), []
    for whole, share in weighted:
        words = whole.evidence.words
        trial = whole.part(np.flatnonzero(words % (len(words) // _MOST_ROWS + 1) == 0))
        unlearned = mixed(trial.evidence, mix)
        doubtful = trial.review(Learner(trial.evidence, unlearned, Learning()), Order.DOUBT, 1 / 3)
        for order in (random.permutation(trial.scored), doubtful):
            rounds += [(trial, unlearned, order[: len(trial.scored) // part], share) for part in (10, 3)]

    def loss(logs: Floats) -> float:
        total = 0.0
        for trial, unlearned, given, share in rounds:
            learner = Learner(trial.evidence, unlearned, Learning(*np.exp(logs).tolist()))
            trial.teach(learner, given.tolist())
            total += share * log_loss(trial, learner.probabilities, np.setdiff1d(trial.scored, given))
        return total

    best = minimize(loss, np.log(Learning()), method="L-BFGS-B", options={"eps": 0.02, "maxiter": 8})
    return Learning(*np.exp(best.x).round(3).tolist())
