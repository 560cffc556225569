import shutil
import sqlite3
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from annotator.errors import AnnotatorError, Cancelled, DamagedError, FileError
from annotator.project import backups, database
from annotator.project.annotators import enrol, list_annotators
from annotator.project.backups import Backup, back_up, list_backups, restore, worth_keeping
from annotator.project.checking import check
from annotator.project.file import Project
from tests.mishaps import claimant, spoil


def names_in(path, lexicon):
    with Project(path, lexicon, read_only=True) as project:
        return [who.name for who in list_annotators(project)]


def test_only_a_change_is_backed_up_and_old_backups_go(small):
    back_up(small)
    back_up(small)
    assert len(list_backups()) == 1
    for name in "ABCDEF":
        enrol(small, name)
        back_up(small)
    assert [names_in(backup.file, small.lexicon)[-1] for backup in list_backups()[:4]] == list("FEDC")
    assert len(list_backups()) <= 5  # midnight may have passed


def test_others_commit_during_a_backup_which_has_their_work(small, monkeypatch):
    def commit(what, share):
        if what == "Copying" and share < 0.5:
            names.append(f"person {len(names)}")
            other = threading.Thread(target=enrol, args=(small, names[-1]))
            other.start()
            other.join()

    names = []
    monkeypatch.setattr(database, "_PAGES", 4)
    back_up(small, commit)
    assert len(names) > 3 and names_in(list_backups()[0].file, small.lexicon) == names


def test_closing_stops_a_backup_which_leaves_nothing(small, monkeypatch):
    monkeypatch.setattr(database, "_PAGES", 4)
    with pytest.raises(Cancelled):
        back_up(small, lambda what, share: small.close())
    assert [file.name for file in backups.folder().glob("*/*")] == ["project.txt"]


def test_copies_of_a_damaged_file_displace_no_backup(small, ann):
    back_up(small)
    good = list_backups()
    with small.reading() as db:
        page = db.exec_driver_sql("SELECT rootpage FROM sqlite_master WHERE name = 'target'").scalar()
    spoil(small.path, (page - 1) * 4096, 100)
    for name in "ABCDEF":
        with Project(small.path, small.lexicon) as again, pytest.raises(DamagedError, match=r"work\.senses"):
            enrol(again, name)
            back_up(again)
    assert list_backups() == good


def test_a_backup_does_not_take_the_last_of_the_disk(small, monkeypatch):
    monkeypatch.setattr(backups, "_SPARE", shutil.disk_usage(small.path).total)
    with pytest.raises(FileError, match=r"no backup could be made.*nearly full"):
        back_up(small)


@pytest.mark.parametrize(("size", "count"), [(1, 12), (backups.BUDGET // 3, 3), (backups.BUDGET * 2, 2)])
def test_months_of_backups_thin_out_within_the_budget(size, count):
    start, kept = datetime(2025, 1, 6, 9).astimezone(UTC), []
    for day in range(71):
        for turn in range(6):
            time = start + timedelta(day, 600 * turn)
            kept = worth_keeping(dict.fromkeys([*kept, Backup(time, Path(), Path(), False)], size))
    ages = sorted(time - backup.time for backup in kept)
    assert count - 1 <= len(kept) <= count and ages[0] == timedelta()
    assert ages[-1] >= timedelta(21 if size == 1 else 1)


def test_restore_keeps_each_file_that_it_replaces_and_remakes_a_lost_folder(tmp_path, lexicon):
    path = tmp_path / "place" / "work.senses"
    with Project.create(path, lexicon) as project:
        enrol(project, "Ann")
        back_up(project)
        enrol(project, "Bo")
    [backup] = list_backups()
    kept = [restore(backup, path) for _ in range(2)]
    assert [names_in(file, lexicon) for file in (*kept, path)] == [["Ann", "Bo"], ["Ann"], ["Ann"]]
    shutil.rmtree(path.parent)
    assert restore(backup, path) is None and names_in(path, lexicon) == ["Ann"]


def test_the_journal_of_a_killed_process_goes_with_the_replaced_file(small, ann, tmp_path):
    back_up(small)
    enrol(small, "Bo")
    path, other = tmp_path / "killed.senses", sqlite3.connect(small.path)
    other.execute("PRAGMA cache_size = 1")
    other.execute("UPDATE annotator SET name = hex(randomblob(100000))")
    for suffix in ("", "-journal"):
        shutil.copy(f"{small.path}{suffix}", f"{path}{suffix}")
    other.close()
    kept = restore(list_backups()[0], path)
    assert [names_in(file, small.lexicon) for file in (path, kept)] == [["Ann"], ["Ann", "Bo"]]
    assert not check(kept).problems


def test_restore_changes_nothing_if_the_backup_is_damaged_or_the_project_is_in_use(small):
    back_up(small)
    [backup], before = list_backups(), small.path.read_bytes()
    with claimant(small.path) as other, pytest.raises(FileError, match="in use"):
        other.stdout.readline()
        restore(backup, small.path)
    spoil(backup.file, 8192, 20000)
    with pytest.raises(AnnotatorError, match="damaged too"):
        restore(backup, small.path)
    assert small.path.read_bytes() == before and len(list(small.path.parent.glob("*.senses*"))) == 1
