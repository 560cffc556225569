"""Sending a project's documents through a system."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from operator import attrgetter, itemgetter

from sqlalchemy import bindparam, select

from annotator.choice import Choice
from annotator.jobs import Parcel, batched, corpus_digest, is_much, job_size
from annotator.progress import Progress
from annotator.project import runs, vector_cache
from annotator.project.documents import DocumentInfo, load_document, load_targets
from annotator.project.file import Project
from annotator.project.loaded import Systems
from annotator.project.packing import unpack_document
from annotator.project.patching import Patch
from annotator.project.tables import content
from annotator.systems.base import Scores, Setup

_CONTENT = select(*content.c["text", "analysis"]).where(content.c.document_id == bindparam("id"))


def scored(
    project: Project,
    systems: Systems,
    choice: Choice,
    setup: Setup,
    wanted: Sequence[DocumentInfo],
    progress: Progress,
    run: runs.Run | None = None,
) -> Iterator[tuple[DocumentInfo, list[int], Scores] | None]:
    """Each document with its targets' ids and their scores, and None before each wait.

    Vectors go to the cache. Of a document that was edited since `run`, only the changed places are read.
    """
    title, total = f"Suggesting: {choice.info.title}", sum(info.target_count for info in wanted)
    earlier = runs.outdated(project, run) if run and not choice.info.pooled else {}
    in_hand: deque[list[tuple[DocumentInfo, list[int], Patch | None]]] = deque()
    workers, finished = systems.workers.for_step(is_much(choice, total, len(wanted))), 0

    def report(what: str, share: float) -> None:
        awaited = sum(info.target_count for info, *_ in in_hand[0]) if share else 0
        progress(what or title, (finished + share * awaited) / (total or 1))

    def parcel(info: DocumentInfo) -> Parcel:
        report(title, 0)
        if run and info.id in earlier:
            old = runs.suggestions_in(project, info.id, [run.label])[run.label]
            vectors = vector_cache.load(project, info._replace(revision=earlier[info.id]), len(old.targets))
            stored = load_document(project, info.id)
            patch = Patch(project.lexicon, stored, old, vectors)
            in_hand[-1].append((info, stored.target_ids, patch))
            return partial(itemgetter(0), [patch.excerpt])
        with project.reading() as db:
            text, analysis = db.execute(_CONTENT, {"id": info.id}).one()
        targets = load_targets(project, info.id)
        in_hand[-1].append((info, list(targets), None))
        return partial(unpack_document, info.name, text, analysis, _as_json(list(targets.values())))

    def jobs() -> Iterator[list[Parcel]]:
        size = job_size(choice, total, workers.count)
        for batch in batched(wanted, attrgetter("target_count"), size):
            in_hand.append([])
            yield list(map(parcel, batch))

    work = partial(systems.bench.scores, choice, corpus_digest(setup))
    with closing(workers.map(work, jobs(), report)) as results:
        for job in results:
            for (info, target_ids, patch), scores in zip(in_hand.popleft(), job, strict=True):
                scores = patch.applied(scores) if patch else scores
                if scores.vectors is not None:
                    vector_cache.store(project, info, scores.vectors)
                    if patch:
                        vector_cache.discard(project, info._replace(revision=earlier[info.id]))
                finished += info.target_count
                yield info, target_ids, scores
                report(title, 0)
            yield None


def _as_json(rows: Sequence[object]) -> list[str]:
    """In pieces, as making one holds the interpreter's lock."""
    return [json.dumps(rows[at : at + 2000]) for at in range(0, len(rows), 2000)]
