import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from annotator.choice import Choice
from annotator.errors import FileError
from annotator.project import tables
from annotator.project.annotators import enrol, find_annotator, list_annotators
from annotator.project.backups import folder, list_backups
from annotator.project.census import Census
from annotator.project.checking import check
from annotator.project.documents import list_documents, load_text
from annotator.project.exporting import export
from annotator.project.file import FORMAT, Project
from annotator.project.runs import suggestions_in
from annotator.project.scope import Scope
from annotator.project.suggesting import suggest
from annotator.project.undoing import redo
from tests.mishaps import claimant
from tests.samples import MONEY_BANK, RIVER_BANK


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_the_migrations_make_the_tables_that_the_code_uses(project):
    with project.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []
    assert execute(project.path, "PRAGMA user_version") == [(FORMAT,)]


RELEASED = Path(__file__).parent / "released"


def rows_of(path):
    """Every table's rows, each as a mapping."""
    names = execute(path, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'alembic_version'")
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        return {name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for (name,) in names}


@pytest.mark.parametrize("released", sorted(RELEASED.glob("*.senses")), ids=lambda path: path.stem)
@pytest.mark.parametrize("writable", [True, False])
def test_a_file_of_each_released_format_opens_whole(tmp_path, lexicon, monkeypatch, released, writable):
    path, before = shutil.copy(released, tmp_path / released.name), rows_of(released)
    monkeypatch.setattr(Project, "is_writable", writable)
    is_old = execute(path, "PRAGMA user_version") != [(FORMAT,)]
    with Project(path, lexicon, read_only=not (writable or is_old)) as project:
        after = rows_of(path)
        for table, rows in before.items():
            assert [{column: row[column] for column in rows[0]} for row in after[table]] == rows
        with project.reading() as db:
            assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []
        for file in export(project, tmp_path / released.stem).files[:2]:
            assert file.read_bytes() == (RELEASED / file.name).read_bytes()
        tester = find_annotator(project, "tester")
        if writable:
            assert not list(suggest(project, Choice("ppr")))
            assert redo(project, tester).changes[0].decision.senses == (RIVER_BANK,)
        else:
            with pytest.raises(FileError, match="read-only"):
                redo(project, tester)
    assert not check(path).problems
    assert [rows_of(backup.file) for backup in list_backups()] == [before] * (writable and is_old)
    assert writable or path.read_bytes() == released.read_bytes()


def test_every_earlier_format_has_a_fixture():
    assert {f"format-{n}" for n in range(1, FORMAT + 1)} <= {path.stem for path in RELEASED.glob("*.senses")}


def test_the_targets_of_format_1_get_their_offsets(tmp_path, lexicon):
    with Project(shutil.copy(RELEASED / "format-1.senses", tmp_path / "old.senses"), lexicon) as project:
        census = Census(project, find_annotator(project, "tester"))
        census.follow(list_documents(project), Scope())
        start, stop = census.finish().spans[census.targets([("look_up", "VERB")])[0]]
        assert load_text(project, 3)[start:stop] == "looked the word up"


def test_an_older_file_that_is_only_read_is_neither_changed_nor_backed_up(tmp_path, lexicon):
    path = shutil.copy(RELEASED / "format-2.senses", tmp_path / "old.senses")
    with Project(path, lexicon, read_only=True) as project:
        assert len(list_documents(project)) == 4
    assert path.read_bytes() == (RELEASED / "format-2.senses").read_bytes() and not list_backups()


def test_an_older_file_is_not_upgraded_without_its_backup(tmp_path, lexicon):
    path = shutil.copy(RELEASED / "format-2.senses", tmp_path / "old.senses")
    folder().write_text("in the way")
    with pytest.raises(FileError, match="could not be backed up"):
        Project(path, lexicon)
    assert path.read_bytes() == (RELEASED / "format-2.senses").read_bytes()


def test_a_second_process_is_refused_until_the_first_is_killed(small, ann):
    with claimant(small.path) as first:
        assert first.stdout.readline()
        with pytest.raises(FileError, match="in use by another Sense Annotator"):
            Project.open_or_create(small.path, small.lexicon)
        with Project(small.path, small.lexicon) as reader:
            assert list_annotators(reader) == [ann]
        first.kill()
    Project.open_or_create(small.path, small.lexicon).close()
    assert not list(small.path.parent.glob(".*"))


def test_a_file_that_another_program_has_locked_is_said_to_be_in_use(small):
    with small.reading() as db:
        db.exec_driver_sql("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(small.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(FileError, match="in use by another program"):
            enrol(small, "Bo")
    assert enrol(small, "Bo")


def test_nothing_is_written_to_a_file_that_another_has_replaced(small, tmp_path):
    shutil.copy(small.path, tmp_path / "synced").replace(small.path)
    with pytest.raises(FileError, match="replaced"):
        enrol(small, "Bo")


def test_an_outside_system_gives_up_a_name_that_is_now_built_in(tmp_path, lexicon):
    path = shutil.copy(RELEASED / "format-1.senses", tmp_path / "old.senses")
    execute(path, "UPDATE run SET label = 'Combined' WHERE system IS NULL")
    with Project(path, lexicon) as project:
        assert list(suggest(project, Choice("combined")))
        assert suggestions_in(project, 1)["outside Combined"].answer(1) == (MONEY_BANK,)


def test_a_copy_of_the_one_file_is_whole_while_it_is_open(small, ann, tmp_path):
    with Project(shutil.copy(small.path, tmp_path / "a copy #1?.senses"), small.lexicon) as copy:
        assert list_annotators(copy) == [ann]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        (f"PRAGMA user_version = {FORMAT + 1}", "newer"),
        ("PRAGMA application_id = 0", "not a Sense Annotator project"),
        ("UPDATE project SET inventory_version = '3.1'", "cannot be mixed"),
    ],
)
def test_what_cannot_be_opened_is_left_as_it_is(project, statement, cause):
    execute(project.path, statement)
    before = project.path.read_bytes()
    with pytest.raises(FileError, match=rf"work\.senses: .*{cause}"):
        Project.open_or_create(project.path, project.lexicon)
    assert project.path.read_bytes() == before


def test_another_file_is_never_replaced(write, lexicon):
    path = write("notes.senses", "Some notes of mine. " * 50)
    with pytest.raises(FileError, match="not a Sense Annotator project"):
        Project.open_or_create(path, lexicon)
    with pytest.raises(FileError, match="already exists"):
        Project.create(path, lexicon)
    assert path.read_text().startswith("Some notes")


def test_case_and_spacing_do_not_make_another_annotator(project):
    assert enrol(project, " Ann  Lee") == enrol(project, "ann lee")
