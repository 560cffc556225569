"""Suggestions for files with no project, with only a little of them in memory at a time."""

import hashlib
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import cached_property, partial
from importlib import metadata
from itertools import chain, islice
from operator import attrgetter
from pathlib import Path

import numpy as np

from annotator.choice import Choice
from annotator.corpus import Document
from annotator.formats.collection import sources_in
from annotator.formats.ids import prefixed
from annotator.jobs import MIXED_AT_ONCE, Bench, Parcel, batched, corpus_digest, is_much, job_size, part_steps
from annotator.lexicon import Lexicon
from annotator.lots import Lot, input_jobs, read_lots, unpack
from annotator.progress import Progress, part, silent
from annotator.shelf import Shelf, clear_abandoned, lasting_shelf
from annotator.systems.base import Scores
from annotator.systems.combined import mix_for
from annotator.systems.evidence import Evidence, Gathering
from annotator.systems.spilling import mixed_in_turn
from annotator.workers import Workers

_MANY_JOBS = 8  # of reading: so many are worth starting processes for
_SHORT = 100_000  # bytes: less input is quicker to do again than to keep


@contextmanager
def tagging(
    paths: list[Path],
    choice: Choice,
    lexicon: Lexicon,
    workers: Workers,
    progress: Progress = silent,
    note: Callable[[str], object] = lambda line: None,
) -> Iterator[Iterator[tuple[Document, Scores]]]:
    """Every file is read before the first result. What was finished before an interruption is not redone."""
    clear_abandoned()
    bench, corpus = Bench(lexicon), corpus_digest(choice.setup(lexicon, progress))
    jobs = input_jobs(sources_in(paths, note))
    first = list(islice(jobs, _MANY_JOBS))
    is_long = sum(len(each.source.data) for job in first for each in job) > _SHORT
    name = _name(paths, choice, corpus, lexicon)
    with lasting_shelf(name, note) if is_long else nullcontext(Shelf()) as shelf:
        readers, jobs = workers.for_step(len(first) == _MANY_JOBS), chain(first, jobs)
        del first
        lots, prefixes = read_lots(bench, jobs, shelf, readers, part(progress, 0, 0.15), note)
        run = _Run(bench, corpus, lots, shelf, workers)
        results = (run.mixed if choice.info.parts else run.scores)(choice, part(progress, 0.15, 1))
        documents = (
            prefixed(unpack(each.content), prefixes[each.file])
            for lot in lots
            for each in shelf.get(lot.name)
        )
        with closing(results):
            yield zip(documents, results, strict=True)


def _name(paths: list[Path], choice: Choice, corpus: str | None, lexicon: Lexicon) -> str:
    facts = [path.resolve() for path in paths], choice.label, corpus, lexicon.folder, lexicon.digest
    return hashlib.sha256(repr((facts, metadata.version("sense-annotator"))).encode()).hexdigest()[:24]


class _Run:
    def __init__(
        self, bench: Bench, corpus: str | None, lots: Sequence[Lot], shelf: Shelf, workers: Workers
    ) -> None:
        self._bench, self._corpus, self._lots, self._shelf, self._workers = (
            bench,
            corpus,
            lots,
            shelf,
            workers,
        )

    def _key(self, choice: Choice, lot: Lot) -> str:
        return f"{lot.name}-{choice.info.name}" + f"-{self._whole}" * choice.info.pooled

    @cached_property
    def _whole(self) -> str:
        return hashlib.sha256(" ".join(lot.name for lot in self._lots).encode()).hexdigest()[:24]

    def scores(self, choice: Choice, progress: Progress) -> Generator[Scores, None, None]:
        with closing(self._shelve(choice, progress)) as work:
            for lot in self._lots:
                while self._key(choice, lot) not in self._shelf:
                    next(work)
                yield from self._shelf.get(self._key(choice, lot))

    def _shelve(self, choice: Choice, progress: Progress) -> Generator[None, None, None]:
        """The scores that the shelf lacks, yielding after each job."""
        shelf, done = self._shelf, 0
        lacking = [lot for lot in self._lots if self._key(choice, lot) not in shelf]
        lacking = list(self._lots) if lacking and choice.info.pooled else lacking
        targets = sum(lot.targets for lot in lacking)
        workers = self._workers.for_step(is_much(choice, targets, sum(lot.documents for lot in lacking)))
        jobs = list(batched(lacking, attrgetter("targets"), job_size(choice, targets, workers.count)))

        def parcels(job: list[Lot]) -> list[Parcel]:
            return [partial(unpack, each.content) for lot in job for each in shelf.get(lot.name)]

        def report(what: str, share: float) -> None:
            progress(what or f"Suggesting: {choice.info.title}", (done + share) / len(jobs))

        work = partial(self._bench.scores, choice, self._corpus)
        with closing(workers.map(work, map(parcels, jobs), report)) as results:
            for job, found in zip(jobs, map(iter, results), strict=True):
                for lot in job:
                    shelf.put(self._key(choice, lot), list(islice(found, lot.documents)))
                report("", 1)
                done += 1
                yield

    def mixed(self, choice: Choice, progress: Progress) -> Generator[Scores, None, None]:
        parts = choice.parts_for(self._bench.lexicon)
        for each, step in zip(
            reversed(parts), part_steps(choice, len(parts), part(progress, 0, 0.95)), strict=True
        ):
            deque(self._shelve(each, step), 0)
        batches = list(batched(self._lots, attrgetter("targets"), MIXED_AT_ONCE))

        def evidence(batch: list[Lot]) -> Evidence:
            gathering = Gathering(self._bench.lexicon, len(parts))
            said = ([one for lot in batch for one in self._shelf.get(self._key(p, lot))] for p in parts)
            for at, (scores, *others) in enumerate(zip(*said, strict=True)):
                targets = np.arange(len(scores.starts) - 1)
                gathering.add(at, targets, scores, [other.probabilities for other in others])
            return gathering.evidence()

        rows = sum(lot.targets for lot in self._lots)
        mixed = mixed_in_turn(
            map(evidence, batches), rows, mix_for(self._bench.lexicon), part(progress, 0.95, 1)
        )
        for batch, (outline, probabilities) in zip(batches, mixed, strict=True):
            for at in range(sum(lot.documents for lot in batch)):
                yield outline.scores(at, probabilities)[1]
