"""Backups of projects, in the user's data folder: one folder for each project at each path."""

import hashlib
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from itertools import accumulate, count, zip_longest
from pathlib import Path
from typing import NamedTuple

from annotator.errors import AnnotatorError, DamagedError, FileError
from annotator.formats.files import blamed_on
from annotator.paths import home
from annotator.progress import Progress, part, silent
from annotator.project.claims import claimed
from annotator.project.database import Database, drafted, journal_of
from annotator.project.soundness import damage

EVERY = timedelta(minutes=10)
BUDGET = 2_000_000_000  # bytes for one project, though two backups are always kept
_EACH = 4  # of the latest, of days and of weeks
_SPARE = 200_000_000  # bytes that a backup leaves free, for decisions
_TIME = "%Y-%m-%d_%H-%M-%S.%f"
_ORIGIN = "project.txt"  # holds the project's path
_one_at_a_time = threading.Lock()


class Backup(NamedTuple):
    time: datetime
    file: Path
    project: Path
    before_upgrade: bool


def folder() -> Path:
    return home() / "backups"


def list_backups() -> list[Backup]:
    """Of every project, newest first."""
    return sorted((backup for each in folder().glob("*") for backup in _listed(each)), reverse=True)


def _listed(place: Path) -> list[Backup]:
    found = []
    for file in place.glob("*.senses"):
        when, _, format = file.stem.partition("_format-")
        with suppress(OSError, ValueError):  # not one of ours
            time = datetime.strptime(when, _TIME).replace(tzinfo=UTC)
            found.append(Backup(time, file, Path(os.fsdecode((place / _ORIGIN).read_bytes())), bool(format)))
    return sorted(found, reverse=True)


def _place(database: Database) -> Path:
    """Copies and hand-outs share a project's identity, and a new project may take an old one's path."""
    path = os.fsencode(database.path.resolve())
    place = folder() / hashlib.sha256(path + database.identity().bytes).hexdigest()[:16]
    with blamed_on(folder()):
        folder().mkdir(0o700, parents=True, exist_ok=True)
        place.mkdir(exist_ok=True)
        if not any(place.glob("*.senses")):
            (place / _ORIGIN).write_bytes(path)
    return place


def back_up(database: Database, progress: Progress = silent) -> None:
    """If it has changed since its last backup. A copy that proves damaged is refused, and displaces none."""
    with _one_at_a_time, _excused(database, "no backup could be made"):
        place = _place(database)
        state, earlier = database.path.stat(), _listed(place)
        if earlier and earlier[0].file.stat().st_mtime_ns == state.st_mtime_ns:
            return
        if shutil.disk_usage(place).free < state.st_size + _SPARE:
            raise FileError(folder(), "the disk is nearly full. Free some space")
        with _new(place, "") as draft:
            _copy_sound(database, draft, progress)
            os.utime(draft, ns=(state.st_atime_ns, state.st_mtime_ns))
        _rotate(place)


def before_upgrade(database: Database, format: int) -> None:
    """Of the file as it is, sound or not."""
    with (
        _one_at_a_time,
        _excused(database, "not upgraded, as it could not be backed up first"),
        _new(_place(database), f"_format-{format}") as draft,
    ):
        database.copy_to(draft)


@contextmanager
def _excused(database: Database, outcome: str) -> Iterator[None]:
    try:
        with blamed_on(database.path):
            yield
    except DamagedError:
        raise
    except FileError as error:
        raise FileError(database.path, f"{outcome}. {error}") from error


@contextmanager
def _new(place: Path, suffix: str) -> Iterator[Path]:
    now = datetime.now(UTC)
    for left in place.glob(".*.part"):  # by a process that was killed
        with suppress(OSError):
            if now.timestamp() - left.stat().st_ctime > EVERY.total_seconds():
                left.unlink()
    latest = [backup.time + timedelta(microseconds=1) for backup in _listed(place)]  # clocks get set back
    with drafted(place / f"{max([now, *latest]):{_TIME}}{suffix}.senses") as draft:
        yield draft


def _copy_sound(database: Database, draft: Path, progress: Progress) -> None:
    database.copy_to(draft, part(progress, 0, 0.5))
    with Database(draft, shown_as=database.path) as copy:
        if any(damage(copy, part(progress, 0.5, 1))):
            raise DamagedError(database.path)


def _rotate(place: Path) -> None:
    backups = _listed(place)
    for backup in set(backups) - set(worth_keeping({each: each.file.stat().st_size for each in backups})):
        backup.file.unlink()


def worth_keeping(sizes: dict[Backup, int]) -> list[Backup]:
    """The latest, and the last of earlier days and weeks, taken in turn while the budget lasts."""
    backups = sorted(sizes)
    days, weeks = (
        [*{f"{each.time.astimezone():{period}}": each for each in backups}.values()][-2::-1][:_EACH]
        for period in ("%Y-%j", "%G-%V")
    )
    upgrades = [each for each in reversed(backups) if each.before_upgrade][:_EACH]
    turns = zip_longest(backups[::-1][:_EACH], days, upgrades, weeks)
    wanted = list(dict.fromkeys(each for turn in turns for each in turn if each))
    fitting = sum(total <= BUDGET for total in accumulate(sizes[each] for each in wanted))
    return wanted[: max(2, fitting)]


def count_decided(backup: Backup) -> int:
    with Database(backup.file) as database, database.reading() as db:
        decided: int = db.exec_driver_sql("SELECT count(*) FROM standing WHERE decided").scalar_one()
    return decided


def restore(backup: Backup, path: Path, progress: Progress = silent) -> Path | None:
    """Put it at `path`, which must not be open. Gives the new name of the file that was there."""
    path, kept = path.resolve(), None
    with _one_at_a_time, claimed(path), drafted(path) as draft:
        try:
            with Database(backup.file) as source:
                _copy_sound(source, draft, progress)
        except DamagedError as error:
            raise AnnotatorError(
                "that backup is damaged too, and nothing was changed. Try another"
            ) from error
        if path.exists():
            names = (path.with_stem(f"{path.stem}-replaced{f'-{n}' * (n > 1)}") for n in count(1))
            kept = next(name for name in names if not name.exists())
            shutil.copymode(path, draft)
            path.rename(kept)
            if journal_of(path).exists():
                journal_of(path).rename(journal_of(kept))
    return kept


def save_copy(database: Database, path: Path, progress: Progress = silent) -> None:
    """It works even if the open file has been deleted."""
    if path.exists():
        raise FileError(path, "already exists. Choose another name")
    with drafted(path) as draft:
        database.copy_to(draft, progress)
