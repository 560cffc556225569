"""Drawing a task's items.

Targets are taken in an order that only the seed and their ids decide. So the same draw gives the same
items, and a top-up goes on where the last draw stopped.
"""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from annotator.errors import AnnotatorError
from annotator.formats.headwords import Headword
from annotator.progress import Progress, silent, tracked
from annotator.project.annotators import Annotator, folded
from annotator.project.census import Census
from annotator.project.documents import DocumentInfo, list_documents, load_document
from annotator.project.file import Project
from annotator.project.scope import Scope
from annotator.project.tasks import Task, Terms, find_task, items_of, list_tasks, save_task
from annotator.wording import counted


@dataclass(frozen=True)
class Draw:
    """Every count includes the items that the task has already."""

    words: Sequence[Headword] = ()  # none for all words
    documents: Sequence[str] = ()  # by title or id; with `collections`, none for all
    collections: Sequence[str] = ()
    per_word: int | None = None  # in each collection, unless the word has a quota of its own
    total: int | None = None
    per_document: int | None = None
    skip_repeats: bool = False  # of a sentence
    skip_earlier: bool = False  # other tasks' items
    several_senses: bool = False
    seed: int = 0

    def describe(self) -> str:
        words = "; ".join(map(str, self.words)) or "all words"
        places = [*(f"the collection {name}" for name in self.collections), *self.documents]
        parts = [
            f"{words} in {', '.join(places) or 'all documents'}",
            f"{self.per_word} occurrences of each word in each collection" if self.per_word else "",
            f"{self.total} in all" if self.total else "",
            f"at most {self.per_document} from a document" if self.per_document else "",
            "no sentence twice" * self.skip_repeats,
            "none from other tasks" * self.skip_earlier,
            "only words with several senses" * self.several_senses,
            f"seed {self.seed}",
        ]
        return "; ".join(filter(None, parts))


class Sampled(NamedTuple):
    task: Task
    added: int
    items: int
    notes: list[str]  # such as on words that fell short

    @property
    def summary(self) -> str:
        return (
            f"Added {counted(self.added, 'item')} to the task “{self.task.name}”, which has {self.items:,}."
        )


def lot(*parts: object) -> bytes:
    """A place in a random order, the same on every machine."""
    return hashlib.blake2b(repr(parts).encode(errors="replace"), digest_size=8).digest()


def whole_census(project: Project, progress: Progress = silent) -> Census:
    census = Census(project, Annotator(0, ""))
    census.follow(list_documents(project), Scope())
    while census.read_on():
        progress("Counting the words", 0)
    return census


def sample(project: Project, name: str, terms: Terms, draw: Draw, progress: Progress = silent) -> Sampled:
    """Make the task, or top it up."""
    known = find_task(project, name)
    drawing = _Drawing(whole_census(project, progress), draw, list(items_of(project, known)) if known else [])
    others = {other.name: items_of(project, other) for other in list_tasks(project) if other != known}
    if draw.skip_earlier:
        drawing.bar([id for items in others.values() for id in items])
    added = drawing.run(progress)
    notes = drawing.shortfalls()
    if not (added or known):
        raise AnnotatorError(" ".join(["no target fits that sample, so no task was made.", *notes[:3]]))
    notes += (
        f"The task “{other}” has {shared:,} of these items too, and shares their labels."
        for other, items in others.items()
        if (shared := len(items.keys() & added))
    )
    if added:
        terms = terms._replace(draws=(*terms.draws, f"{counted(len(added), 'item')}: {draw.describe()}"))
    whole = not (draw.words or draw.per_word or draw.total or draw.per_document)
    return Sampled(save_task(project, name, terms, added, whole), len(added), drawing.size, notes)


class _Drawing:
    def __init__(self, census: Census, draw: Draw, held: list[int]) -> None:
        self._census, self._draw, self._scope = census, draw, Scope(draw.words)
        self._infos = {info.id: info for info in list_documents(census.project)}
        self._chosen = _chosen_documents(list(self._infos.values()), draw)
        self._in_document, self._in_stratum = Counter[int](), Counter[tuple[int, str]]()
        self._barred, self._sentences = set[int](), set[bytes]()
        self._fingerprints = cache(self._read_fingerprints)
        self._entries = [self._scope.place(word) for word in census.words]
        self.size = 0
        for target in held:
            self._take(target)

    def bar(self, targets: list[int]) -> None:
        self._barred.update(targets)
        if self._draw.skip_repeats:
            self._sentences.update(map(self._fingerprint, targets))

    def _stratum(self, target: int) -> tuple[int, str]:
        """A listed word, or else any one word, in one collection."""
        word = int(self._census.words_of[target])
        collection = self._infos[int(self._census.documents[target])].collection
        return self._entries[word] if self._scope else word, collection

    def _quota(self, entry: int) -> int | None:
        return (self._scope.entries[entry].quota if self._scope else None) or self._draw.per_word

    def _take(self, target: int) -> None:
        self.bar([target])
        self._in_document[int(self._census.documents[target])] += 1
        self._in_stratum[self._stratum(target)] += 1
        self.size += 1

    def _read_fingerprints(self, document_id: int) -> dict[int, bytes]:
        """Each target's sentence, but for case, spacing and punctuation, with its place there."""
        stored = load_document(self._census.project, document_id)
        document, found = stored.document, {}

        @cache
        def letters(first: int, stop: int) -> str:
            text = document.text[document.tokens[first].start : document.tokens[stop - 1].end]
            return "".join(filter(str.isalnum, text.casefold()))

        for id, target in zip(stored.target_ids, document.targets, strict=True):
            _, first, stop = document.sentence_of(target)
            found[id] = lot(letters(first, stop), len(letters(first, target.tokens[0] + 1)))
        return found

    def _fingerprint(self, target: int) -> bytes:
        return self._fingerprints(int(self._census.documents[target]))[target]

    def _allowed(self, targets: list[int]) -> Iterator[int]:
        draw, census = self._draw, self._census
        for target in targets:
            is_full = self._in_document[int(census.documents[target])] >= (draw.per_document or np.inf)
            if not (is_full or target in self._barred) and not (
                draw.skip_repeats and self._fingerprint(target) in self._sentences
            ):
                yield target

    def _queues(self, progress: Progress) -> dict[tuple[int, str], list[int]]:
        """With no words named, a total is drawn from all the targets alike."""
        census, draw = self._census, self._draw
        wanted = np.array([word in self._scope for word in census.words])
        wanted &= census.sense_counts > 1 if draw.several_senses else np.arange(len(wanted)) > 0
        targets = np.flatnonzero(wanted[census.words_of] & np.isin(census.documents, self._chosen))
        places = zip(census.documents[targets].tolist(), census.spans[targets].tolist(), strict=True)
        lots = [lot(draw.seed, self._infos[id].name, span) for id, span in places]
        queues = defaultdict(list)
        for _, target in tracked(sorted(zip(lots, targets.tolist(), strict=True)), "Sampling", progress):
            queues[self._stratum(target) if draw.words or draw.per_word else (-1, "")].append(target)
        return queues

    def run(self, progress: Progress) -> list[int]:
        """The strata take turns, the emptiest first, so that a total is shared evenly."""
        queues = {stratum: self._allowed(targets) for stratum, targets in self._queues(progress).items()}
        added, turn = list[int](), 0
        while queues:
            turn += 1
            progress("Sampling", 1)
            for stratum in [each for each in queues if self._in_stratum[each] < turn]:
                if self.size >= (self._draw.total or np.inf):
                    return added
                if turn > (self._quota(stratum[0]) or np.inf) or not (target := next(queues[stratum], 0)):
                    del queues[stratum]
                else:
                    self._take(target)
                    added.append(target)
        return added

    def shortfalls(self) -> list[str]:
        if self.size >= (self._draw.total or np.inf):
            return []
        collections = sorted({self._infos[id].collection for id in self._chosen})
        notes = [
            f"{entry._replace(quota=None)}: {f'only {count}' if count else 'none'} in {collection}."
            for at, entry in enumerate(self._scope.entries)
            for collection in collections
            if (count := self._in_stratum[at, collection]) < (self._quota(at) or 1)
        ]
        return notes + [f"There are fewer than {self._draw.total} to draw."] * bool(self._draw.total)


def _chosen_documents(documents: list[DocumentInfo], draw: Draw) -> list[int]:
    by_name, by_collection = defaultdict(list), defaultdict(list)
    for info in documents:
        by_collection[folded(info.collection)].append(info.id)
        for name in {info.title, info.name}:
            by_name[folded(name)].append(info.id)
    for name in (name for name in draw.documents if folded(name) not in by_name):
        raise AnnotatorError(f"no document has the title or id “{name}”")
    for name in (name for name in draw.collections if folded(name) not in by_collection):
        known = ", ".join(list(dict.fromkeys(info.collection for info in documents))[:20])
        raise AnnotatorError(f"there is no collection “{name}”. There are: {known}")
    chosen = [id for name in draw.documents for id in by_name[folded(name)]]
    chosen += (id for name in draw.collections for id in by_collection[folded(name)])
    return chosen or [info.id for info in documents]
