"""Things that go wrong with a project file."""

import subprocess
import sys
from contextlib import contextmanager

from sqlalchemy import event

_CLAIM = """
import sys, pathlib
from annotator.project.claims import claimed
with claimed(pathlib.Path(sys.argv[1])):
    print("claimed", flush=True)
    sys.stdin.read()
"""


@contextmanager
def fill_disk(project):
    """SQLite itself reports a full disk whenever the log of decisions is added to."""

    def overflow(db, cursor, statement, *rest):
        if statement.startswith("INSERT INTO decision"):
            db.exec_driver_sql("UPDATE content SET analysis = zeroblob(1000000)")

    with project.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1")
    event.listen(db, "after_cursor_execute", overflow)
    yield
    event.remove(db, "after_cursor_execute", overflow)
    with project.reading() as db:
        db.exec_driver_sql("PRAGMA max_page_count = 1000000000")


def spoil(path, start, length):
    with path.open("rb+") as file:
        file.seek(start)
        file.write(b"\xa5" * length)


def claimant(path):
    """A process that holds the project until its input ends."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-c", _CLAIM, path], text=True, **pipes)


def another_process_claims(path):
    out, err = claimant(path).communicate()
    assert out or "in use by another Sense Annotator" in err, err
    return bool(out)
