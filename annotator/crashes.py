"""The log of crashes, in the user's data folder. It is never sent anywhere."""

import errno
import faulthandler
import platform
import traceback
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from importlib import metadata

from annotator.paths import home

_LONGEST = 1_000_000  # bytes: a longer log is set aside, in place of the last one that was
_FATAL = "Fatal Python error", "access violation", "stack overflow"  # Windows also notes harmless faults


def described(error: Exception) -> str:
    """One line for an error that no command expected."""
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"{error.filename or 'the output'}: the disk is full. Free some space, and try again"
    return f"something went wrong: {error!r:.300}. {log_error(error)}"


def log_error(error: BaseException) -> str:
    """Returns a sentence on where the details are."""
    return _log("".join(traceback.format_exception(error)))


def _log(details: str) -> str:
    log = home() / "errors.log"
    about = f"Sense Annotator {metadata.version('sense-annotator')}, Python {platform.python_version()}"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _LONGEST:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"\n{datetime.now():%Y-%m-%d %H:%M:%S}, {about}, {platform.platform()}\n{details}")
    except OSError as error:
        return f"The details could not be written to {log}: {error.strerror}"
    return f"Details are in {log}"


@contextmanager
def native_crashes_noted() -> Iterator[str]:
    """A crash outside Python ends the process, so it is logged at the next start, which is told where."""
    notes, earlier = home() / "crash.txt", ""
    with ExitStack() as stack:
        with suppress(OSError):
            notes.parent.mkdir(parents=True, exist_ok=True)
            file = stack.enter_context(notes.open("a+", encoding="utf-8", errors="replace"))
            file.seek(0)
            if any(map((left := file.read()).__contains__, _FATAL)):
                earlier = _log(left)
            file.truncate(0)
            faulthandler.enable(file)
            stack.callback(faulthandler.disable)
        yield earlier
