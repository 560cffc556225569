"""Turning sources into rows that are ready to store, in other processes where there is much to do."""

import pickle
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from annotator.corpus import Document, Labels, Word
from annotator.errors import FileError
from annotator.formats.sources import Reader, Source
from annotator.lexicon import Lexicon
from annotator.progress import Progress, part
from annotator.project.documents import PAGE, target_row
from annotator.project.packing import pack_analysis
from annotator.project.targets import own_row
from annotator.text.language import other_language
from annotator.text.own_words import claims
from annotator.workers import CORES, Processes, Workers

T = TypeVar("T")

_LITTLE = 100_000  # bytes that are read sooner than another process starts
_BATCH = 50_000  # bytes: about a fifth of a second's work
_BATCH_FILES = 200
_MOST_WORKERS = 4  # more would wait for the one that stores


class Prepared(NamedTuple):
    """A document. Unpickling holds the interpreter's lock, so its targets stay pickled in small pages."""

    name: str
    text: str
    analysis: bytes
    metadata: dict[str, str]
    target_count: int
    pages: list[bytes]
    labels: Labels
    language: str | None  # if it is not the lexicon's

    def targets(self, document_id: int) -> Iterator[list[dict[str, object]]]:
        return ([row | {"document_id": document_id} for row in pickle.loads(page)] for page in self.pages)


Outcome: TypeAlias = list[Prepared] | FileError


class _Failure(FileError):
    """One that can be pickled."""

    def __init__(self, message: str) -> None:
        Exception.__init__(self, message)


def prepare(
    lexicon: Lexicon,
    new_words: tuple[Word, ...],
    jobs: Iterable[tuple[T, Source | None]],
    size: int,
    progress: Callable[[T, float], None],
) -> Generator[tuple[T, Outcome], None, None]:
    """Each job's tag with its outcome, in order. `progress` is given the tag of the next, and its share.

    `new_words` are the project's own, which the lexicon lacks. `size` is that of all the sources, in bytes.
    """
    is_little = size < _LITTLE
    in_window = threading.current_thread() is not threading.main_thread()
    tags: deque[list[T]] = deque()

    def batches() -> Iterator[list[Source | None]]:
        for batch in _batches(jobs, 1 if is_little else _BATCH_FILES):
            tags.append([tag for tag, _ in batch])
            yield [source for _, source in batch]

    def report(what: str, share: float) -> None:
        progress(tags[0][0], share)

    with Workers() if is_little else Processes(min(CORES, _MOST_WORKERS), gentle=in_window) as workers:
        for outcomes in workers.map(_Preparer(lexicon, new_words), batches(), report):
            yield from zip(tags.popleft(), outcomes, strict=True)


@lru_cache(1)
def _kept(folder: Path, new_words: tuple[Word, ...]) -> "_Preparer":
    return _Preparer(Lexicon(folder), new_words)


class _Preparer:
    def __init__(self, lexicon: Lexicon, new_words: tuple[Word, ...]) -> None:
        self._reader, self._new_words = Reader(lexicon), new_words

    def __reduce__(self) -> tuple[object, ...]:
        """A worker keeps one, with the words that it has looked up."""
        return _kept, (self._reader.lexicon.folder, self._new_words)

    def __call__(self, sources: list[Source | None], progress: Progress) -> list[Outcome]:
        return [self._source(source, progress) if source else [] for source in sources]

    def _source(self, source: Source, progress: Progress) -> Outcome:
        prepared = []
        try:
            for document in self._reader.read(source, part(progress, 0, 0.9)):
                progress("", 0.5 if source.format.has_tokens else 0.9)
                prepared.append(self._document(document, source))
        except FileError as error:
            return _Failure(str(error))
        return prepared

    def _document(self, one: Document, source: Source) -> Prepared:
        lexicon = self._reader.lexicon
        own = list(claims(lexicon, one, self._new_words)) if self._new_words else []
        if source.format.has_tokens:  # its targets stay, for their keys
            own = [claim for claim in own if not claim[2]]
        replaced = {place for *_, in_way in own for place in in_way}
        rows = [target_row(0, one, each) for place, each in enumerate(one.targets) if place not in replaced]
        rows += (own_row(0, one, tokens, word) for tokens, word, _ in own)
        pages = [pickle.dumps(rows[at : at + PAGE]) for at in range(0, len(rows), PAGE)]
        language = other_language(one.text, lexicon)
        return Prepared(
            one.id, one.text, pack_analysis(one), one.metadata, len(rows), pages, one.labels, language
        )


def _batches(jobs: Iterable[tuple[T, Source | None]], most: int) -> Iterator[list[tuple[T, Source | None]]]:
    """A large source goes alone."""
    batch: list[tuple[T, Source | None]] = []
    size = 0
    for job in jobs:
        more = len(job[1].data) if job[1] else 0
        if batch and (size + more > _BATCH or len(batch) == most):
            yield batch
            batch, size = [], 0
        batch.append(job)
        size += more
    if batch:
        yield batch
