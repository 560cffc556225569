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
from annotator.project.census import Census
from annotator.project.documents import list_documents, load_text
from annotator.project.exporting import export
from annotator.project.file import FORMAT, Project
from annotator.project.runs import covered, list_runs, suggestions_in
from annotator.project.scope import Scope
from annotator.project.suggesting import suggest
from annotator.project.undoing import redo
from tests.samples import MONEY_BANK, RIVER_BANK


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_the_migrations_make_the_tables_that_the_code_uses(project):
    with project.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []
    assert execute(project.path, "PRAGMA user_version") == [(FORMAT,)]


RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("writable", [True, False])
def test_a_file_of_format_1_opens_whole(tmp_path, lexicon, monkeypatch, writable):
    path = shutil.copy(RELEASED / "format-1.senses", tmp_path / "format-1.senses")
    log = execute(path, "SELECT * FROM decision")
    monkeypatch.setattr(Project, "is_writable", writable)
    with Project(path, lexicon) as project:
        with project.reading() as db:
            assert compare_metadata(MigrationContext.configure(db), tables.metadata) == []
        for file in export(project, tmp_path / "format-1").files[:2]:
            assert file.read_bytes() == (RELEASED / file.name).read_bytes()
        assert [(run.label, covered(project, run)) for run in list_runs(project)][1:] == [
            ("wsd-tm", {1, 2, 3}),
            ("ppr", {1, 2, 3}),
        ]
        tester = find_annotator(project, "tester")
        census = Census(project, tester)
        census.follow(list_documents(project), Scope())
        start, stop = census.finish().spans[census.targets([("look_up", "VERB")])[0]]
        assert load_text(project, 3)[start:stop] == "looked the word up"
        if writable:
            assert not list(suggest(project, Choice("ppr")))
            assert redo(project, tester).changes[0].decision.senses == (RIVER_BANK,)
        else:
            with pytest.raises(FileError, match="read-only"):
                redo(project, tester)
    assert execute(path, "SELECT * FROM decision")[: len(log)] == log
    assert execute(path, "PRAGMA user_version") == [(FORMAT if writable else 1,)]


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
