"""Reading a document for the window. That looks at little of a long one, so targets are made on demand."""

import json
from collections.abc import Sequence
from typing import cast, overload

import numpy as np
from sqlalchemy import bindparam, func, select

from annotator.corpus import Target
from annotator.project.documents import PAGE, Stored, load_content
from annotator.project.file import Project
from annotator.project.tables import target

_ROWS = 5 * PAGE
_PAGE = (
    select(*target.c["id", "start", "name", "tokens", "lemma", "pos"])
    .where(target.c.document_id == bindparam("document"), target.c.id > bindparam("after"), ~target.c.removed)
    .order_by(target.c.id)
    .limit(_ROWS)
    .subquery()
)
_COLUMNS = select(*map(func.json_group_array, _PAGE.c))


class _Targets(Sequence[Target]):
    def __init__(self, pages: list[list[str]], order: list[int]) -> None:
        self._pages, self._order = pages, order  # columns in JSON, and each place's row in those
        self._parsed: dict[int, list[list[str]]] = {}

    def __len__(self) -> int:
        return len(self._order)

    @overload
    def __getitem__(self, place: int) -> Target: ...
    @overload
    def __getitem__(self, place: slice) -> list[Target]: ...
    def __getitem__(self, place: int | slice) -> Target | list[Target]:
        if isinstance(place, slice):
            return [self[at] for at in range(len(self))[place]]
        page, row = divmod(self._order[place], _ROWS)
        if page not in self._parsed:
            self._parsed[page] = list(map(json.loads, self._pages[page]))
        names, tokens, lemmas, tags = self._parsed[page]
        return Target(names[row], tuple(map(int, tokens[row].split())), lemmas[row], tags[row])


def load_lazily(project: Project, document_id: int) -> Stored:
    """As `load_document`, but the targets can only be read."""
    ids: list[int] = []
    starts, pages = list[int](), list[list[str]]()
    while len(ids) == _ROWS * len(pages):
        with project.reading() as db:
            row = db.execute(_COLUMNS, {"document": document_id, "after": ids[-1] if ids else 0}).one()
        ids += json.loads(row[0])
        starts += json.loads(row[1])
        pages.append(list(row[2:]))
    order = np.argsort(starts, kind="stable")
    document = load_content(project, document_id, cast(list[Target], _Targets(pages, order.tolist())))
    return Stored(document_id, document, np.array(ids, np.int64)[order].tolist())
