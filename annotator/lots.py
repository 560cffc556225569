"""Files read by workers into lots of packed documents, which wait on a shelf."""

import hashlib
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from annotator.corpus import Document, Sentence, Target, Token
from annotator.formats.collection import language_notices, scan_notices
from annotator.formats.ids import IdSet, ids_of, prefixes
from annotator.formats.sources import Source
from annotator.jobs import TARGETS, Bench, batched
from annotator.progress import Progress, part
from annotator.shelf import Shelf
from annotator.text.language import other_language
from annotator.workers import Workers

_BYTES = 50_000  # of input in a job


class Input(NamedTuple):
    """A file, or a row of one, with the stretch of the whole input that it fills."""

    file: int
    source: Source
    start: float
    end: float


class Packed(NamedTuple):
    file: int
    targets: int
    content: bytes


class Lot(NamedTuple):
    """The shelf has its `Packed` documents under this name, which depends on their content."""

    name: str
    documents: int
    targets: int


class _Contents(NamedTuple):
    lots: list[Lot]
    files: list[int]  # of each document
    foreign: list[tuple[int, str, str]]  # the file, id and language of those in another language
    notices: list[str]


def input_jobs(sources: Iterable[tuple[Source, float, float]]) -> Iterator[list[Input]]:
    def numbered() -> Iterator[Input]:
        file, last = -1, None
        for source, start, end in sources:
            file += source.path != last or source.format.has_tokens
            last = source.path
            yield Input(file, source, start, end)

    return batched(numbered(), lambda each: len(each.source.data), _BYTES)


def read_lots(
    bench: Bench,
    jobs: Iterable[list[Input]],
    shelf: Shelf,
    workers: Workers,
    progress: Progress,
    note: Callable[[str], object],
) -> tuple[list[Lot], list[str]]:
    """The lots in order, and for each file the prefix that a new project would give its ids."""
    names: list[str] = []
    files: dict[int, Source] = {}
    sent: deque[tuple[str, float, float]] = deque()

    def lacking() -> Iterator[tuple[str, list[Input]]]:
        for job in jobs:
            files.update((each.file, Source(each.source.path, b"", each.source.kind)) for each in job)
            facts = [(file, source.id, source.kind, source.digest) for file, source, *_ in job]
            names.append(name := hashlib.sha256(repr(facts).encode()).hexdigest()[:24])
            if name not in shelf or not all(lot.name in shelf for lot in shelf.get(name).lots):
                sent.append((name, job[0].start, job[-1].end))
                yield name, job

    def report(what: str, share: float) -> None:
        part(progress, *sent[0][1:], "Reading")(what, share)

    with closing(workers.map(partial(_read, bench), lacking(), report)) as results:
        for contents, packed in results:
            for lot, documents in zip(contents.lots, packed, strict=True):
                shelf.put(lot.name, documents)
            report("", 1)
            shelf.put(sent.popleft()[0], contents)
    lots, counts, foreign = [], Counter[int](), []
    for contents in map(shelf.get, names):
        lots += contents.lots
        counts.update(contents.files)
        foreign += contents.foreign
        for line in contents.notices:
            note(line)
    named = [(f"{files[file].path}" + f", {id}" * (counts[file] > 1), code) for file, id, code in foreign]
    for line in language_notices(named, bench.lexicon):
        note(line)
    return lots, _prefixes(list(files.values()), lots, shelf)


def _read(
    bench: Bench, job: tuple[str, list[Input]], progress: Progress
) -> tuple[_Contents, list[list[Packed]]]:
    (name, inputs), packed, foreign, notices = job, [], [], []
    for at, (file, source, *_) in enumerate(inputs):
        for document in bench.reader.read(source, part(progress, at / len(inputs), (at + 1) / len(inputs))):
            packed.append(Packed(file, len(document.targets), _pack(document)))
            notices += scan_notices(source, document.metadata)
            if code := other_language(document.text, bench.lexicon):
                foreign.append((file, document.id, code))
    batches = list(batched(packed, lambda each: each.targets, TARGETS))
    lots = [Lot(f"{name}-{at}", len(b), sum(each.targets for each in b)) for at, b in enumerate(batches)]
    return _Contents(lots, [each.file for each in packed], foreign, notices), batches


def _pack(document: Document) -> bytes:
    """As columns, which pickle many times faster than rows."""
    rows: list[Sequence[tuple[object, ...]]] = [document.tokens, document.sentences, document.targets]
    columns = [list(zip(*each, strict=True)) for each in rows]
    return pickle.dumps((replace(document, tokens=[], sentences=[], targets=[]), columns))


def unpack(content: bytes) -> Document:
    loaded: tuple[Document, list[list[tuple[object, ...]]]] = pickle.loads(content)
    document, (tokens, sentences, targets) = loaded
    document.tokens.extend(map(Token._make, zip(*tokens, strict=True)))
    document.sentences.extend(map(Sentence._make, zip(*sentences, strict=True)))
    document.targets.extend(map(Target._make, zip(*targets, strict=True)))
    return document


def _prefixes(files: Sequence[Source], lots: Sequence[Lot], shelf: Shelf) -> list[str]:
    """The ids themselves are held only if their hashes show that some clash. Raw texts' never do."""

    def ids() -> Iterator[tuple[int, set[str]]]:
        return ((each.file, ids_of([unpack(each.content)])) for lot in lots for each in shelf.get(lot.name))

    if len(files) > 1 and any(file.format.has_tokens for file in files):
        hashes = np.sort(np.fromiter((hash(id) for _, own in ids() for id in own), np.int64))
        if (hashes[1:] == hashes[:-1]).any():
            by_file = [set[str]() for _ in files]
            for file, own in ids():
                by_file[file] |= own
            return prefixes([IdSet(file.name, own) for file, own in zip(files, by_file, strict=True)])
    return [""] * len(files)
