import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from annotator.errors import FileError
from annotator.project.checking import check
from annotator.project.file import ProjectFile
from tests.mishaps import spoil


@pytest.fixture
def path(tmp_path):
    copy = shutil.copy(Path(__file__).parent / "released" / "format-2.senses", tmp_path / "work.senses")
    ProjectFile(copy).close()
    return copy


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        (
            "DELETE FROM standing WHERE target_id = 1",
            "target 1: annotator 1 has decided it, but nothing stands",
        ),
        ("UPDATE standing SET decided = 0 WHERE target_id = 1", "not their last word"),
        (
            "UPDATE standing SET decision_id = (SELECT min(id) FROM decision "
            "WHERE (target_id, annotator_id) = (standing.target_id, standing.annotator_id))",
            "not their last word",
        ),
        ("UPDATE standing SET decision_id = 2 WHERE target_id = 1", "not a decision of theirs on it"),
        ("DELETE FROM annotator WHERE id = 1", "refers to a missing row of annotator"),
        ("DROP TRIGGER edit_no_delete", "the log of edits has lost its guard"),
        ("UPDATE document SET target_count = 9 WHERE id = 1", "document 1: it counts 9 targets, but has 3"),
        ("DELETE FROM content WHERE document_id = 2", "document 2: it has no text"),
        ("UPDATE content SET text = 'The' WHERE document_id = 1", "its tokens do not fit its text"),
        ("UPDATE content SET analysis = substr(analysis, 1, 40)", "the analysis cannot be unpacked"),
        ("UPDATE suggestion SET scores = 'x'", "the suggestions cannot be unpacked"),
        ("UPDATE suggestion SET document_id = 5 WHERE document_id = 1", "do not fit its targets"),
        ("UPDATE target SET stop = stop + 1 WHERE id = 2", "target 2 is not where its tokens are"),
        ("UPDATE target SET tokens = '1 99' WHERE id = 1", "target 1 is not where its tokens are"),
        ("UPDATE target SET tokens = 'x' WHERE id = 1", "values of the wrong shape"),
        ("UPDATE own_sense SET examples = '['", "own_sense"),
        ("INSERT INTO inventory_copy VALUES (x'00')", "the copy of its inventory cannot be unpacked"),
        ("DROP TABLE exposure", "exposure"),
    ],
)
def test_each_broken_rule_is_named(path, statement, problem):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)
    assert any(problem in line for line in check(path).problems)


def test_damage_to_any_page_is_found_and_nothing_is_changed(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")  # nothing reads a free page
    sound = path.read_bytes()
    for start in random.Random(0).sample(range(0, len(sound), 4096), 12):
        path.write_bytes(sound)
        spoil(path, start, 4096)
        damaged = path.read_bytes()
        assert check(path).problems and path.read_bytes() == damaged
    path.write_bytes(sound[: len(sound) // 2])
    assert check(path).problems


@pytest.mark.parametrize("content", ["", "Some notes of mine. " * 50])
def test_another_file_is_not_called_damaged(write, content):
    with pytest.raises(FileError, match="not a Sense Annotator project"):
        check(write("notes.senses", content))
