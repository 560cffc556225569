import numpy as np
import pytest

from annotator.choice import Choice
from annotator.systems.calibration import Calibration, calibration_of
from annotator.systems.evidence import Evidence
from annotator.systems.mixing import mixed
from annotator.systems.ragged import is_highest
from annotator.training.calibration import fit
from annotator.training.labelled import Labelled, Outcomes
from annotator.training.mixing import fit_mix
from annotator.training.trials import Trial


def drawn(truth: Calibration, targets: int = 20_000) -> Outcomes:
    """Targets of three candidates, which are right as often as `truth` makes of their scores."""
    random = np.random.default_rng(0)
    starts, scores = np.arange(targets + 1) * 3, random.dirichlet([0.3] * 3, targets).ravel()
    right = random.multinomial(1, truth.apply(starts, scores).reshape(-1, 3)).ravel() > 0
    return Outcomes(starts, scores, right)


def test_the_error_is_the_mean_gap_within_bins():
    probabilities = np.array([0.95, 0.05, 0.05, 0.95, 0.65, 0.35])
    outcomes = Outcomes(np.array([0, 2, 4, 6]), probabilities, np.array([1, 0, 1, 0, 1, 0], bool))
    assert outcomes.calibration_error() == pytest.approx((2 * 0.45 + 0.35) / 3)


def test_fitting_mends_overconfidence_and_keeps_the_suggestions():
    before = drawn(Calibration(0.5, 0.1))
    fitted = fit([before])
    after = before._replace(probabilities=fitted.apply(before.starts, before.probabilities))
    assert fitted == pytest.approx((0.5, 0.1), abs=0.05)
    assert after.calibration_error() < 0.015 < 0.1 < before.calibration_error()
    assert np.array_equal(*(is_highest(each.starts, each.probabilities) for each in (before, after)))


def test_the_parts_apply_their_shipped_calibrations(lexicon, write):
    texts = Labelled(
        [write("river bank oxygen")], {"d.t1": ("bank%1:17:01::",), "d.t2": ("oxygen%1:27:00::",)}
    )
    raw = Trial.of(lexicon, texts, calibrated=False)
    for at, part in enumerate(Choice("combined").parts_for(lexicon)):
        shown = Outcomes.of(lexicon, texts, part.load(lexicon).suggest(texts.documents))
        assert list(shown.right) == [True] + [False] * 9  # oxygen has one sense, and river no gold
        expected = calibration_of(part.system).apply(
            *raw.outcomes(raw.evidence.opinions[at], raw.several)[:2]
        )
        assert shown.probabilities == pytest.approx(expected, rel=1e-4)


def test_the_mix_is_fitted_to_the_part_that_is_right():
    truth, random = drawn(Calibration(), 3000), np.random.default_rng(1)
    noise = random.dirichlet([1] * 3, (3, 3000)).reshape(3, -1)
    rows, vectors = np.arange(3000), np.ones((3000, 4), np.int8)
    opinions = np.array([noise[0], truth.probabilities, *noise[1:]])
    evidence = Evidence(truth.starts, np.arange(9000), opinions, rows, rows, rows, vectors)
    mix = fit_mix([(Trial(evidence, truth.right, rows), 1)])
    assert mix.first == pytest.approx([0, 1, 0, 0], abs=0.1)
    assert np.abs(mixed(evidence, mix) - truth.probabilities).mean() < 0.02


def test_a_doubtful_target_follows_the_rest_of_its_project(lexicon, write):
    doubtful, rivers = (
        write("the/DET bank"),
        [write(f"{word} river bank") for word in ("muddy/ADJ", "canoe", "reed") * 7],
    )
    system = Choice("combined").load(lexicon)
    alone, among = (next(system.suggest([doubtful, *others])) for others in ([], rivers))
    assert among.probabilities[0] > 1.5 * alone.probabilities[0]  # the first sense is the river's
