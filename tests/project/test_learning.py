"""`combined` in a project: what it stores, what it learns, and what it is credited with."""

import shutil
from collections import deque

import pytest

from annotator.choice import Choice
from annotator.formats.keys import read_keys
from annotator.paths import home
from annotator.project.annotators import enrol
from annotator.project.decisions import NO_SENSE, Change, Decision, Method, record
from annotator.project.exporting import export
from annotator.project.importing import import_files
from annotator.project.loaded import Systems
from annotator.project.pool import Pool
from annotator.project.runs import suggestions_in
from annotator.project.suggesting import suggest
from annotator.project.undoing import undo
from annotator.project.worksheet import Worksheet
from annotator.report.data import ALL, By, Report, Slice
from annotator.systems.learning import Order
from tests.samples import BANKS, GAMBLING_BANK, MONEY_BANK, stored

COMBINED = Choice("combined")


@pytest.fixture(scope="module")
def systems(lexicon):
    return Systems(lexicon)


@pytest.fixture
def ann(project, write, systems):
    import_files(project, [write("banks.txt", BANKS), write("other.txt", "The dog barked at the bank.")])
    deque(suggest(project, COMBINED, systems=systems), 0)
    return enrol(project, "Ann")


@pytest.fixture
def banks(project, ann):
    first = stored(project)[0]
    return [id for id, t in zip(first.target_ids, first.document.targets, strict=True) if t.lemma == "bank"]


@pytest.fixture
def advise(project, systems):
    def advise():
        pool = Pool(project, COMBINED)
        deque(pool.gather(systems), 0)
        return pool.advice()

    return advise


def label(project, who, targets, method=Method.CORRECTED):
    record(project, who, [Change(1, id, who.id, Decision((GAMBLING_BANK,), method)) for id in targets])


def test_a_project_stores_what_tag_gives_and_what_each_part_said(project, ann, lexicon):
    documents = stored(project)
    tagged = COMBINED.load(lexicon).suggest([each.document for each in documents])
    for each, scores in zip(documents, tagged, strict=True):
        found = suggestions_in(project, each.id)
        assert found.keys() == {"combined", "encoder", "ppr", "wsd-tm"}
        assert found["combined"].probabilities == pytest.approx(scores.probabilities, abs=1e-6)


def test_a_decision_moves_its_word_alone_and_undo_takes_it_back(project, ann, banks, advise):
    advice, targets = advise(), [id for each in stored(project) for id in each.target_ids]
    before = {id: advice.of(id) for id in targets}
    label(project, ann, banks[:1])
    assert advice.catch_up()
    for id in targets:
        if GAMBLING_BANK in before[id] and id != banks[0]:
            assert advice.of(id)[GAMBLING_BANK] > before[id][GAMBLING_BANK]
        elif id != banks[0]:
            assert advice.of(id) == before[id]
    assert advise().of(banks[1]) == advice.of(banks[1])
    undo(project, ann)
    advice.catch_up()
    assert {id: advice.of(id) for id in targets} == before


@pytest.mark.parametrize(
    ("decision", "teaches"),
    [
        (Decision((GAMBLING_BANK,), Method.IMPORTED), True),
        (Decision((GAMBLING_BANK,), Method.BLIND), True),
        (Decision((GAMBLING_BANK,), Method.BULK), False),
        (Decision((), Method.CORRECTED, NO_SENSE), False),
    ],
)
def test_which_decisions_teach(project, ann, banks, advise, decision, teaches):
    before = advise().of(banks[1])
    record(project, ann, [Change(1, banks[0], ann.id, decision)])
    assert (advise().of(banks[1]) != before) == teaches


@pytest.mark.parametrize("damage", [shutil.rmtree, lambda f: [p.write_bytes(b"x") for p in f.iterdir()]])
def test_lost_vectors_are_made_again(project, ann, banks, advise, damage):
    label(project, ann, banks[:2])
    before = advise().of(banks[2])
    damage(home() / "vectors" / str(project.uuid))
    assert advise().of(banks[2]) == before


def f1s(project):
    [group] = Report(project).groups(Slice(ALL, False), By.OVERALL)
    return {name: agreement.score.f1 for name, agreement in group.systems.items()}


def decide(project, who, advice, id, key):
    sheet = Worksheet(project, who, 1)
    sheet.advice = advice
    record(
        project,
        who,
        [Change(1, id, who.id, sheet.case(sheet.places[id], "combined").judge([key], None, True))],
    )
    advice.catch_up()


def test_the_report_never_credits_a_label_that_was_already_seen(project, ann, banks, advise, systems):
    advice, said = advise(), []
    for id in banks:
        said.append(advice.answer(id) == (GAMBLING_BANK,))
        decide(project, ann, advice, id, GAMBLING_BANK)
    assert not said[0] and said[-1]
    scores = f1s(project)
    assert (scores["combined"], scores["combined+learning"]) == (0, pytest.approx(sum(said) / len(said)))

    assert advice.answer(banks[0]) == (GAMBLING_BANK,)  # it knows better now, and gets nothing for that
    decide(project, ann, advice, banks[0], MONEY_BANK)
    decide(project, ann, advice, banks[0], GAMBLING_BANK)
    for id in banks:
        decide(project, enrol(project, "Bo"), advice, id, GAMBLING_BANK)
    deque(suggest(project, Choice("combined", seed=1), systems=systems), 0)
    again = f1s(project)
    assert {name: again[name] for name in scores} == scores and again["combined,seed=1"] == 0


def test_imported_labels_teach_the_export_of_the_rest_and_earn_nothing(project, ann, banks, tmp_path):
    label(project, ann, banks[:-1], Method.IMPORTED)
    assert f1s(project)["combined"] == 0 and "combined+learning" not in f1s(project)
    export(project, tmp_path / "out", system="combined")
    keys = [keys[0] for keys in read_keys(tmp_path / "out.combined.key.txt").values() if "bank%" in keys[0]]
    assert [key == GAMBLING_BANK for key in keys[: len(banks)]] == [False] * (len(banks) - 1) + [True]


@pytest.mark.parametrize("order", [Order.DOUBT, Order.DISAGREEMENT, Order.USEFULNESS])
def test_a_queue_holds_each_open_choice_once(project, ann, banks, advise, order):
    label(project, ann, banks[:1])
    label(project, enrol(project, "Bo"), banks[1:2])
    advice, met = advise(), []
    while spot := advice.next_in(order, ann.id, met):
        met.append(spot.target_id)
    open_choices = {id for each in stored(project) for id in each.target_ids if len(advice.of(id)) > 1}
    assert sorted(met) == sorted(open_choices - {banks[0]})
    if order == Order.DOUBT:
        assert met == sorted(met, key=advice.confidence)
    if order == Order.DISAGREEMENT:
        said = [
            [suggestions_in(project, d)[p.label] for d in (1, 2)] for p in COMBINED.parts_for(project.lexicon)
        ]
        against = [sum(advice.answer(id) not in (s.answer(id) for s in part) for part in said) for id in met]
        assert against == sorted(against, reverse=True) and against[0] > against[-1]
