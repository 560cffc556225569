"""Decisions beyond one sense, edits of targets, and bulk acceptance."""

import pytest

from annotator.formats.keys import read_keys
from annotator.project.annotators import enrol
from annotator.project.decisions import Change, Decision, Method, record
from tests.samples import MONEY_BANK


def decision(user, place=0):
    return user.reading.sheet.decision(place)


def test_several_senses(bench):
    first, second = (candidate.sense.key for candidate in bench.senses[:2])
    bench.press(*["Up"] * 9, "Space", "Down", "Space")
    assert decision(bench).senses == (first, second) and bench.word == "bank"
    bench.press("Space", "Space", "Return")
    assert decision(bench).senses == (first, second) and bench.word == "raise"


def test_flags_and_a_note_reach_the_list_of_what_was_left_out(bench, tmp_path):
    bench.press("0", "N", "D", "U", "M")
    bench.fill("Ask <i>Bo</i>")
    assert bench.workspace.panel.note.text() == "Note: Ask <i>Bo</i>"
    assert [decision(bench, at).flag for at in range(5)] == [
        "no sense fits",
        "name",
        "defective text",
        "unsure",
        "unsure",
    ]
    bench.press("1")
    assert (decision(bench, 4).flag, decision(bench, 4).note) == (None, "Ask <i>Bo</i>")
    bench.press("Ctrl+E", "Return")
    assert "1 name, 1 defective text, 1 unsure" in bench.read_message()


def test_a_sense_of_another_part_of_speech_is_one_key_away_and_one_undo(bench):
    before, id = bench.targets, bench.reading.sheet.document.targets[0].id
    bench.press("P")
    key = bench.senses[1].sense.key
    bench.press("2")
    assert (bench.targets[0], decision(bench).senses, "%2:" in key) == ("bank VERB", (key,), True)
    assert bench.reading.sheet.document.targets[0].id == id
    bench.press("Ctrl+Z")
    assert bench.targets == before and not decision(bench) and bench.senses[0].probability


def test_a_new_lemma_gets_suggestions_and_says_what_it_withdrew(bench):
    bench.press("Return", "Left", "E")
    bench.fill(None, "Shore")
    assert bench.word == "shore" and "withdrew 1 decision" in bench.said and not decision(bench)
    assert sum(candidate.probability for candidate in bench.senses) == pytest.approx(1)
    assert all(
        found.answer(bench.reading.sheet.target_ids[0])[0].startswith("shore%")
        for found in bench.reading.sheet.stored.values()
    )
    bench.restart()
    bench.press("Ctrl+Z")
    assert bench.word == "bank" and decision(bench)


def test_an_edit_asks_before_it_withdraws_another_persons_decision(bench):
    project = bench.session.project
    bo = enrol(project, "Bo")
    record(project, bo, [Change(1, 1, bo.id, Decision((MONEY_BANK,), Method.BLIND))])
    bench.restart()
    bench.press("X")
    assert "1 decision by Bo" in bench.read_message() and bench.targets[0] == "bank NOUN"
    bench.press("X", "Alt+W")
    assert bench.targets[0] == "raise VERB"
    bench.press("Ctrl+Z")
    assert bench.reading.sheet.decisions(0)[bo.id].senses == (MONEY_BANK,)


def test_split_and_join_give_the_same_target_back(bench):
    bench.go_to("blood bank")
    before = bench.reading.sheet.document.targets
    total = bench.session.target_total
    bench.press("S")
    assert bench.word == "blood" and bench.session.target_total == total + 1 and bench.senses[0].probability
    bench.press("J")
    assert bench.word == "blood bank" and bench.reading.sheet.document.targets[:] == before[:]


def test_joining_words_that_are_apart_and_adding_a_target(user, write, tmp_path):
    user.new_project()
    user.drop(write("a.txt", "She gave the whole difficult and costly plan up."))
    user.press("E", *["Right"] * 7, "Space", "Return")
    assert user.reading.sheet.document.targets[0][1:] == ((1, 8), "give_up", "VERB")
    user.press("Return", "X", "T", "Right", "Right", "Space", "Return")
    assert user.targets[:3] == ["give_up VERB", "whole ADJ", "difficult ADJ"]
    user.press("Ctrl+E", "Return")
    user.read_message()
    assert [keys[0][:8] for keys in read_keys(tmp_path / "work.gold.key.txt").values()] == ["give_up%"]


def test_a_line_on_no_target_can_be_made_one(bench):
    bench.look_up("under")
    assert not bench.senses
    bench.press("E", "Return")
    assert bench.word == "under" and bench.senses


def test_accepting_a_sentence_then_listing_withdrawing_and_leaving_out_bulk(bench, tmp_path):
    bench.press("Return", "A")
    assert [decision(bench, at).method for at in range(3)] == ["accepted", "bulk", "bulk"]
    assert bench.word == "large"
    bench.press("Ctrl+E", "Alt+U", "Return")
    assert "1 labelled target" in (message := bench.read_message()) and "2 decided in bulk" in message
    bench.command("list bulk")
    assert len(bench.lines) == 2
    bench.press("Return")
    assert bench.decisions[0].method != Method.BULK
    bench.command("list bulk")
    bench.press("Ctrl+A", "Del")
    assert bench.session.decided == {1: 2}


@pytest.fixture
def drawn(user, write):
    user.new_project()
    user.drop(write("many.txt", "The bank lent the firm money for oxygen.\n" * 30))
    user.press("Ctrl+B")
    user.fill(None, 0, 10)
    return user


def test_a_spot_check_states_precision_and_counts_no_sense_against_the_system(drawn):
    assert len(drawn.lines) == 10
    drawn.press(*["Return"] * 9, "0")
    assert (
        "9 of the 10" in drawn.dialog.text()
        and "90%, and with 95% confidence at least 60%" in drawn.dialog.text()
    )
    assert drawn.session.decided == {1: 10}
    drawn.press("Alt+A")
    drawn.command("list bulk")
    assert len(drawn.lines) == 20
    drawn.press("Ctrl+Z")
    assert drawn.session.decided == {1: 10}


def test_nothing_is_accepted_unless_the_user_confirms(drawn):
    drawn.press(*["Return"] * 11)
    assert drawn.session.decided == {1: 10} and not drawn.dialog
    drawn.look_up("money")
    drawn.press("Ctrl+Shift+B", "Alt+A")
    assert drawn.session.decided == {1: 30}


def test_going_blind_ends_a_spot_check(drawn):
    drawn.command("none: label blind")
    assert not drawn.lines and not drawn.workspace.bulk.check


def test_one_sense_words_are_left_out_unless_asked_for(drawn):
    drawn.press("Ctrl+B", "Down", "Tab")
    drawn.type(0)
    without = drawn.dialog.count.text()
    drawn.press("Alt+O")
    assert (without[:3], drawn.dialog.count.text()[:3]) == ("120", "150")
    drawn.press("Escape")
