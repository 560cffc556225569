"""Ids for documents that bring none, and prefixes that keep apart the ids of different files."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from annotator.corpus import Document

_TRIED = 50


def _spellings(name: str) -> Iterator[str]:
    stem = re.sub(r"[^\w-]+", "_", name).strip("_") or "text"
    return (stem if n == 1 else f"{stem}-{n}" for n in count(1))


def free_id(name: str, taken: Container[str]) -> str:
    """`name` as an id: with no spaces or dots, and numbered if it is taken."""
    for id in islice(_spellings(name), _TRIED):
        if id not in taken:
            return id
    stem = next(_spellings(name))  # thousands of rows may share an id, so go on by bisection
    return f"{stem}-{bisect_left(range(2**40), True, _TRIED, key=lambda n: f'{stem}-{n}' not in taken)}"


class IdSet(NamedTuple):
    """The document and target ids of one source, and its prefix if that may no longer change."""

    name: str
    ids: Collection[str]
    prefix: str | None = None


def prefixes(sources: Sequence[IdSet]) -> list[str]:
    """For each source, its name and a dot if its ids clash with another's, else nothing."""
    uses = Counter((source.prefix or "") + id for source in sources for id in source.ids)
    taken = set(uses)
    chosen = []
    for name, ids, prefix in sources:
        if prefix is None and any(uses[id] > 1 for id in ids):
            prefix = next(f"{p}." for p in _spellings(name) if taken.isdisjoint(f"{p}.{id}" for id in ids))
            taken.update(prefix + id for id in ids)
        chosen.append(prefix or "")
    return chosen


def ids_of(documents: Sequence[Document]) -> set[str]:
    return {d.id for d in documents} | {target.id for d in documents for target in d.targets}


def prefixed(document: Document, prefix: str) -> Document:
    if not prefix:
        return document
    return replace(
        document,
        id=prefix + document.id,
        sentences=[sentence._replace(id=prefix + sentence.id) for sentence in document.sentences],
        targets=[target._replace(id=prefix + target.id) for target in document.targets],
    )
