import pytest

from annotator.project.annotators import Exposure, enrol
from annotator.project.decisions import Change, Decision, Method, record
from annotator.project.documents import load_targets
from tests.samples import BANKS, GAMBLING_BANK, STORY


@pytest.fixture
def reader(user, write):
    user.new_project()
    user.drop(write("banks.txt", BANKS), write("story.txt", STORY))
    return user


def chance(user):
    return next(c.probability for c in user.senses if c.sense.key == GAMBLING_BANK)


def confidence(user):
    return user.reading.shown_suggestions.confidence(user.reading.sheet.target_ids[user.reading.place])


def test_the_panel_names_what_each_part_said(reader):
    backers = " ".join(name for candidate in reader.senses for name in candidate.backers)
    assert all(title in backers for title in ("Encoder", "PageRank", "WSD-TM"))


def test_a_decision_changes_the_next_occurrence_until_it_is_undone_also_after_a_restart(reader):
    reader.go_to("bank")
    reader.go_to("bank")
    before = chance(reader)
    reader.press("Left", "Left")
    reader.choose("gambling")
    reader.go_to("bank")
    learned = chance(reader)
    assert learned > before
    reader.restart()
    assert chance(reader) == pytest.approx(learned)
    reader.press("Ctrl+Z")
    reader.go_to("bank")
    assert chance(reader) == pytest.approx(before)


def test_least_confident_first_through_the_project_and_back(reader):
    reader.press("O")
    assert reader.workspace.orders.text() == "Least confident first"
    met = []
    for _ in range(25):
        met.append((confidence(reader), reader.reading.document_id))
        reader.press("Tab")
    assert sorted(met, key=lambda each: each[0]) == met and {id for _, id in met} == {1, 2}
    reader.press("Shift+Tab", "Shift+Tab")
    assert confidence(reader) == met[-2][0]


def test_a_queue_ends_with_every_target_decided(reader):
    reader.press("O", "O", "O", "Tab")
    assert reader.workspace.orders.text() == "Most useful to the learner"
    reader.press(*["Return"] * reader.session.target_total)
    assert sum(reader.session.decided.values()) == reader.session.target_total


def test_decided_sentences_like_this_one(reader):
    reader.press("L")
    reader.go_to("bank")
    assert "None yet" in reader.workspace.panel.alike.toPlainText()
    reader.choose("gambling")
    reader.go_to("bank")
    shown = reader.workspace.panel.alike.toPlainText()
    assert "He held the bank." in shown and "gambling house" in shown


def test_seeing_another_persons_label_there_is_recorded(reader):
    project, who = reader.session.project, reader.session.who
    bo = enrol(project, "Bo")
    record(
        project,
        bo,
        [Change(2, min(load_targets(project, 2)), bo.id, Decision((GAMBLING_BANK,), Method.BLIND))],
    )
    reader.restart()
    reader.go_to("bank")
    assert 2 not in Exposure(reader.session.project, who)
    reader.press("L")
    assert "(Bo)" in reader.workspace.panel.alike.toPlainText()
    assert Exposure(reader.session.project, who).documents["labels"] == {2}


def test_blind_work_has_no_queue_and_no_like_sentences(user, write):
    user.new_project(blind=True)
    user.drop(write("banks.txt", BANKS))
    user.press("L", "O", "1", "1", "1")
    assert (user.reading.place, user.workspace.orders.text()) == (3, "Reading order")
    assert "held" not in user.workspace.panel.alike.toPlainText()
