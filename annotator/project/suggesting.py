"""Running systems over a project's documents."""

import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator

from annotator.choice import Choice
from annotator.corpus import Document
from annotator.progress import Progress, part, silent
from annotator.project import runs, vector_cache
from annotator.project.documents import DocumentInfo, list_documents, load_document
from annotator.project.file import Project
from annotator.project.loaded import Systems, stamp
from annotator.project.overlap import check_unseen
from annotator.project.packing import Suggestions
from annotator.project.patching import Patch
from annotator.project.pool import Pool
from annotator.project.scope import in_scope
from annotator.systems.base import System
from annotator.systems.catalogue import find_system

_SAVE_EVERY = 0.25  # seconds: short documents share a commit
_ROUND = 20_000  # targets that one part of a mix does before the next takes its turn


def suggest(
    project: Project,
    choice: Choice,
    progress: Progress = silent,
    systems: Systems | None = None,
    first: int | None = None,
    only: Collection[int] | None = None,
    pool: Pool | None = None,
) -> Iterator[list[int]]:
    """Store the suggestions that are missing or out of date, yielding documents' ids as they are saved.

    Documents are taken in order from `first`, round to the one before it. `only` limits them, unless
    the system is pooled and so must read them all. Whatever was saved is kept if the run stops early.
    With a headword list, documents that have none of its words are left out, unless `only` names them.

    A mix stores the suggestions of its parts, and without `only` its own, from `pool` if there is one.
    """
    info, setup = choice.info, choice.setup(project.lexicon, progress)
    systems = systems or Systems(project.lexicon)
    documents = list_documents(project)
    if only is None or (info.pooled and not info.parts):
        documents = in_scope(project, documents)
    if info.corpus == "labelled" and setup.corpus and choice.corpus:
        check_unseen(project, documents, setup.corpus, choice.corpus, progress)
    in_turn = sorted(
        (d for d in documents if only is None or d.id in only), key=lambda d: d.id < (first or 0)
    )
    if info.parts:
        yield from _run_parts(project, choice, in_turn, systems, part(progress, 0, 0.95))
        if only is not None:
            return
    mark = stamp(choice, setup, documents if info.pooled else (), project.inventory.own.values())
    run = runs.register(project, choice.label, choice, mark)
    done = runs.covered(project, run)
    wanted = [d for d in in_turn if d.id not in done]
    if wanted and info.parts:
        pool = pool or Pool(project, choice)
        yield from ([] for _ in pool.gather(systems, part(progress, 0.95, 1)))
        yield from _save(project, run, pool.unlearned(), len(pool.documents))
    elif wanted:
        wanted = documents if info.pooled else wanted
        system = systems.load(choice, setup, progress)
        yield from _save(project, run, _results(project, run, system, wanted, progress), len(wanted))


def _run_parts(
    project: Project, choice: Choice, documents: list[DocumentInfo], systems: Systems, progress: Progress
) -> Iterator[list[int]]:
    """In rounds, so that the first documents have all the parts long before the last have any."""
    parts, lexicon = choice.parts, project.lexicon
    registered = (runs.register(project, p.label, p, stamp(p, p.setup(lexicon))) for p in parts)
    ready = set.intersection(*(runs.covered(project, run) for run in registered))
    rounds: dict[int, list[int]] = {}
    targets = 0
    for info in documents:
        if info.id not in ready:
            rounds.setdefault(targets // _ROUND, []).append(info.id)
            targets += info.target_count
    steps = [(each, ids) for ids in rounds.values() for each in reversed(parts)]  # the quickest first
    for at, (each, ids) in enumerate(steps):
        step = part(progress, at / len(steps), (at + 1) / len(steps), f"Suggesting: {choice.info.title}")
        yield from suggest(project, each, step, systems, ids[0], set(ids))


def _results(
    project: Project, run: runs.Run, system: System, wanted: list[DocumentInfo], progress: Progress
) -> Iterator[tuple[DocumentInfo, Suggestions]]:
    about = find_system(run.system or "")
    what, total = f"Suggesting: {about.title}", sum(d.target_count for d in wanted) or 1
    earlier = {} if about.pooled else runs.revisions(project, run)
    read, finished = 0, 0
    in_hand: deque[tuple[DocumentInfo, list[int], Patch | None]] = deque()

    def report(what: str, share: float) -> None:
        progress(what, min(1, max(finished, share * read) / total))

    def reading() -> Iterator[Document]:
        nonlocal read
        for info in wanted:
            report(what, 0)
            stored, patch = load_document(project, info.id), None
            if info.id in earlier:
                old = runs.suggestions_in(project, info.id, [run.label])[run.label]
                vectors = vector_cache.load(
                    project, info._replace(revision=earlier[info.id]), len(old.targets)
                )
                patch = Patch(project.lexicon, stored, old, vectors)
            in_hand.append((info, stored.target_ids, patch))
            read += len(stored.target_ids)
            yield patch.excerpt if patch else stored.document

    for scores in system.suggest(reading(), report):
        info, target_ids, patch = in_hand.popleft()
        scores = patch.applied(scores) if patch else scores
        if scores.vectors is not None:
            vector_cache.store(project, info, scores.vectors)
            if patch:
                vector_cache.discard(project, info._replace(revision=earlier[info.id]))
        finished += len(target_ids)
        yield info, Suggestions.from_scores(target_ids, scores, project.inventory)
        report(what, 0)


def _save(
    project: Project, run: runs.Run, results: Iterable[tuple[DocumentInfo, Suggestions]], total: int
) -> Iterator[list[int]]:
    waiting: dict[int, tuple[str, bytes]] = {}
    saved_at = -_SAVE_EVERY
    for count, (info, suggestions) in enumerate(results, 1):
        waiting[info.id] = info.revision, suggestions.pack()
        if count == total or time.monotonic() - saved_at > _SAVE_EVERY:
            runs.store(project, run, waiting)
            yield list(waiting)
            waiting, saved_at = {}, time.monotonic()
