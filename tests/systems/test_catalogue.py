"""What every system promises."""

from dataclasses import replace

import numpy as np
import pytest

from annotator.choice import Choice
from annotator.errors import AnnotatorError, Cancelled
from annotator.systems import bags
from annotator.systems.base import Corpus, Setup
from annotator.systems.catalogue import SYSTEMS, find_system
from annotator.systems.walker import Walker

RIVER, MONEY = "bank%1:17:01::", "bank%1:14:00::"
VARIANTS = {info.name: (info, {}) for info in SYSTEMS} | {
    f"{name} as printed": (find_system(name), {"as-printed": True}) for name in ("wsd-tm", "ppr")
}


@pytest.fixture(scope="module")
def documents(write):
    return [
        write("river water flow/VERB bank", "muddy/ADJ shore slope stream canoe", id="river"),
        write("bank lend/VERB money", "loan interest_rate deposit mortgage bank", id="money"),
        write("coach train/VERB team quickly/ADV", "player score/VERB goal match", id="match"),
    ]


@pytest.fixture(scope="module", params=VARIANTS)
def variant(request):
    return VARIANTS[request.param]


@pytest.fixture(scope="module")
def load(variant, lexicon, documents):
    info, settings = variant
    labelled = [(documents[0], {"river.t3": (RIVER,)}), (documents[1], {"money.t0": (MONEY,)})]
    corpus = Corpus("two-banks", lambda progress: labelled) if info.corpus == "labelled" else None
    return lambda seed=0: info.load(Setup(lexicon, seed, info.complete(settings), corpus))


@pytest.fixture(scope="module")
def system(load):
    return load()


def as_bytes(results):
    return [[array.tobytes() for array in scores if array is not None] for scores in results]


def check_probabilities(system, lexicon, documents):
    for document, scores in zip(documents, system.suggest(documents), strict=True):
        assert [array.dtype for array in scores[:3]] == [np.int32, np.int32, np.float32]
        assert len(scores.starts) == len(document.targets) + 1
        for at, target in enumerate(document.targets):
            own, candidates = slice(*scores.starts[at : at + 2]), lexicon.candidates(target.lemma, target.pos)
            assert list(scores.senses[own]) == list(candidates)
            assert (scores.probabilities[own] >= 0).all()
            assert scores.probabilities[own].sum() == pytest.approx(float(bool(candidates)), abs=1e-5)
            assert (scores.best(at) is None) == (not candidates)


def test_every_candidate_has_a_probability(system, lexicon, documents):
    check_probabilities(system, lexicon, documents)


def test_odd_documents_alone_and_together(system, lexicon, write):
    odd = [
        write(),
        write(""),
        replace(write("river bank"), targets=[]),
        write("qwzx"),
        write("qwzx bank of/ADP qwzx/VERB"),
        write("bank"),
        write("oxygen"),
        write("bank bank bank"),
        write("river bank money " * 80),
    ]
    for documents in [], odd, *([document] for document in odd):
        check_probabilities(system, lexicon, documents)


def test_a_run_is_repeatable(system, load, documents):
    first = as_bytes(system.suggest(documents))
    assert as_bytes(system.suggest(iter(documents))) == first
    assert as_bytes(load().suggest(documents)) == first


def test_results_depend_on_neither_ids_nor_batches(variant, system, documents, monkeypatch):
    together = as_bytes(system.suggest(documents))
    monkeypatch.setattr(Walker, "read_ahead", 0)
    monkeypatch.setattr(bags, "_STEP", 3)
    assert as_bytes(system.suggest([replace(d, id="other") for d in documents])) == together
    if not variant[0].pooled:
        assert as_bytes(scores for d in documents for scores in system.suggest([d])) == together


def test_progress_stays_within_bounds_and_can_cancel(system, documents):
    def cancel(what, share):
        raise Cancelled

    reported = []
    list(system.suggest(documents, lambda what, share: reported.append(share)))
    assert 0 <= min(reported) <= max(reported) <= 1
    with pytest.raises(Cancelled):
        list(system.suggest(documents, cancel))


@pytest.mark.parametrize("name", [info.name for info in SYSTEMS if info.corpus != "labelled"])
def test_a_lexicon_needs_no_tag_counts(name, small_lexicon, write):
    check_probabilities(Choice(name).load(small_lexicon), small_lexicon, [write("wa wb alone wc wa")])


@pytest.mark.parametrize("name", ["combined", "encoder", "wsd-tm", "ppr", "lesk"])
def test_context_decides(name, lexicon, documents):
    river, money = Choice(name).load(lexicon).suggest(documents[:2])
    assert [lexicon.keys[river.best(3)[0]], lexicon.keys[money.best(0)[0]]] == [RIVER, MONEY]


@pytest.mark.parametrize("name", ["ppr-maxsense", "ppr-all-in-one"])
def test_a_pooled_word_has_the_sense_of_most_of_its_contexts(name, lexicon, documents):
    river, money = documents[:2]
    system = Choice(name).load(lexicon)
    assert lexicon.keys[next(system.suggest([river, *[money] * 4])).best(3)[0]] == MONEY
    assert lexicon.keys[next(system.suggest([money, *[river] * 8])).best(0)[0]] == RIVER


def test_first_sense_is_the_first_even_where_a_later_has_more_tags(lexicon, write, monkeypatch):
    monkeypatch.setattr(lexicon, "sense_count", np.arange(len(lexicon.sense_count)))
    [scores] = Choice("first-sense").load(lexicon).suggest([write("bank")])
    assert lexicon.keys[scores.best(0)[0]] == RIVER


@pytest.mark.parametrize(
    "changed",
    [
        Choice("wsd-tm", {"sweeps": 3}),
        Choice("wsd-tm", {"as-printed": "yes"}),
        Choice("wsd-tm", seed=1),
        Choice("ppr", {"as-printed": True}),
        Choice("random", seed=1),
    ],
    ids=lambda choice: choice.label,
)
def test_settings_and_seeds_have_effect(changed, lexicon, documents):
    usual, other = (choice.load(lexicon).suggest(documents) for choice in (Choice(changed.system), changed))
    assert as_bytes(usual) != as_bytes(other)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sweeps": "0"}, "sweeps must be a whole number from 1 to 10000"),
        ({"sweeps": "many"}, "sweeps must be a whole number"),
        ({"as-printed": "maybe"}, "as-printed must be true or false"),
        ({"damping": 1}, "wsd-tm has no setting “damping”. It has: sweeps, as-printed"),
    ],
)
def test_a_bad_setting_is_explained(settings, message):
    with pytest.raises(AnnotatorError, match=message):
        find_system("wsd-tm").complete(settings)
