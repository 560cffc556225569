"""Reading many documents in order, with a few queries for each batch of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from sqlalchemy import BindParameter, bindparam, select

from annotator.corpus import Document, Target, Word
from annotator.project.documents import PAGE, DocumentInfo, Stored, load_document
from annotator.project.file import Project
from annotator.project.packing import unpack_analysis
from annotator.project.tables import content, document, target

_MOST = 3 * PAGE  # targets in a batch
_IDS: BindParameter[int] = bindparam("ids", expanding=True)
_CONTENT = select(*document.c["id", "name", "metadata"], *content.c["text", "analysis"]).join(content)
_CONTENT = _CONTENT.where(document.c.id.in_(_IDS))
_TARGETS = select(*target.c["document_id", "id", "name", "tokens", "lemma", "pos"])
_TARGETS = _TARGETS.where(target.c.document_id.in_(_IDS), ~target.c.removed)
_WORDS = select(*target.c["id", "name", "lemma", "pos"]).where(target.c.id.in_(_IDS))
_METADATA = select(document.c.id, document.c.metadata).where(document.c.id.in_(_IDS))


def stream_documents(project: Project, documents: Sequence[DocumentInfo]) -> Iterator[Stored]:
    """As `load_document` gives them."""
    batch: list[int] = []
    size = 0
    for info in documents:
        if batch and size + info.target_count > _MOST:
            yield from _load(project, batch)
            batch, size = [], 0
        batch.append(info.id)
        size += info.target_count + 10  # a document without targets takes time too
    yield from _load(project, batch)


def _load(project: Project, ids: list[int]) -> Iterator[Stored]:
    if len(ids) == 1:  # it may be long, and is read in pages
        yield load_document(project, ids[0])
        return
    with project.reading() as db:
        contents = {row[0]: row[1:] for row in db.execute(_CONTENT, {"ids": ids})}
        rows = db.execute(_TARGETS, {"ids": ids}).all()
    targets = defaultdict(list)
    for document_id, id, name, places, lemma, pos in rows:
        tokens = _numbers(places)
        targets[document_id].append((tokens[0], id, Target(name, tokens, lemma, pos)))
    for id in ids:
        name, metadata, text, analysis = contents[id]
        ordered = sorted(targets[id])
        whole = Document(name, text, *unpack_analysis(analysis), [each[2] for each in ordered], metadata)
        yield Stored(id, whole, [each[1] for each in ordered])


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
