"""The per-document steps of systems, cut into jobs that give the same results on any worker."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias, TypeVar

from annotator.choice import Choice
from annotator.corpus import Document
from annotator.errors import AnnotatorError
from annotator.formats.sources import Reader
from annotator.lexicon import Lexicon, open_lexicon
from annotator.lexicon.install import with_digest
from annotator.progress import Progress, part
from annotator.systems.base import Scores, Setup, System

T = TypeVar("T")

Parcel: TypeAlias = Callable[[], Document]
"""A document that stays packed until a system reads it."""

TARGETS = 2000  # in a job: about a second's work
MIXED_AT_ONCE = 20_000  # targets
MUCH = 50_000  # targets: so many are worth starting processes for

_KEPT = 6  # systems: those used last stay loaded
_SHARING = {"ppr": 70_000}  # its documents share their walks, so more at once are cheaper


class Bench:
    """A lexicon and the systems that are loaded with it. Sent to a worker, it becomes that worker's own."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._loaded: dict[tuple[str, str | None], System] = {}
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Callable[..., "Bench"], tuple[Path, str, str]]:
        return _own_bench, (self.lexicon.folder, self.lexicon.title, self.lexicon.digest)

    @cached_property
    def reader(self) -> Reader:
        return Reader(self.lexicon)

    def scores(
        self, choice: Choice, corpus: str | None, parcels: Sequence[Parcel], progress: Progress
    ) -> list[Scores]:
        """`corpus` is the digest of the choice's."""
        with self._lock:
            if not (system := self._loaded.pop((choice.label, corpus), None)):
                setup = choice.setup(self.lexicon, part(progress, 0, 0))
                if corpus_digest(setup) != corpus:
                    raise AnnotatorError(f"{choice.corpus} has changed, or is not the same on every machine")
                system = choice.info.load(setup, progress)
            self._loaded = dict(list(self._loaded.items())[1 - _KEPT :]) | {(choice.label, corpus): system}
        return list(system.suggest(_Opened(parcels), progress))


@cache
def _own_bench(folder: Path, title: str, digest: str) -> Bench:
    if digest and not folder.is_dir():
        if lexicon := with_digest(digest):
            return Bench(lexicon)
        raise AnnotatorError(f"a worker lacks {title}. Add it on every machine: annotator lexicon add FILE")
    return Bench(Lexicon(folder) if folder.is_dir() else open_lexicon())


class _Opened:
    def __init__(self, parcels: Sequence[Parcel]) -> None:
        self._parcels = parcels

    def __len__(self) -> int:
        return len(self._parcels)

    def __iter__(self) -> Iterator[Document]:
        return (parcel() for parcel in self._parcels)


def corpus_digest(setup: Setup) -> str | None:
    return setup.corpus.digest if setup.corpus else None


def is_much(choice: Choice, targets: int, documents: int) -> bool:
    """Whether there is much work that workers can share."""
    return targets >= MUCH and documents > 1 and not choice.info.pooled


def part_steps(choice: Choice, parts: int, progress: Progress) -> list[Progress]:
    """For each part of a mix, the last first: those are quicker than the encoder."""
    others = parts - 1
    edges = [0, *(0.3 * (at + 1) / others for at in range(others)), 1]
    return [part(progress, *stretch, f"Suggesting: {choice.info.title}") for stretch in pairwise(edges)]


def job_size(choice: Choice, targets: int, workers: int) -> int:
    """In targets, where so many workers have so many to do. A pooled system takes them all at once."""
    if choice.info.pooled:
        return targets + 1
    rounds = targets // (_SHARING.get(choice.info.name, TARGETS) * workers) + 1
    return max(TARGETS, targets // (rounds * workers) + 1)


def batched(items: Iterable[T], weight: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Runs of items, each ending as it reaches the size."""
    batch: list[T] = []
    total = 0
    for item in items:
        batch.append(item)
        if (total := total + weight(item)) >= size:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch
