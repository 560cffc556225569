"""Reading many documents in order, with a few queries for each batch of them."""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from sqlalchemy import BindParameter, bindparam, func, select

from annotator.corpus import Document, Target, Word
from annotator.project.apart import lots_of
from annotator.project.decisions import CONTENT, Decision, decisions_in, read_row
from annotator.project.documents import PAGE, DocumentInfo, Stored, load_document
from annotator.project.file import Project
from annotator.project.packing import unpack_analysis
from annotator.project.tables import content, decision, document, standing, target

_MOST = 3 * PAGE  # targets in a batch
_target = partial(tuple.__new__, Target)  # twice as quick as calling the class
_IDS: BindParameter[int] = bindparam("ids", expanding=True)
_CONTENT = select(*document.c["id", "name", "metadata"], *content.c["text", "analysis"]).join(content)
_CONTENT = _CONTENT.where(document.c.id.in_(_IDS))
_TARGETS = (  # as columns of JSON, which are read several times faster than rows
    select(
        target.c.document_id, *map(func.json_group_array, target.c["id", "name", "tokens", "lemma", "pos"])
    )
    .where(target.c.document_id.in_(_IDS), ~target.c.removed)
    .group_by(target.c.document_id)
)
_STANDING = (
    select(*standing.c["document_id", "target_id", "annotator_id"], *CONTENT)
    .join_from(standing, decision)
    .where(standing.c.document_id >= bindparam("first"), standing.c.decided)
    .order_by(*standing.c["document_id", "target_id", "annotator_id"])
    .limit(PAGE)
)
_WORDS = select(*target.c["id", "name", "lemma", "pos"]).where(target.c.id.in_(_IDS))
_METADATA = select(document.c.id, document.c.metadata).where(document.c.id.in_(_IDS))


def stream_documents(project: Project, documents: Sequence[DocumentInfo]) -> Iterator[Stored]:
    """As `load_document` gives them."""
    for lot in lots_of(documents, _MOST):
        *short, last = lot
        is_long = last.target_count > _MOST
        yield from _load(project, [info.id for info in (short if is_long else lot)])
        if is_long:  # it is read in pages
            yield load_document(project, last.id)


def _load(project: Project, ids: list[int]) -> Iterator[Stored]:
    with project.reading() as db:
        contents = {row[0]: row[1:] for row in db.execute(_CONTENT, {"ids": ids})}
        columns = {row[0]: row[1:] for row in db.execute(_TARGETS, {"ids": ids})}
    for id in ids:
        name, metadata, text, analysis = contents[id]
        target_ids, names, places, lemmas, tags = map(json.loads, columns.get(id, ["[]"] * 5))
        tokens = list(map(_numbers, places))
        targets = list(map(_target, zip(names, tokens, lemmas, tags, strict=True)))
        if tokens != sorted(tokens):  # as after an edit
            order = sorted(range(len(tokens)), key=lambda at: (tokens[at][0], target_ids[at]))
            targets, target_ids = [targets[at] for at in order], [target_ids[at] for at in order]
        yield Stored(id, Document(name, text, *unpack_analysis(analysis), targets, metadata), target_ids)


@lru_cache(maxsize=10_000)
def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split()))


def load_metadata(project: Project, ids: Sequence[int]) -> list[dict[str, str]]:
    found: dict[int, dict[str, str]] = {}
    for at in range(0, len(ids), PAGE):
        with project.reading() as db:
            found |= {row[0]: row[1] for row in db.execute(_METADATA, {"ids": ids[at : at + PAGE]})}
    return [found[id] for id in ids]


def target_words(project: Project, ids: Sequence[int]) -> dict[int, tuple[str, Word]]:
    """The name and the word of each target."""
    found: dict[int, tuple[str, Word]] = {}
    for at in range(0, len(ids), PAGE):
        with project.reading() as db:
            rows = db.execute(_WORDS, {"ids": ids[at : at + PAGE]}).all()
        found |= {id: (name, Word.of(lemma, pos)) for id, name, lemma, pos in rows}
    return found


class ReadAhead:
    """The decisions on one document after another, as `decisions_in` gives them, but with fewer queries."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._read: dict[int, dict[int, dict[int, Decision]]] = {}

    def of(self, stored: Stored) -> dict[int, dict[int, Decision]]:
        if stored.id not in self._read:
            with self._project.reading() as db:
                rows = db.execute(_STANDING, {"first": stored.id}).all()
            stop = rows[-1][0] if len(rows) == PAGE else stored.id + PAGE  # the last may be cut short
            self._read = {id: {} for id in range(stored.id, stop)}
            for row in rows:
                if row[0] < stop:
                    self._read[row[0]].setdefault(row[1], {})[row[2]] = read_row(row)
        if stored.id not in self._read:  # it has more than a page of them
            return decisions_in(self._project, stored.id, stored.target_ids)
        return self._read[stored.id]
