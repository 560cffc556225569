"""The connection to a project file: its transactions, its copies, and what its errors mean."""

import os
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from json import JSONDecodeError
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from annotator.errors import Cancelled, DamagedError, FileError
from annotator.formats.files import blamed_on
from annotator.progress import Progress, silent

APPLICATION_ID = int.from_bytes(b"Sens")

_WRITE = "BEGIN IMMEDIATE"
_PAGES = 256  # copied at a turn: a megabyte
_NOT_A_PROJECT = "not a Sense Annotator project"
_GONE = "was moved, replaced or deleted while open, or its disk was taken out. Put it back, and try again"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "in use by another program. Close that, and try again",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may read it and write to its folder",
    sqlite3.SQLITE_FULL: "the disk is full. Free some space, and try again",
    sqlite3.SQLITE_IOERR: "the disk failed to read or write it, or is full. Check the disk, and try again",
    sqlite3.SQLITE_READONLY: "cannot be written: it or its folder is read-only",
}
_GARBLED = "Could not decode", "no such table", "no such column", "unsupported file format"  # with no code


class Database:
    """One connection that threads take turns at, so that none of them sleeps on SQLite's own locks."""

    def __init__(self, path: Path, shown_as: Path | None = None) -> None:
        self.path, self._shown_as = path, shown_as or path
        with blamed_on(self._shown_as):
            if not path.is_file():
                raise FileError(path, f"a folder, {_NOT_A_PROJECT}" if path.is_dir() else "no such project")
            self._inode = path.stat().st_ino
        self._lock = threading.Lock()
        self._queue = threading.Lock()  # held by the next in turn, or a busy thread would never let it in
        self.before_turn: Callable[[], object] = lambda: None  # where a thread may be made to wait
        self._begin = ""
        self._began = 0.0
        self._has_failed = self._is_fixed = False
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        with self._errors():
            self._connection = self._engine.connect()

    def _connect(self) -> sqlite3.Connection:
        address = f"{self.path.absolute().as_uri()}?mode=rw".replace("file://", "file:////", self._is_unc())
        connection = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
        try:
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("PRAGMA fullfsync = ON")  # or macOS leaves commits in the drive's cache
        except BaseException:
            connection.close()
            raise
        return connection

    def _is_unc(self) -> bool:
        """SQLite's addresses have no host, so a Windows share is written as part of the path."""
        return self.path.absolute().drive.startswith("\\\\")

    def use_copy(self) -> None:
        """Go on in a temporary copy of the file."""
        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        with self._errors():
            self._copy(copy, -1, silent)  # at once, as another process may be busy with it
        self._connection.close()
        self._connection = create_engine("sqlite://", creator=lambda: copy, poolclass=NullPool).connect()

    def forbid_writing(self) -> None:
        self._is_fixed = True
        with self.reading() as db:
            db.exec_driver_sql("PRAGMA query_only = ON")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self.close()
        if isinstance(error, DamagedError) and not isinstance(error.path, Path):  # found while unpacking
            raise DamagedError(self._shown_as) from error

    # What it is

    def format(self) -> int:
        with self.reading() as db:
            if db.exec_driver_sql("PRAGMA application_id").scalar() != APPLICATION_ID:
                raise FileError(self._shown_as, _NOT_A_PROJECT)
            format: int = db.exec_driver_sql("PRAGMA user_version").scalar_one()
        return format

    def identity(self) -> uuid.UUID:
        """Copies of a project share it."""
        with self.reading() as db, suppress(TypeError, ValueError, AttributeError):
            return uuid.UUID(db.exec_driver_sql("SELECT uuid FROM project").scalar())
        raise DamagedError(self._shown_as)

    @property
    def is_in_place(self) -> bool:
        """Whether its path still leads to the file that was opened."""
        with suppress(OSError):
            return self.path.stat().st_ino == self._inode
        return False

    # Transactions

    def reading(self) -> AbstractContextManager[Connection]:
        return self._transaction("BEGIN")

    def writing(self) -> AbstractContextManager[Connection]:
        """What is written inside is on disk when the block ends."""
        return self._transaction(_WRITE)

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
                if self._has_failed and begin == _WRITE and self.is_in_place and not self._is_fixed:
                    self._reconnect()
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
        self.before_turn()
        with self._queue:
            self._lock.acquire()

    def _start(self, begin: str) -> None:
        self._begin, self._began = begin, time.monotonic()
        self._connection.exec_driver_sql(begin)

    def _reconnect(self) -> None:
        """SQLite would go on taking a file for read-only, or use a disk's handle from before it was out."""
        self._connection.invalidate()  # whoever holds the object gets a new connection inside it
        self._connection.rollback()
        self._has_failed = False

    # Copies

    def copy_to(self, draft: Path, progress: Progress = silent) -> None:
        """Into an empty file, while others go on working. The copy has all that they commit meanwhile."""
        with (
            draft.open("rb+") as file,
            closing(sqlite3.connect(draft, isolation_level=None)) as copy,
            self._errors(copy=draft),
        ):

            def flush(what: str, share: float) -> None:
                """Little by little, or the disk would keep a decision waiting behind all of it."""
                os.fsync(file.fileno())
                progress(what, share)

            copy.execute("PRAGMA journal_mode = OFF")
            copy.execute("PRAGMA synchronous = OFF")
            self._copy(copy, _PAGES, flush)

    def _copy(self, copy: sqlite3.Connection, pages: int, progress: Progress) -> None:
        """Through this very connection: a commit through any other makes SQLite start the copy again."""

        def between(status: int, left: int, total: int) -> None:
            self._lock.release()
            try:
                if status == sqlite3.SQLITE_BUSY:
                    raise FileError(self._shown_as, _CAUSES[status])
                progress("Copying", 1 - left / (total or 1))
            finally:
                self._take_turn()
            if self._connection.closed or self._connection.connection is not source:
                raise Cancelled

        self._take_turn()
        try:
            source = self._connection.connection
            source.backup(copy, pages=pages, progress=between)
        finally:
            self._lock.release()

    # Errors

    @contextmanager
    def _errors(self, copy: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (JSONDecodeError, UnicodeDecodeError) as error:
            raise DamagedError(self._shown_as) from error
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB and not self._was_a_project():
                raise FileError(self._shown_as, _NOT_A_PROJECT) from error
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or str(cause).startswith(_GARBLED):
                raise DamagedError(self._shown_as) from error
            if code not in _CAUSES:
                raise
            if copy and code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise FileError(copy.parent, _CAUSES[code]) from error
            self._has_failed = code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)
            raise FileError(self._shown_as, _CAUSES[code] if self.is_in_place else _GONE) from error

    def _was_a_project(self) -> bool:
        """Of a file whose header SQLite rejects: whether any of our tables is named near its start."""
        with suppress(OSError), self.path.open("rb") as file:
            return b"pk_annotator" in file.read(1 << 18)
        return False


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` if the block ends well."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    with blamed_on(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(b"")
            yield draft
            journal_of(path).unlink(missing_ok=True)  # an earlier file's, which SQLite would play into this
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")
