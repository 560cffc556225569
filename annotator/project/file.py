"""Opening and creating a project file."""

import os
import uuid
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from sqlalchemy import insert, select

from annotator.corpus import OwnSense
from annotator.errors import FileError
from annotator.formats.files import blamed_on
from annotator.lexicon import Lexicon
from annotator.project import backups, tables
from annotator.project.claims import claimed
from annotator.project.database import APPLICATION_ID as APPLICATION_ID
from annotator.project.database import Database as Database
from annotator.project.database import drafted
from annotator.project.inventory import Inventory

FORMAT = 3


class ProjectFile(Database):
    """A project in today's format, without its lexicon.

    An older file is backed up and then upgraded. With `read_only` the file is left exactly as it is.
    """

    def __init__(self, path: Path, read_only: bool = False) -> None:
        super().__init__(path)
        self._claims = ExitStack()
        try:
            format = self.format()
            if format > FORMAT:
                raise FileError(path, "saved by a newer Sense Annotator. Upgrade this one to open it")
            self.uuid = self.identity()
            self._admit()
            if format < FORMAT:
                self._upgrade(format, in_copy=read_only or not self.is_writable)
            elif read_only:
                self.forbid_writing()
        except BaseException:
            self.close()
            raise

    def _admit(self) -> None:
        """The last chance to refuse the file, before anything in it is changed."""

    def claim(self) -> Self:
        """Keep other processes from changing documents and decisions until it is closed. Closes if one is."""
        try:
            self._claims.enter_context(claimed(self.path))
        except BaseException:
            self.close()
            raise
        return self

    def close(self) -> None:
        super().close()
        self._claims.close()

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_writable(self) -> bool:
        """Its folder must be too, for the journal."""
        return os.access(self.path, os.W_OK) and os.access(self.path.resolve().parent, os.W_OK)

    def _upgrade(self, format: int, in_copy: bool) -> None:
        """In one transaction."""
        from annotator.project.migrations import upgrade

        if in_copy:
            self.use_copy()
        else:
            backups.before_upgrade(self, format)
        with self.writing() as db:
            upgrade(db)
        if in_copy:
            self.forbid_writing()


class Project(ProjectFile):
    """An open project file. Safe to share between threads."""

    def __init__(self, path: Path, lexicon: Lexicon, read_only: bool = False) -> None:
        self.lexicon = lexicon
        super().__init__(path, read_only)
        try:
            self.read_inventory()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, lexicon: Lexicon) -> Self:
        """The file appears whole or not at all, and never replaces another."""
        from annotator.project.migrations import upgrade  # Alembic is slow to import

        with claimed(path):
            if not is_free(path):
                raise FileError(path, "already exists. Open it, or choose another name")
            with drafted(path) as draft, Database(draft, shown_as=path) as database, database.writing() as db:
                db.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                upgrade(db)
                db.execute(insert(tables.project).values((uuid.uuid4(), lexicon.name, lexicon.version)))
                if lexicon.copy is not None:
                    db.execute(insert(tables.inventory_copy).values(content=lexicon.copy.tobytes()))
        return cls(path, lexicon)

    @classmethod
    def open_or_create(cls, path: Path, lexicon: Lexicon) -> Self:
        """To add to it, so it is claimed."""
        return (cls.create(path, lexicon) if is_free(path) else cls(path, lexicon)).claim()

    def read_inventory(self) -> None:
        """To be called when own senses have changed."""
        with self.reading() as db:
            rows = db.execute(select(*tables.own_sense.c[OwnSense._fields]).order_by(tables.own_sense.c.id))
            self.inventory = Inventory(self.lexicon, [OwnSense(*row) for row in rows])

    def _admit(self) -> None:
        with self.reading() as db:
            theirs = " ".join(db.execute(select(*tables.project.c["inventory", "inventory_version"])).one())
        if theirs != (ours := f"{self.lexicon.name} {self.lexicon.version}"):
            raise FileError(self.path, f"its senses are those of {theirs}, which cannot be mixed with {ours}")


def is_free(path: Path) -> bool:
    """Whether a project can be made here without losing anything."""
    with blamed_on(path):
        return not path.exists() or (path.is_file() and path.stat().st_size == 0)
