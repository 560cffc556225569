import threading

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from annotator.gui import suggester
from annotator.project.runs import list_runs
from tests.samples import GOLD, RIVER_BANK, STORY, XML


@pytest.fixture
def reader(user, write):
    user.new_project()
    user.drop(write("story.txt", STORY))
    return user


@pytest.fixture
def held_run(monkeypatch):
    """Runs wait, open to cancelling, until this event is set."""
    go, suggest = threading.Event(), suggester.suggest

    def held(project, choice, progress, *rest):
        while not go.wait(0.005):
            progress("Suggesting", 0)
        yield from suggest(project, choice, progress, *rest)

    monkeypatch.setattr(suggester, "suggest", held)
    return go


def test_files_dropped_on_the_start_page_ask_for_a_name_and_make_a_project(user, write):
    user.drop(write("story.txt", STORY))
    user.press("Return")
    assert "name" in user.dialog.problem.text()
    user.type("Bo")
    user.press("Return")
    assert (user.session.who.name, user.session.project.path.name, user.word) == (
        "Bo",
        "story.senses",
        "bank",
    )


def test_the_demo_opens_with_suggestions(user):
    user.quit()
    user.start(demo=True)
    assert len(user.session.documents) == 3
    assert user.reading.sheet.suggestions.keys() == {"combined", "encoder", "wsd-tm", "ppr", "first-sense"}


def test_the_filter_narrows_the_senses_and_a_digit_chooses(reader):
    reader.press("/")
    reader.type("sloping")
    assert [candidate.sense.key for candidate in reader.senses] == [RIVER_BANK]
    reader.press("1")
    assert reader.reading.sheet.decision(0).senses == (RIVER_BANK,)
    assert reader.word == "raise" and reader.workspace.read_view.hasFocus()


def test_redo_and_clearing(reader):
    reader.press("2", "Ctrl+Z", "Ctrl+Y")
    assert reader.reading.sheet.decision(0)
    reader.press("Del")
    assert not reader.reading.sheet.decision(0) and reader.session.decided == {1: 0}


def test_the_list_does_not_reorder_when_suggestions_arrive(user, write, held_run):
    user.new_project()
    user.drop(write("story.txt", STORY), wait=False)
    user.until(lambda: user.word)
    before = [candidate.sense.key for candidate in user.senses]
    held_run.set()
    user.settle()
    assert [candidate.sense.key for candidate in user.senses] == before
    assert all(candidate.probability is not None for candidate in user.senses)


def test_keys_work_during_a_run_which_can_be_cancelled(user, write, held_run):
    user.new_project()
    user.drop(write("story.txt", STORY), wait=False)
    user.until(lambda: user.word and len(user.window.tasks.running) == 1)
    user.press("1", wait=False)
    assert user.workspace.suggester.is_running and user.reading.sheet.decision(0).method == "blind"
    user.press("Ctrl+.")
    assert not user.reading.sheet.suggestions
    held_run.set()
    user.press("F5")
    assert user.reading.sheet.suggestions


def test_labelling_blind_shows_nothing_of_the_systems(user, write):
    user.new_project(blind=True)
    user.drop(write("story.txt", STORY))
    user.press("Right", "Left", "Return")
    assert user.reading.sheet.suggestions and user.word == "bank"
    assert [candidate.sense.number for candidate in user.senses] == list(range(1, 11))
    assert not any(candidate.probability or candidate.backers for candidate in user.senses)
    user.press("2")
    assert user.reading.sheet.decision(0).method == "blind"


def test_a_baseline_is_one_step_away_and_is_remembered(reader):
    menu = reader.workspace.chooser.menu()
    menu.aboutToShow.emit()
    [baselines] = [action.menu() for action in menu.actions() if action.menu()]
    next(action for action in baselines.actions() if action.text() == "Lesk").trigger()
    reader.settle()
    assert "lesk" in [run.label for run in list_runs(reader.session.project)]
    reader.restart()
    assert reader.workspace.chooser.text() == "Suggestions: Lesk"


def test_gold_keys_beside_their_xml_are_offered(user, write):
    user.new_project()
    write("small.gold.key.txt", GOLD)
    user.drop(write("small.data.xml", XML))
    user.press("Return")
    assert "Loaded 5 labels of gold" in user.read_message()
    assert any("gold" in candidate.backers for candidate in user.senses)


def test_a_bad_file_is_named_in_plain_text(reader, write):
    reader.drop(write("a &amp; b.xml", "<corpus>"))
    assert reader.dialog.textFormat() == Qt.TextFormat.PlainText
    assert "a &amp; b.xml: not well-formed" in reader.read_message()
    assert len(reader.session.documents) == 1


def test_an_export_asks_before_it_replaces_and_enter_declines(reader, write):
    kept = write("work.gold.key.txt", "mine")
    reader.press("1", "Ctrl+E", "Return")
    assert "already exists" in reader.read_message()
    assert kept.read_text() == "mine"


def test_a_click_finds_its_word_after_emoji(user, write):
    user.new_project()
    user.drop(write("story.txt", "\U0001f600" * 6 + " The dog\r\nbarked."))
    view = user.workspace.read_view
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.word_rects(1)[0].center().toPoint())
    assert user.word == "bark"


def test_deciding_goes_on_into_the_next_document_and_undo_comes_back(user, write):
    user.new_project()
    user.drop(write("a.txt", "The dog."), write("b.txt", "The cat."))
    user.press("Return")
    assert user.word == "cat"
    user.press("Ctrl+Z")
    assert user.word == "dog"
    user.press("Return", "Return")
    assert "Nothing is left" in user.window.status.message.text()


def test_a_newcomer_to_a_blind_project_starts_blind(user, write):
    user.new_project(blind=True)
    user.drop(write("story.txt", STORY))
    user.window.run("annotator")
    user.type("Bo")
    user.press("Return", "1")
    assert (user.session.who.name, user.reading.sheet.decision(0).method) == ("Bo", "blind")


def test_a_double_click_decides_one_word(reader):
    viewport = reader.workspace.panel.senses.viewport()
    where = viewport.mapTo(reader.window, QPoint(80, 20))
    QTest.mouseDClick(reader.window.windowHandle(), Qt.MouseButton.LeftButton, pos=where)
    assert reader.session.decided == {1: 1}
