"""The errors that users see. Each message is one line: what, the likely cause, and the remedy."""

from collections.abc import Callable
from pathlib import Path


class AnnotatorError(Exception):
    """A problem that the user can act on, as opposed to a bug."""


class FileError(AnnotatorError):
    """A file that cannot be read or written."""

    def __init__(self, path: Path | str, cause: str | OSError, line: int | None = None) -> None:
        self.path = path
        if isinstance(cause, OSError):
            cause = cause.strerror or str(cause)
        super().__init__(f"{path}, line {line}: {cause}" if line else f"{path}: {cause}")


class DamagedError(FileError):
    """A project file that SQLite, or we, cannot make sense of."""

    def __init__(self, path: Path | str = "the project") -> None:
        super().__init__(path, "damaged. In the window, File > Restore a Backup brings back a sound copy")


class NotSavedError(AnnotatorError):
    """A step that the project file did not take. `again` tries it once more."""

    def __init__(self, cause: FileError, again: Callable[[], object], maybe_in_part: bool) -> None:
        super().__init__(f"Not saved{', or only in part' * maybe_in_part}. {cause}")
        self.cause, self.again = cause, again


class ExistsError(AnnotatorError):
    """Writing would replace files, and the user has not agreed to that."""

    def __init__(self, paths: list[Path]) -> None:
        verb = "exists" if len(paths) == 1 else "exist"
        super().__init__(f"{', '.join(map(str, paths))} already {verb}")


class NoLexiconError(AnnotatorError):
    """WordNet is nowhere to be found."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""
