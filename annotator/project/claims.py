"""One process at a time changes a project's documents and decisions.

SQLite would keep the file sound without this, but a window would go on from what it read earlier.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from annotator.errors import FileError


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """A process may claim a file twice. The system frees the lock when a process dies, whatever is left."""
    from filelock import FileLock, Timeout  # slow to import

    real = path.resolve()
    file = real.with_name(f".{real.name}.lock")
    lock = FileLock(file, mode=0o666, thread_local=False, is_singleton=True)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        cause = "in use by another Sense Annotator window or command. Close that, or let it finish"
        raise FileError(path, cause) from None
    except OSError:
        pass  # a folder that cannot be written, as the first change will say
    try:
        yield
    finally:
        if lock.lock_counter == 1:
            with suppress(OSError):
                file.unlink()
        lock.release()
