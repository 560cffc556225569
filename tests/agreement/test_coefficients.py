from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.metrics import binary_distance, masi_distance
from nltk.metrics.agreement import AnnotationTask

from annotator.agreement.coefficients import MISSING, NO_ITEMS, ONE_LABEL, Ratings

SETS = [frozenset(members) for members in ("a", "b", "c", "ab", "bc", "abc")]
ROWS = st.lists(
    st.lists(st.integers(MISSING, len(SETS) - 1), min_size=3, max_size=3), min_size=1, max_size=12
)


def rated(rows):
    return Ratings(np.array(rows), SETS, np.zeros(len(rows), int), 1)


def by_nltk(rows, distance=binary_distance):
    labels = [
        (who, item, SETS[label])
        for item, row in enumerate(rows)
        for who, label in enumerate(row)
        if label >= 0
    ]
    return AnnotationTask(labels, distance)


@given(ROWS)
def test_the_coefficients_are_nltks(rows):
    for distance in (binary_distance, masi_distance):
        if (alpha := rated(rows).alpha(distance is masi_distance)[0].value) is not None:
            assert alpha == pytest.approx(by_nltk(rows, distance).alpha())
    whole = [row for row in rows if MISSING not in row]
    if whole and (fleiss := rated(whole).fleiss()[0].value) is not None:
        assert fleiss == pytest.approx(by_nltk(whole).pi())
    for a, b in combinations(range(3), 2):
        pairs = [[row[a], row[b]] for row in rows]
        if (cohen := rated(pairs).cohen()[0].value) is not None:
            assert cohen == pytest.approx(by_nltk([pair for pair in pairs if MISSING not in pair]).kappa())


@given(ROWS, ROWS)
def test_groups_do_not_affect_each_other(first, second):
    both = Ratings(np.array(first + second), SETS, np.repeat([0, 1], [len(first), len(second)]), 2)
    for method in (Ratings.observed, Ratings.fleiss, Ratings.alpha):
        apart = [method(rated(rows))[0].value for rows in (first, second)]
        assert [each.value for each in method(both)] == pytest.approx(apart)


def test_an_undefined_coefficient_says_why():
    assert rated([[0, 0], [0, 0]]).cohen()[0] == (None, 2, None, ONE_LABEL)
    assert rated([[0, MISSING], [MISSING, 1]]).alpha()[0] == (None, 0, None, NO_ITEMS)


def test_intervals_hold_the_true_value_about_19_times_in_20():
    """A label is the truth with a chance of 0.8, and else drawn anew, so every coefficient is 0.64."""
    random, trials, items = np.random.default_rng(0), 600, 150
    truth, noise = (random.choice(3, (trials * items, n), p=[0.6, 0.3, 0.1]) for n in (1, 3))
    labels, groups = np.where(random.random(noise.shape) < 0.8, truth, noise), np.arange(trials).repeat(items)
    three, two = Ratings(labels, SETS, groups, trials), Ratings(labels[:, :2], SETS, groups, trials)
    for estimates in (three.fleiss(), three.alpha(), two.cohen()):
        assert 0.92 < np.mean([each.interval[0] < 0.64 < each.interval[1] for each in estimates]) < 0.975
