"""Opening a project with its own inventory."""

from pathlib import Path

from sqlalchemy import select

from annotator.errors import AnnotatorError, FileError
from annotator.lexicon import Lexicon, open_lexicon, open_named
from annotator.lexicon.install import open_recorded
from annotator.progress import Progress, silent
from annotator.project import tables
from annotator.project.file import FORMAT, Database, Project, is_free


def open_project(path: Path, progress: Progress = silent) -> Project:
    return Project(path, lexicon_of(path, progress))


def open_or_create(path: Path, lexicon: str | None, progress: Progress = silent) -> Project:
    """`lexicon` names the inventory of a new project. One that exists must already have it."""
    if is_free(path):
        return Project.open_or_create(path, open_named(lexicon, progress))
    own = lexicon_of(path, progress)
    if lexicon is not None and (named := open_named(lexicon, progress)).digest != own.digest:
        cause = f"its inventory is {own.id}, not {named.id}. An inventory is chosen only for a new project"
        raise FileError(path, cause)
    return Project.open_or_create(path, own)


def lexicon_of(path: Path, progress: Progress = silent) -> Lexicon:
    """An inventory that the project carries is installed, if this machine lacks it."""
    return added_lexicon_of(path, progress) or open_lexicon(progress)


def added_lexicon_of(path: Path, progress: Progress = silent) -> Lexicon | None:
    """None for WordNet 3.0."""
    with Database(path) as database:
        if not 3 <= database.format() <= FORMAT:  # an older one has WordNet 3.0, and a newer one is refused
            return None
        database.identity()
        with database.reading() as db:
            name, version = db.execute(select(*tables.project.c["inventory", "inventory_version"])).one()
            copy = db.scalar(select(tables.inventory_copy))
    try:
        return open_recorded(name, version, copy, progress)
    except FileError:
        raise
    except AnnotatorError as error:
        raise FileError(path, str(error)) from error
