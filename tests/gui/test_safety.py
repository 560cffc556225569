import sqlite3
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from annotator.gui import suggester
from annotator.project import backups, importing
from annotator.project.checking import check
from tests.mishaps import another_process_claims, fill_disk, spoil
from tests.samples import LOANS, RIVERS, STORY


@pytest.fixture
def reader(user, write):
    user.folder = user.folder / "place"
    user.new_project()
    user.drop(write("story.txt", STORY))
    user.path = user.session.project.path
    return user


def click(user, text):
    next(b for b in user.dialog.buttons() if b.text().replace("&", "").startswith(text)).click()
    user.qtbot.wait(1)
    user.settle()


def assert_not_saved(user, cause):
    assert user.dialog.text().startswith("Not saved") and cause in user.dialog.text()
    assert user.said.startswith("Not saved")
    assert user.word == "bank" and not user.reading.sheet.decision(0)
    assert user.session.progress()[0] == 0 and not user.session.can_undo


def test_on_a_full_disk_a_decision_looks_unsaved_until_it_is_tried_again_with_room(reader):
    with fill_disk(reader.session.project):
        reader.press("1")
        assert_not_saved(reader, "the disk is full")
        click(reader, "Try Again")
        assert_not_saved(reader, "the disk is full")
    reader.press("Return")
    reader.until(lambda: reader.word == "raise")
    assert not reader.dialog and check(reader.path) == ([], "1 document and 1 decision")


def test_a_folder_that_is_moved_away_and_back_takes_the_decision(reader, tmp_path):
    reader.folder.rename(tmp_path / "away")
    reader.press("1")
    assert_not_saved(reader, "moved")
    reader.press("Escape")
    (tmp_path / "away").rename(reader.folder)
    reader.press("1")
    assert check(reader.path) == ([], "1 document and 1 decision")


def test_work_goes_on_in_a_copy_of_a_file_that_was_deleted(reader, tmp_path):
    reader.press("1")
    reader.path.unlink()
    reader.press("1")
    click(reader, "Continue in a Copy")
    assert isinstance(reader.dialog, QFileDialog)
    reader.type(tmp_path / "rescued")
    reader.press("Return")
    assert reader.word == "raise"
    reader.press("1")
    assert check(tmp_path / "rescued.senses") == ([], "1 document and 2 decisions")


def test_restore_goes_back_and_keeps_the_file_that_it_replaces(reader):
    reader.press("1")
    reader.window.keeping.timer.timeout.emit()
    reader.settle()
    reader.press("1", "1")
    reader.command("restore a backup")
    assert reader.dialog.backups.currentItem().text(1) == "1"
    reader.press("Return")
    assert "work-replaced.senses" in reader.read_message()
    assert reader.session.progress()[0] == 1
    assert check(reader.folder / "work-replaced.senses") == ([], "1 document and 3 decisions")


@pytest.mark.parametrize("start", [0, 100])
def test_a_project_too_damaged_to_open_offers_the_backup_made_at_closing(reader, start):
    reader.press("1", "1")
    reader.press("Ctrl+W")
    spoil(reader.path, start, 200)
    QTimer.singleShot(0, lambda: reader.drop(reader.path, wait=False))
    reader.until(lambda: reader.dialog)
    assert reader.dialog.text().startswith(f"{reader.path}: damaged")
    click(reader, "Restore")
    reader.press("Return")
    assert "Restored" in reader.read_message() and reader.session.progress()[0] == 2


def test_damage_that_a_backup_finds_is_reported(reader):
    with closing(sqlite3.connect(reader.path)) as db, db:
        db.execute("UPDATE suggestion SET scores = x'00'")
    reader.window.keeping.timer.timeout.emit()
    reader.settle()
    assert "damaged" in reader.dialog.text() and not backups.list_backups()


def test_the_window_keeps_its_claim_when_the_annotator_changes_and_not_when_it_closes(reader):
    reader.window.run("annotator")
    reader.type("Bo")
    reader.press("Return")
    assert reader.session.who.name == "Bo" and not another_process_claims(reader.path)
    reader.press("Ctrl+W")
    assert another_process_claims(reader.path)
    assert [file.name for file in reader.folder.iterdir()] == ["work.senses"]


@pytest.mark.parametrize("error", [ZeroDivisionError("in a system"), SystemExit("in a system")])
def test_a_crash_in_a_system_is_logged_and_work_goes_on(reader, monkeypatch, tmp_path, error):
    def crash(*arguments):
        monkeypatch.setattr(suggester, "suggest", suggest)
        raise error

    suggest = suggester.suggest
    monkeypatch.setattr(suggester, "suggest", crash)
    monkeypatch.setattr(reader.window._mishaps, "_earlier", (lambda *error: None, threading.__excepthook__))
    reader.press("F5")
    log = tmp_path / "home" / "errors.log"
    assert str(log) in reader.read_message() and "in crash" in log.read_text()
    reader.press("1")
    assert reader.word == "raise"


def test_a_view_that_crashes_whenever_it_paints_does_not_trap_the_user(reader, monkeypatch, tmp_path):
    class Broken(QWidget):
        def paintEvent(self, event):
            painter = QPainter(self)
            raise ZeroDivisionError(painter.isActive())

    view = Broken(reader.window)
    view.show()
    monkeypatch.setattr(reader.window._mishaps, "_earlier", (lambda *error: None, threading.__excepthook__))
    boxes = 0
    for _ in range(5):
        view.update()
        reader.qtbot.wait(20)
        if reader.dialog:
            boxes += "errors.log" in reader.read_message()
    reader.press("1")
    view.hide()
    assert boxes == 2 and reader.session.progress()[0] == 1
    assert (tmp_path / "home" / "errors.log").read_text().count("Traceback") == 1


def test_closing_during_an_import_leaves_a_sound_file_and_no_error(user, write, monkeypatch):
    reached, go = threading.Event(), threading.Event()

    def held(project):
        reached.set()
        go.wait()

    user.new_project()
    path, give_way = user.session.project.path, importing.Project.give_way
    files = write("loans.txt", LOANS), write("rivers.txt", RIVERS)
    with monkeypatch.context() as patch:
        patch.setattr(importing.Project, "give_way", lambda project: held(project) or give_way(project))
        user.drop(*files, wait=False)
        user.until(reached.is_set)
        threading.Timer(0.05, go.set).start()
        user.press("Ctrl+W")
    QApplication.processEvents()
    assert not user.dialog and not check(path).problems
    user.drop(path, *files)
    assert len(user.session.documents) == 2
