"""The encoder's vectors, kept in the data folder: they are large, and can be made again."""

import hashlib
import os
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from sqlalchemy import select

from annotator.paths import home
from annotator.project.documents import DocumentInfo
from annotator.project.file import Project
from annotator.project.tables import source
from annotator.systems.base import Vectors
from annotator.systems.catalogue import find_system
from annotator.systems.vectors import SIZE

MOST_BYTES = 2_000_000_000  # some 15 million tokens


def load(project: Project, info: DocumentInfo, targets: int) -> Vectors | None:
    with suppress(OSError):
        os.utime(_folder(project))  # as used
    with suppress(OSError, ValueError):
        return np.fromfile(_file(project, info), np.int8).reshape(targets, SIZE)
    return None


def store(project: Project, info: DocumentInfo, vectors: Vectors) -> None:
    """A cache that cannot be written only costs time."""
    file = _file(project, info)
    draft = file.with_suffix(f".{os.getpid()}")
    with suppress(OSError):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        draft.write_bytes(vectors.tobytes())
        draft.replace(file)
        _make_room(file.parent)


@cache
def _make_room(own: Path) -> None:
    """Drop the other projects' vectors that were used longest ago, down to the limit."""
    held = 0
    for folder in sorted(own.parent.iterdir(), key=lambda each: (each != own, -each.stat().st_mtime)):
        with suppress(OSError), os.scandir(folder) as files:
            held += sum(file.stat().st_size for file in files)
        if held > MOST_BYTES and folder != own:
            shutil.rmtree(folder, ignore_errors=True)


def discard(project: Project, info: DocumentInfo) -> None:
    with suppress(OSError):
        _file(project, info).unlink()


def _file(project: Project, info: DocumentInfo) -> Path:
    """Not named by the document's id, which two copies of a project may give to different texts."""
    with project.reading() as db:
        digest = db.scalar(select(source.c.digest).filter_by(id=info.source_id))
    name = hashlib.sha256(
        f"{find_system('encoder').revision} {digest} {info.name} {info.revision}".encode()
    ).hexdigest()[:24]
    return _folder(project) / name


def _folder(project: Project) -> Path:
    return home() / "vectors" / str(project.uuid)
