"""Reading a document for the window. That looks at little of a long one, so its parts are made on demand."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import TypeVar, cast, overload

import numpy as np
from sqlalchemy import bindparam, func, select

from annotator.corpus import Document, Target, Token
from annotator.project.documents import PAGE, Stored, load_content
from annotator.project.file import Project
from annotator.project.packing import PIECE, analysis_pieces, offsets_in, tokens_in
from annotator.project.tables import target
from annotator.systems.ragged import Ints

T = TypeVar("T")

_ROWS = PAGE
_PAGE = (
    select(*target.c["id", "start", "name", "tokens", "lemma", "pos"])
    .where(target.c.document_id == bindparam("document"), target.c.id > bindparam("after"), ~target.c.removed)
    .order_by(target.c.id)
    .limit(_ROWS)
    .subquery()
)
_COLUMNS = select(*map(func.json_group_array, _PAGE.c))


class _Paged(Sequence[T]):
    """Item i is row `rows[i]` of pages that are each made when first needed."""

    def __init__(self, rows: Sequence[int], size: int, page: Callable[[int], list[T]]) -> None:
        self._rows, self._size, self._page = rows, size, cache(page)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> list[T]: ...
    def __getitem__(self, place: int | slice) -> T | list[T]:
        if isinstance(place, slice):
            return [self[at] for at in range(len(self))[place]]
        page, row = divmod(self._rows[place], self._size)
        return self._page(page)[row]


def load_lazily(project: Project, document_id: int) -> tuple[Stored, Ints]:
    """As `load_document`, but tokens and targets can only be read. With the tokens' starts and ends."""
    ids, starts, pages = list[int](), list[int](), list[Sequence[str]]()
    while len(ids) == _ROWS * len(pages):
        with project.reading() as db:
            row = db.execute(_COLUMNS, {"document": document_id, "after": ids[-1] if ids else 0}).one()
        ids += json.loads(row[0])
        starts += json.loads(row[1])
        pages.append(row[2:])
    name, metadata, text, analysis = load_content(project, document_id)
    sentences, pieces = analysis_pieces(analysis)
    offsets, order = offsets_in(pieces), np.argsort(starts, kind="stable")
    tokens = _Paged(range(offsets.shape[1]), PIECE, lambda at: tokens_in(pieces[at]))
    targets = _Paged(order.tolist(), _ROWS, lambda at: _targets(pages[at]))
    document = Document(
        name, text, cast(list[Token], tokens), sentences, cast(list[Target], targets), metadata
    )
    return Stored(document_id, document, np.array(ids, np.int64)[order].tolist()), offsets


def _targets(columns: Sequence[str]) -> list[Target]:
    names, tokens, lemmas, tags = map(json.loads, columns)
    return list(map(Target, names, [tuple(map(int, each.split())) for each in tokens], lemmas, tags))
