"""Opening a project file, and its transactions."""

import os
import sqlite3
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, NullPool, create_engine, insert, select
from sqlalchemy.exc import DBAPIError

from annotator.corpus import OwnSense
from annotator.errors import FileError
from annotator.formats.files import blamed_on
from annotator.lexicon import Lexicon
from annotator.project import tables
from annotator.project.inventory import Inventory

APPLICATION_ID = int.from_bytes(b"Sens")
FORMAT = 3

_NOT_A_PROJECT = "not a Sense Annotator project"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "in use by another program. Close that, and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that its folder is there and that you may write to it",
    sqlite3.SQLITE_CORRUPT: "damaged. Go back to a copy of it",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, and try again",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write it. Check the disk, and try again",
    sqlite3.SQLITE_NOTADB: _NOT_A_PROJECT,
    sqlite3.SQLITE_READONLY: "cannot be written: it is read-only, or was moved or deleted while open",
}


class Database:
    """One connection that threads take turns at, so that none of them sleeps on SQLite's own locks."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._queue = threading.Lock()  # held by the next in turn, or a busy thread would never let it in
        self._begin = ""
        self._began = 0.0
        engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        with self._errors():
            self._connection = engine.connect()

    def _connect(self) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode=rw".replace("file://", "file:////", self._is_unc())
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _use_copy(self) -> None:
        """Go on in a temporary copy of the file."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        self._connection.connection.backup(copy)
        self._connection.close()
        self._connection = create_engine("sqlite://", creator=lambda: copy, poolclass=NullPool).connect()

    def _is_unc(self) -> bool:
        """SQLite's addresses have no host, so a Windows share is written as part of the path."""
        return self.path.absolute().drive.startswith("\\\\")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """What is written inside is on disk when the block ends."""
        return self._transaction("BEGIN IMMEDIATE")

    def give_way(self) -> None:
        """Inside a long transaction: commit, if others wait or may be waiting, and go on in a new one."""
        if self._queue.locked() or time.monotonic() - self._began > 1:
            begin = self._begin
            self._connection.commit()
            self._lock.release()
            self._take_turn()
            self._start(begin)

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        self._take_turn()
        try:
            with self._errors():
                try:
                    self._start(begin)
                    yield self._connection
                    self._connection.commit()
                except BaseException:
                    self._connection.rollback()
                    self._connection.connection.rollback()  # a commit that failed leaves SQLite's own open
                    raise
        finally:
            self._lock.release()

    def _take_turn(self) -> None:
        with self._queue:
            self._lock.acquire()

    def _start(self, begin: str) -> None:
        self._begin, self._began = begin, time.monotonic()
        self._connection.exec_driver_sql(begin)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            if cause := _CAUSES.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF):
                raise FileError(self.path, cause) from error
            raise


class Project(Database):
    """An open project file. Safe to share between threads."""

    def __init__(self, path: Path, lexicon: Lexicon) -> None:
        if not path.is_file():
            raise FileError(path, f"a folder, {_NOT_A_PROJECT}" if path.is_dir() else "no such project")
        super().__init__(path)
        self.lexicon = lexicon
        try:
            self.uuid, format = self._check()
            if format < FORMAT:
                self._upgrade()
            self.read_inventory()
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, lexicon: Lexicon) -> Self:
        """The file appears whole or not at all, and never replaces another."""
        from annotator.project.migrations import upgrade  # Alembic is slow to import

        if not is_free(path):
            raise FileError(path, "already exists. Open it, or choose another name")
        draft = path.with_name(f".{path.name}.{os.getpid()}.part")
        with blamed_on(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(b"")
            try:
                with Database(draft) as database, database.writing() as db:
                    db.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                    upgrade(db)
                    db.execute(insert(tables.project).values((uuid.uuid4(), lexicon.name, lexicon.version)))
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        return cls(path, lexicon)

    @classmethod
    def open_or_create(cls, path: Path, lexicon: Lexicon) -> Self:
        return cls.create(path, lexicon) if is_free(path) else cls(path, lexicon)

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def is_writable(self) -> bool:
        """Its folder must be too, for the journal."""
        return os.access(self.path, os.W_OK) and os.access(self.path.absolute().parent, os.W_OK)

    def read_inventory(self) -> None:
        """To be called when own senses have changed."""
        with self.reading() as db:
            rows = db.execute(select(*tables.own_sense.c[OwnSense._fields]).order_by(tables.own_sense.c.id))
            self.inventory = Inventory(self.lexicon, [OwnSense(*row) for row in rows])

    def _upgrade(self) -> None:
        """In one transaction. A file that cannot be written is upgraded in a copy that can only be read."""
        from annotator.project.migrations import upgrade

        is_fixed = not self.is_writable
        if is_fixed:
            self._use_copy()
        with self.writing() as db:
            upgrade(db)
        with self.reading() as db:
            db.exec_driver_sql(f"PRAGMA query_only = {is_fixed}")

    def _check(self) -> tuple[uuid.UUID, int]:
        """The project's identity, and its format."""
        with self.reading() as db:
            if db.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise FileError(self.path, _NOT_A_PROJECT)
            if (format := db.exec_driver_sql("PRAGMA user_version").scalar_one()) > FORMAT:
                raise FileError(self.path, "saved by a newer Sense Annotator. Upgrade this one to open it")
            row = db.execute(select(tables.project)).one()
        theirs, ours = (
            f"{row.inventory} {row.inventory_version}",
            f"{self.lexicon.name} {self.lexicon.version}",
        )
        if theirs != ours:
            raise FileError(self.path, f"its senses are those of {theirs}, which cannot be mixed with {ours}")
        return row.uuid, format


def is_free(path: Path) -> bool:
    """Whether a project can be made here without losing anything."""
    with blamed_on(path):
        return not path.exists() or (path.is_file() and path.stat().st_size == 0)
