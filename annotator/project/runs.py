"""Runs of systems, and the suggestions that they stored."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select
from sqlalchemy.dialects.sqlite import insert

from annotator.choice import Choice
from annotator.errors import AnnotatorError
from annotator.project.documents import DocumentInfo
from annotator.project.file import Project
from annotator.project.packing import Suggestions
from annotator.project.tables import document, run, suggestion
from annotator.systems.catalogue import SYSTEMS

_SAVE_EVERY = 0.25  # seconds: short documents share a commit
_CURRENT = (suggestion.c.run_id == run.c.id) & (suggestion.c.stamp == run.c.stamp)
_STORE = insert(suggestion).prefix_with("OR REPLACE")
_IN_DOCUMENT = (
    select(run.c.label, suggestion.c.scores)
    .join_from(suggestion, run, _CURRENT)
    .where(suggestion.c.document_id == bindparam("document"))
    .order_by(suggestion.c.run_id)
)
_OF_SOME = _IN_DOCUMENT.where(run.c.label.in_(bindparam("labels", expanding=True)))


class Run(NamedTuple):
    id: int
    label: str
    system: str | None  # None for an outside system
    settings: dict[str, Any]
    seed: int
    corpus: str | None
    stamp: str

    @property
    def choice(self) -> Choice | None:
        """What would repeat it."""
        corpus = Path(self.corpus) if self.corpus else None
        return Choice(self.system, self.settings, self.seed, corpus) if self.system else None

    @property
    def learns(self) -> bool:
        """Whether its suggestions change with the decisions. Those that are stored never do."""
        return any(info.parts for info in SYSTEMS if info.name == self.system)


def list_runs(project: Project) -> list[Run]:
    with project.reading() as db:
        return [Run(*row) for row in db.execute(select(run).order_by(run.c.id))]


def find_run(project: Project, label: str) -> Run | None:
    return next((r for r in list_runs(project) if r.label.casefold() == label.casefold()), None)


def named_run(project: Project, label: str) -> Run:
    """Parts of a label, in any order, will do where only one run has them."""
    stored, parts = list_runs(project), set(label.casefold().split(","))
    alike = [r for r in stored if parts <= set(r.label.casefold().split(","))]
    if found := find_run(project, label) or (alike[0] if len(alike) == 1 else None):
        return found
    labels = "; ".join(r.label for r in stored) or "none yet. Make some with: annotator suggest"
    raise AnnotatorError(f"{project.path} has no suggestions from “{label}”. It has: {labels}")


def register(project: Project, label: str, choice: Choice | None = None, stamp: str = "") -> Run:
    """The run of this label. A new stamp puts its stored suggestions out of date."""
    known = find_run(project, label)
    if known and bool(known.system) != bool(choice):
        raise AnnotatorError(f"the name {label} is taken by another system in {project.path}")
    if known and known.stamp == stamp:
        return known
    values: dict[str, Any] = {"settings": {}, "seed": 0, "stamp": stamp}
    if choice:
        corpus = str(choice.corpus.resolve()) if choice.corpus else None
        settings = choice.info.complete(choice.settings)
        values |= {"system": choice.info.name, "settings": settings, "seed": choice.seed, "corpus": corpus}
    with project.writing() as db:
        db.execute(insert(run).values(label=label, **values).on_conflict_do_update(["label"], set_=values))
    return named_run(project, label)


def outdated(project: Project, of: Run) -> dict[int, str]:
    """The documents that were edited after this run read them, each with the revision that it read."""
    query = select(*suggestion.c["document_id", "revision"]).filter_by(run_id=of.id, stamp=of.stamp)
    query = query.join(document).where(document.c.revision != suggestion.c.revision)
    with project.reading() as db:
        return {row.document_id: row.revision for row in db.execute(query)}


def covered(project: Project, of: Run) -> set[int]:
    """The documents that have this run's suggestions, up to date."""
    ids = func.group_concat(suggestion.c.document_id, " ")  # as one row, which keeps a decision waiting less
    query = select(ids).select_from(suggestion).filter_by(run_id=of.id, stamp=of.stamp).join(document)
    with project.reading() as db:
        found = db.scalar(query.where(document.c.revision == suggestion.c.revision))
    return set(map(int, (found or "").split()))


def store(project: Project, of: Run, packed: Mapping[int, tuple[str, bytes]]) -> None:
    """Save, by document, the revision that was read and its packed `Suggestions`."""
    with project.writing() as db:
        for document_id, (revision, scores) in packed.items():
            values = {"document_id": document_id, "run_id": of.id, "stamp": of.stamp, "scores": scores}
            db.execute(_STORE, values | {"revision": revision})
            project.give_way()


def store_all(
    project: Project, of: Run, results: Iterable[tuple[DocumentInfo, Suggestions] | None]
) -> Iterator[list[int]]:
    """Save them as they come, yielding the ids of the documents in each commit. None asks for a commit."""
    waiting: dict[int, tuple[str, bytes]] = {}
    saved_at = time.monotonic()
    for result in chain(results, [None]):
        if result:
            waiting[result[0].id] = result[0].revision, result[1].pack()
        if waiting and (not result or time.monotonic() - saved_at > _SAVE_EVERY):
            store(project, of, waiting)
            yield list(waiting)
            waiting, saved_at = {}, time.monotonic()


def suggestions_in(
    project: Project, document_id: int, labels: Collection[str] | None = None
) -> dict[str, Suggestions]:
    """By the label of the run: every run's, or only those of `labels`."""
    with project.reading() as db:
        query = _IN_DOCUMENT if labels is None else _OF_SOME
        rows = db.execute(query, {"document": document_id, "labels": list(labels or ())}).all()
    return {label: Suggestions.unpack(scores) for label, scores in rows}
