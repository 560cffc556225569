"""The books of one import: which files are new, and storing what was prepared from them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from annotator.errors import FileError
from annotator.formats.collection import language_notices
from annotator.formats.finding import Entry, read_entries
from annotator.formats.ids import free_id
from annotator.formats.sources import Source
from annotator.project.documents import Spot, load_targets
from annotator.project.file import Project
from annotator.project.preparing import Outcome, Prepared
from annotator.project.tables import content, document, source, target
from annotator.wording import counted, one_line

_LISTED = 5  # files that were there already; more are only counted
_DOCUMENT, _CONTENT, _TARGET, _SOURCE = map(insert, (document, content, target, source))


@dataclass
class Imported:
    """A member of an archive has the path that it would have if that were a folder."""

    documents: int = 0
    targets: int = 0
    added: list[int] = field(default_factory=list)  # the new sources
    sources: dict[Path, int] = field(default_factory=dict)  # each good file's source, new or not
    # The keys that each good file brought, new or not: an import that was stopped may have left them out.
    labels: dict[Path, dict[Spot, tuple[str, ...]]] = field(default_factory=dict)
    repeats: list[str] = field(default_factory=list)  # on files skipped, passed over or in another language
    failures: list[FileError] = field(default_factory=list)


@dataclass
class _File:
    path: Path
    digest: str = ""
    is_repeat: bool = False  # of a file in the project, or of an earlier one in this import
    failure: FileError | None = None
    id: int | None = None  # of its source, once some of it is stored
    documents: int = 0
    targets: int = 0
    foreign: list[tuple[str, str]] = field(default_factory=list)  # documents, each with its language


class Part(NamedTuple):
    """A file, or a row of one, and the stretch of the whole job that it fills."""

    file: _File
    source: Source | None  # without its data
    start: float
    end: float
    is_last: bool = True


class Intake:
    def __init__(self, project: Project, result: Imported) -> None:
        self._project, self._result = project, result
        with project.reading() as db:
            rows = db.execute(select(source)).all()
        self._known = {row.digest: (row.id, row.name) for row in rows if row.ready}
        self._half_done = {row.digest: row.id for row in rows if not row.ready}
        with project.reading() as db:
            self._taken = set(db.scalars(select(document.c.name).join(source).where(source.c.ready)))
            self._with_removed = set(db.scalars(select(document.c.source_id).where(document.c.removed)))
        self._first: dict[str, _File] = {}  # by digest
        self._skipped: list[tuple[Path, str]] = []
        self._copies: list[tuple[Path, str]] = []
        self._foreign: list[tuple[str, str]] = []
        self._labelled: list[tuple[Path, int, list[Prepared]]] = []

    def parts(self, entries: Sequence[Entry]) -> Iterator[tuple[Part, Source | None]]:
        """Each with what is to be read for it. A file that is there already is read only for its labels."""
        total, end = sum(entry.size + 1 for entry in entries), 0.0
        for entry, read in zip(entries, read_entries(entries), strict=True):
            file, start, end = _File(entry.path), end, end + (entry.size + 1) / total
            parts = []
            try:
                if isinstance(read, FileError):
                    raise read
                file.digest = read.digest
                file.is_repeat = read.digest in self._known or read.digest in self._first
                if not file.is_repeat:
                    self._first[read.digest] = file
                    parts = read.parts(self._taken)
                elif read.format.has_labels:
                    parts = [read]
            except FileError as error:
                file.failure = error
            if not parts:
                yield Part(file, None, start, end), None
            for at, one in enumerate(parts):
                step = (end - start) / len(parts)
                span = start + at * step, start + (at + 1) * step
                yield Part(file, replace(one, data=b""), *span, at == len(parts) - 1), one

    def save(self, waiting: list[tuple[Part, Outcome]], on_saved: Callable[[], None]) -> None:
        earlier = len(self._result.added)
        with self._project.writing() as db:
            for (file, read, _, _, is_last), outcome in waiting:
                if isinstance(outcome, FileError):
                    file.failure = file.failure or outcome
                elif read and not file.failure:
                    if not file.is_repeat:
                        self._store(db, file, read, outcome)
                    if labelled := [
                        one._replace(text="", analysis=b"", pages=[]) for one in outcome if one.labels
                    ]:
                        self._labelled.append((file.path, file.id or self._known[file.digest][0], labelled))
                if is_last:
                    self._close(db, file, read)
                self._project.give_way()
        if len(self._result.added) > earlier:
            on_saved()

    def _store(self, db: Connection, file: _File, read: Source, prepared: list[Prepared]) -> None:
        if file.id is None:
            if file.digest in self._half_done:
                delete_source(self._project, db, self._half_done.pop(file.digest))
            file.id = db.execute(
                _SOURCE, {"name": read.name, "digest": file.digest, "ready": False}
            ).lastrowid
        for one in prepared:
            title, collection = _names(read, one)
            values = {"source_id": file.id, "name": one.name, "title": title, "collection": collection}
            id = db.execute(
                _DOCUMENT, values | {"target_count": one.target_count, "metadata": one.metadata}
            ).lastrowid
            db.execute(_CONTENT, {"document_id": id, "text": one.text, "analysis": one.analysis})
            for rows in one.targets(id):
                db.execute(_TARGET, rows)
                self._project.give_way()
            file.documents += 1
            file.targets += one.target_count
            if one.language:
                file.foreign.append((one.name, one.language))

    def _close(self, db: Connection, file: _File, read: Source | None) -> None:
        result = self._result
        if file.is_repeat and file.digest not in self._known:
            first = self._first[file.digest].path
            file.failure = FileError(file.path, f"the same as {first}, which could not be read")
        if file.failure:
            result.failures.append(file.failure)
            if file.id:
                delete_source(self._project, db, file.id)
                file.id = None
            return
        if file.id and read:
            db.execute(update(source).where(source.c.id == file.id).values(ready=True))
            self._known[file.digest] = file.id, read.name
            result.added.append(file.id)
            result.documents += file.documents
            result.targets += file.targets
            self._foreign += (
                (f"{file.path}" + f", {name}" * (file.documents > 1), code) for name, code in file.foreign
            )
        id, name = self._known[file.digest]
        result.sources[file.path] = id
        if id in self._with_removed:
            self._with_removed.remove(id)
            back = (
                update(document).where(document.c.source_id == id, document.c.removed).values(removed=False)
            )
            restored = counted(db.execute(back).rowcount, "removed document")
            result.repeats.append(f"{file.path}: {restored} brought back, with any decisions")
        elif file.is_repeat:
            (self._copies if file.digest in self._first else self._skipped).append((file.path, name))

    def drop_unfinished(self) -> None:
        """A table is stored as its rows are read, and stays hidden until the last."""
        for file in self._first.values():
            if file.id and file.digest not in self._known:
                with suppress(FileError), self._project.writing() as db:
                    delete_source(self._project, db, file.id)

    def finish(self) -> Imported:
        result = self._result
        result.repeats[:0] = language_notices(self._foreign, self._project.lexicon)
        for files, cause in (
            (self._skipped, "are already in the project"),
            (self._copies, "have the same content as others"),
        ):
            if len(files) > _LISTED:
                path, name = files[0]
                result.repeats.append(
                    f"Skipped {len(files):,} files that {cause}, such as {path}, which is there as {name}."
                )
            else:
                result.repeats += (f"{path}: already in the project, as {name}" for path, name in files)
        for path, source_id, documents in self._labelled:
            with self._project.reading() as db:
                rows = db.execute(select(document.c.name, document.c.id).filter_by(source_id=source_id)).all()
            ids, labels = {row.name: row.id for row in rows}, result.labels.setdefault(path, {})
            for one in documents:
                targets = load_targets(self._project, ids[one.name]).items()
                labels |= {
                    Spot(ids[one.name], id): one.labels[t.id] for id, t in targets if t.id in one.labels
                }
        return result


def _names(read: Source, one: Prepared) -> tuple[str, str]:
    """The document's title and collection. An id such as senseval2.d000 names its own data set."""
    if not read.format.has_tokens:
        titles = [one_line(value)[:100] for name, value in one.metadata.items() if name.lower() == "title"]
        plain = read.name if one.name == free_id(read.name, ()) else one.name
        return (titles[0] if titles else plain), read.collection or "texts"
    if match := re.fullmatch(r"(.+)\.d\d+", one.name):
        return one.name, match[1]
    if one.name == read.name:
        return one.name, read.collection or read.name
    return (one.name if one.name.startswith(f"{read.name}-") else f"{read.name} {one.name}"), read.name


def delete_source(yielding: Project | None, db: Connection, source_id: int) -> None:
    """A source that is not ready may go in many transactions."""
    for id in db.scalars(select(document.c.id).filter_by(source_id=source_id)).all():
        db.execute(delete(target).filter_by(document_id=id))
        db.execute(delete(content).filter_by(document_id=id))
        db.execute(delete(document).filter_by(id=id))
        if yielding:
            yielding.give_way()
    db.execute(delete(source).filter_by(id=source_id))
