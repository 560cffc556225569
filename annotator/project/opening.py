"""Opening a project with its own inventory."""

from contextlib import nullcontext
from pathlib import Path

from annotator.lexicon import Lexicon, added_lexicons, open_lexicon, open_named
from annotator.progress import Progress, silent
from annotator.project.file import APPLICATION_ID, Database, Project, is_free


def open_project(path: Path, progress: Progress = silent) -> Project:
    with Database(path) if path.is_file() else nullcontext() as database:
        lexicon = database and _added(database)
    return Project(path, lexicon or open_lexicon(progress))


def _added(database: Database) -> Lexicon | None:
    with database.reading() as db:
        if db.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
            return None
        named = tuple(db.exec_driver_sql("SELECT inventory, inventory_version FROM project").one())
    return next((each for each in added_lexicons() if (each.name, each.version) == named), None)


def open_or_create(path: Path, lexicon: str | None, progress: Progress = silent) -> Project:
    """`lexicon` names the inventory of a new project. One that exists must already have it."""
    if lexicon is None and not is_free(path):
        return open_project(path, progress)
    return Project.open_or_create(path, open_named(lexicon, progress))
