import pytest
from sqlalchemy import delete, func, select, update
from sqlalchemy.exc import IntegrityError

from annotator.choice import Choice
from annotator.project import tables
from annotator.project.annotators import enrol
from annotator.project.decisions import NO_SENSE, WITHDRAWAL, Change, Decision, decided_counts, record
from annotator.project.file import Project
from annotator.project.gold import DISPUTED, UNDECIDED, verdict
from annotator.project.suggesting import suggest
from annotator.project.undoing import can_undo_and_redo, redo, undo
from annotator.project.worksheet import Worksheet
from tests.samples import MONEY_BANK, RIVER_BANK

MONEY, RIVER = Decision((MONEY_BANK,), "blind"), Decision((RIVER_BANK,), "accepted")


def decide(project, who, decision, actor=None):
    record(project, actor or who, [Change(1, 1, who.id, decision)])


def standing(project, who):
    return Worksheet(project, who, 1).decision(0)


def test_undo_and_redo_append_and_survive_reopening(small, ann):
    for decision in (MONEY, RIVER, WITHDRAWAL):
        decide(small, ann, decision)
    with Project(small.path, small.lexicon) as again:
        for step, expected in [(undo, RIVER), (undo, MONEY), (undo, None), (undo, None), (redo, MONEY)]:
            step(again, ann)
            assert standing(again, ann) == expected
        assert decided_counts(again, ann) == {1: 1}
        with again.reading() as db:
            assert db.scalar(select(func.count()).select_from(tables.decision)) == 7


def test_a_new_decision_ends_redoing(small, ann):
    decide(small, ann, MONEY)
    undo(small, ann)
    assert can_undo_and_redo(small, ann) == (False, True)
    decide(small, ann, RIVER)
    assert can_undo_and_redo(small, ann) == (True, False)


def test_undo_leaves_other_peoples_work_alone(small, ann):
    bo = enrol(small, "Bo")
    decide(small, bo, MONEY, actor=ann)
    decide(small, bo, RIVER)
    undo(small, ann)
    assert standing(small, bo) == RIVER


@pytest.mark.parametrize("statement", [delete(tables.decision), update(tables.decision).values(note="x")])
def test_the_log_cannot_be_rewritten(small, ann, statement):
    decide(small, ann, MONEY)
    with pytest.raises(IntegrityError), small.writing() as db:
        db.execute(statement)
    assert standing(small, ann) == MONEY


def test_a_decision_is_blind_only_until_suggestions_are_shown(small, ann):
    list(suggest(small, Choice("first-sense")))
    sheet = Worksheet(small, ann, 1)
    hidden = sheet.case(0, "first-sense").judge([RIVER_BANK], None, shown=False)
    assert (hidden.method, hidden.suggested, hidden.shown) == ("blind", RIVER_BANK, False)
    sheet.expose()
    sheet = Worksheet(small, ann, 1)
    assert sheet.case(0, "first-sense").judge([RIVER_BANK], None, shown=True).method == "accepted"
    assert sheet.case(0, "first-sense").judge([MONEY_BANK], None, shown=True).method == "corrected"
    assert sheet.case(0, "first-sense").judge([RIVER_BANK], None, shown=False).method == "chosen"
    assert (
        Worksheet(small, ann, 2).case(1, "first-sense").judge([RIVER_BANK], None, shown=False).method
        == "blind"
    )


def test_gold_is_what_everyone_who_labelled_agrees_on():
    both = Decision((MONEY_BANK, RIVER_BANK), "blind")
    assert verdict([]).reason == UNDECIDED
    assert verdict([MONEY, MONEY._replace(method="corrected")]) == ((MONEY_BANK,), "", "assisted", None)
    assert verdict([both, both._replace(senses=both.senses[::-1])]).senses == both.senses
    assert verdict([MONEY, both]) == ((), DISPUTED, "blind", None)
    assert verdict([Decision((), "blind", NO_SENSE)]) == ((), NO_SENSE, "blind", None)
