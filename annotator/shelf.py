"""Where a long command with no project keeps what it has finished, until it has finished everything."""

import pickle
import shutil
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from annotator.formats.files import blamed_on
from annotator.paths import home
from annotator.workers import WorkerError

KEPT_DAYS = 7


class Shelf:
    """Values by name: in files, or with no folder in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self._held: dict[str, Any] = {}

    def put(self, name: str, value: object) -> None:
        self._held[name] = None if self.folder else value
        if self.folder:
            with blamed_on(self.folder):
                (self.folder / name).write_bytes(zlib.compress(pickle.dumps(value), 1))

    def get(self, name: str) -> Any:
        if not self.folder:
            return self._held[name]
        with blamed_on(self.folder):
            return pickle.loads(zlib.decompress((self.folder / name).read_bytes()))

    def __contains__(self, name: str) -> bool:
        """A file that was cut short does not count."""
        if self.folder and name not in self._held:
            with suppress(OSError, zlib.error):
                zlib.decompress((self.folder / name).read_bytes())
                self._held[name] = None
        return name in self._held


@contextmanager
def lasting_shelf(name: str, note: Callable[[str], object]) -> Iterator[Shelf]:
    """It is deleted, unless the command is interrupted or its workers fail: then its name finds it again."""
    from filelock import FileLock  # slow to import

    folder, is_kept = _root() / name, False
    with ExitStack() as locked:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            locked.enter_context(FileLock(folder / "lock", blocking=False))
        except OSError:  # the data folder is read-only, or the same command is running already
            yield Shelf(Path(locked.enter_context(tempfile.TemporaryDirectory())))
            return
        try:
            yield Shelf(folder)
        except (KeyboardInterrupt, WorkerError) as error:
            is_kept = True
            if isinstance(error, KeyboardInterrupt):
                note(f"Stopped. The same command goes on from here, with the texts that are kept in {folder}")
            raise
        finally:
            if not is_kept:
                locked.close()
                shutil.rmtree(folder, ignore_errors=True)


def clear_abandoned() -> None:
    for folder in _root().glob("*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > KEPT_DAYS * 86_400:
                shutil.rmtree(folder)


def _root() -> Path:
    return home() / "unfinished"
