"""Adding documents. Each file goes in whole or not at all."""

import re
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from annotator.corpus import Document
from annotator.errors import FileError
from annotator.formats.ids import free_id
from annotator.formats.sources import Reader, Source, document_files
from annotator.progress import Progress, part, silent
from annotator.project.documents import PAGE, target_row
from annotator.project.file import Project
from annotator.project.packing import pack_analysis
from annotator.project.tables import content, document, source, target
from annotator.project.targets import own_row
from annotator.text.own_words import claims
from annotator.wording import counted

_SAVE_EVERY = 0.5  # seconds: short files share a commit


@dataclass
class Imported:
    documents: int = 0
    targets: int = 0
    added: list[int] = field(default_factory=list)  # the new sources
    sources: dict[Path, int] = field(default_factory=dict)  # each good file's source, new or not
    repeats: list[str] = field(default_factory=list)  # a message for each file that was there already
    failures: list[FileError] = field(default_factory=list)


class _Parsed(NamedTuple):
    source: Source
    documents: list[Document]
    analyses: list[bytes]


def import_files(
    project: Project,
    paths: list[Path],
    progress: Progress = silent,
    on_saved: Callable[[], None] = lambda: None,
) -> Imported:
    """A bad file is reported, and the others go in. Cancelling keeps the files saved so far."""
    files, reader, result = document_files(paths), Reader(project.lexicon), Imported()
    with project.reading() as db:
        known = {row.digest: row.name for row in db.execute(select(source).where(source.c.ready))}
        taken = set(db.scalars(select(document.c.name).join(source).where(source.c.ready)))
    digests: dict[Path, str] = {}
    waiting: list[_Parsed] = []
    saved_at = -_SAVE_EVERY

    for done, file in enumerate(files):
        step = part(progress, done / len(files), (done + 1) / len(files), "Importing")
        step("", 0)
        try:
            read = Source.read(file)
            if read.digest in known and (restored := _restore(project, read.digest)):
                result.repeats.append(
                    f"{file}: {counted(restored, 'removed document')} brought back, with any decisions"
                )
            elif read.digest in known:
                result.repeats.append(f"{file}: already in the project, as {known[read.digest]}")
            else:
                waiting.append(_parse(reader, read, free_id(read.name, taken), step))
                taken.update(parsed.id for parsed in waiting[-1].documents)
                known[read.digest] = read.name
            digests[file] = read.digest
        except FileError as error:
            result.failures.append(error)
        if waiting and (done == len(files) - 1 or time.monotonic() - saved_at > _SAVE_EVERY):
            with project.writing() as db:
                result.added += [_store(project, db, parsed) for parsed in waiting]
            result.documents += sum(len(parsed.documents) for parsed in waiting)
            result.targets += sum(len(d.targets) for parsed in waiting for d in parsed.documents)
            waiting, saved_at = [], time.monotonic()
            on_saved()

    with project.reading() as db:
        ids = {row.digest: row.id for row in db.execute(select(source.c.digest, source.c.id))}
    result.sources = {file: ids[digest] for file, digest in digests.items()}
    return result


def _restore(project: Project, digest: str) -> int:
    owned = document.c.source_id.in_(select(source.c.id).filter_by(digest=digest))
    with project.writing() as db:
        return db.execute(update(document).where(owned, document.c.removed).values(removed=False)).rowcount


def _parse(reader: Reader, read: Source, id: str, progress: Progress) -> _Parsed:
    documents, analyses = [], []
    for parsed in reader.documents(read, id, progress):
        progress("", 0.5 if read.is_raganato else 1)
        documents.append(parsed)
        analyses.append(pack_analysis(parsed))
    return _Parsed(read, documents, analyses)


def _store(project: Project, db: Connection, parsed: _Parsed) -> int:
    read = parsed.source
    half_done = select(source.c.id).where(source.c.digest == read.digest, ~source.c.ready)
    _delete(db, db.scalars(half_done).all())
    values = {"name": read.name, "digest": read.digest, "ready": False}
    source_id: int = db.execute(insert(source), values).lastrowid
    new_words = [word for word in project.inventory.added if not project.lexicon.candidates(*word)]
    for one, analysis in zip(parsed.documents, parsed.analyses, strict=True):
        title, collection = _names(read, one)
        values = {"source_id": source_id, "name": one.id, "title": title, "collection": collection}
        own = list(claims(project.lexicon, one, new_words)) if new_words else []
        own = [
            claim for claim in own if not (read.is_raganato and claim[2])
        ]  # its instances stay, for their keys
        replaced = {place for *_, in_way in own for place in in_way}
        id = db.execute(
            insert(document), {**values, "target_count": len(one.targets) + len(own) - len(replaced)}
        ).lastrowid
        db.execute(insert(content), {"document_id": id, "text": one.text, "analysis": analysis})
        rows = [target_row(id, one, each) for place, each in enumerate(one.targets) if place not in replaced]
        rows += (own_row(id, one, tokens, word) for tokens, word, _ in own)
        for at in range(0, len(rows), PAGE):
            db.execute(insert(target), rows[at : at + PAGE])
            project.give_way()
    db.execute(update(source).where(source.c.id == source_id).values(ready=True))
    return source_id


def _names(read: Source, one: Document) -> tuple[str, str]:
    """The document's title and collection. An id such as senseval2.d000 names its own data set."""
    if not read.is_raganato:
        return (read.name if one.id == free_id(read.name, ()) else one.id), "texts"
    if match := re.fullmatch(r"(.+)\.d\d+", one.id):
        return one.id, match[1]
    return f"{read.name} {one.id}", read.name


def take_back(project: Project, imported: Imported) -> None:
    """Remove what an import has just added. Foreign keys refuse if anything has been decided there."""
    with project.writing() as db:
        for at in range(0, len(imported.added), PAGE):
            _delete(db, imported.added[at : at + PAGE])


def _delete(db: Connection, source_ids: Collection[int]) -> None:
    if source_ids:
        owned = select(document.c.id).where(document.c.source_id.in_(source_ids))
        db.execute(delete(target).where(target.c.document_id.in_(owned)))
        db.execute(delete(content).where(content.c.document_id.in_(owned)))
        db.execute(delete(document).where(document.c.source_id.in_(source_ids)))
        db.execute(delete(source).where(source.c.id.in_(source_ids)))
