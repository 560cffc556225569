"""Documents and their targets, as stored."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, func, select, update

from annotator.corpus import Document, Target
from annotator.formats.ids import IdSet, prefixes
from annotator.project.file import Project
from annotator.project.packing import unpack_analysis
from annotator.project.tables import content, document, source, target

PAGE = 1000
"""The most rows to read or write before giving way."""

_CONTENT = select(*document.c["name", "metadata"], *content.c["text", "analysis"]).join(content)
_TEXTS = select(content.c.document_id, content.c.text).where(
    content.c.document_id.in_(bindparam("ids", expanding=True))
)
_TARGETS = (
    select(target.c.id, target.c.name, target.c.tokens, target.c.lemma, target.c.pos)
    .where(target.c.document_id == bindparam("document"), target.c.id > bindparam("after"), ~target.c.removed)
    .order_by(target.c.id)
    .limit(PAGE)
)


class DocumentInfo(NamedTuple):
    id: int
    source_id: int
    name: str
    title: str
    collection: str
    target_count: int
    revision: str


class Spot(NamedTuple):
    document_id: int
    target_id: int


class Stored(NamedTuple):
    id: int
    document: Document
    target_ids: list[int]  # in step with document.targets

    def target(self, id: int) -> Target:
        return self.document.targets[self.target_ids.index(id)]


def list_documents(project: Project, after: int = 0, removed: bool = False) -> list[DocumentInfo]:
    """In the order of import."""
    query = select(*(document.c[name] for name in DocumentInfo._fields)).join(source).where(source.c.ready)
    query = query.where(document.c.removed == removed).order_by(document.c.id).limit(PAGE // 2)
    listed: list[DocumentInfo] = []
    while True:
        with project.reading() as db:
            rows = db.execute(query.where(document.c.id > (listed[-1].id if listed else after))).all()
        listed += map(DocumentInfo._make, rows)
        if len(rows) < PAGE // 2:
            return listed


def target_row(document_id: int, within: Document, one: Target) -> dict[str, object]:
    name, tokens, lemma, pos = one
    where = {
        "tokens": " ".join(map(str, tokens)),
        "start": within.tokens[tokens[0]].start,
        "stop": within.tokens[tokens[-1]].end,
    }
    return {"document_id": document_id, "name": name, "lemma": lemma, "pos": pos, "uuid": None, **where}


def load_targets(project: Project, document_id: int) -> dict[int, Target]:
    """In reading order."""
    targets: dict[int, Target] = {}
    while True:
        with project.reading() as db:
            rows = db.execute(_TARGETS, {"document": document_id, "after": next(reversed(targets), 0)}).all()
        for id, name, tokens, lemma, pos in rows:
            targets[id] = Target(name, tuple(map(int, tokens.split())), lemma, pos)
        if len(rows) < PAGE:
            return dict(sorted(targets.items(), key=lambda pair: pair[1].tokens[0]))


def load_text(project: Project, document_id: int) -> str:
    with project.reading() as db:
        text: str = db.execute(select(content.c.text).filter_by(document_id=document_id)).scalar_one()
    return text


class Texts:
    """The texts of many documents, each read once. Threads may share it."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._known: dict[int, str] = {}

    def __getitem__(self, document_id: int) -> str:
        return self._known.get(document_id) or self.of([document_id])[document_id]

    def of(self, document_ids: Collection[int]) -> dict[int, str]:
        wanted = [id for id in document_ids if id not in self._known]
        for at in range(0, len(wanted), PAGE // 4):
            with self._project.reading() as db:
                rows = db.execute(_TEXTS, {"ids": wanted[at : at + PAGE // 4]}).all()
            self._known.update((row.document_id, row.text) for row in rows)
        return {id: self._known[id] for id in document_ids}


def load_content(project: Project, document_id: int) -> tuple[str, dict[str, str], str, bytes]:
    """Its name, metadata, text and packed analysis."""
    with project.reading() as db:
        name, metadata, text, analysis = db.execute(_CONTENT.where(document.c.id == document_id)).one()
    return name, metadata, text, analysis


def load_document(project: Project, document_id: int) -> Stored:
    name, metadata, text, analysis = load_content(project, document_id)
    targets = load_targets(project, document_id)
    whole = Document(name, text, *unpack_analysis(analysis), list(targets.values()), metadata)
    return Stored(document_id, whole, list(targets))


class TargetName(NamedTuple):
    source_id: int
    document_id: int
    id: int
    name: str
    lemma: str


def target_names(project: Project, documents: Collection[DocumentInfo]) -> Iterator[TargetName]:
    sources = {info.id: info.source_id for info in documents}
    query = select(*target.c["document_id", "id", "name", "lemma"]).order_by(target.c.id).limit(5 * PAGE)
    after = 0
    while True:
        with project.reading() as db:
            rows = db.execute(query.where(target.c.id > after, ~target.c.removed)).all()
        if not rows:
            return
        after = rows[-1].id
        yield from (TargetName(sources[row[0]], *row) for row in rows if row[0] in sources)


def source_prefixes(project: Project, documents: Sequence[DocumentInfo]) -> dict[int, str]:
    """What goes before each source's ids in an export, so that no two are alike."""
    ids: dict[int, set[str]] = defaultdict(set)
    for info in documents:
        ids[info.source_id].add(info.name)
    with project.reading() as db:
        rows = db.execute(select(source.c.id, source.c.name, source.c.prefix).order_by(source.c.id)).all()
    rows = [row for row in rows if row.id in ids]
    is_open = any(row.prefix is None for row in rows)
    if is_open and (any(row.prefix for row in rows) or _may_clash(project, documents)):
        for named in target_names(project, documents):
            ids[named.source_id].add(named.name)
    chosen = prefixes([IdSet(name, ids[id], prefix) for id, name, prefix in rows])
    return {row.id: prefix for row, prefix in zip(rows, chosen, strict=True)}


def fix_prefixes(project: Project, chosen: dict[int, str]) -> None:
    """Ids that have gone out must never change, whatever is imported later."""
    query = update(source).where(source.c.id == bindparam("source"), source.c.prefix.is_(None))
    with project.writing() as db:
        db.execute(query, [{"source": id, "prefix": prefix} for id, prefix in chosen.items()])


def _may_clash(project: Project, documents: Sequence[DocumentInfo]) -> bool:
    """Whether any id is used twice. Far quicker than finding out where."""
    seen, total = {info.name for info in documents}, len(documents)
    with project.reading() as db:
        last = db.scalar(select(func.max(target.c.id))) or 0
    for first in range(0, last + 1, 10 * PAGE):
        page = target.c.id.between(first, first + 10 * PAGE - 1)
        with project.reading() as db:
            names = (db.scalar(select(func.group_concat(target.c.name, " ")).where(page)) or "").split()
        seen.update(names)
        total += len(names)
    return len(seen) < total
