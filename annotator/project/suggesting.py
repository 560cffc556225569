"""Running systems over a project's documents."""

from collections.abc import Collection, Iterator
from operator import attrgetter

from annotator.choice import Choice
from annotator.errors import FileError
from annotator.jobs import batched, part_steps
from annotator.progress import Progress, part, silent
from annotator.project import mixes, runs
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.file import Project
from annotator.project.loaded import Systems, stamp
from annotator.project.overlap import check_unseen
from annotator.project.packing import Suggestions
from annotator.project.pool import Pool
from annotator.project.scope import in_scope
from annotator.project.scoring import scored
from annotator.project.tasks import handout_of
from annotator.systems.base import Setup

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

    A mix stores the suggestions of its parts, and without `only` its own. With a `pool` to follow it,
    the parts take turns, so that the first documents have them all long before the last have any.
    """
    if (given := handout_of(project)) and given.task.terms.blind:
        raise FileError(project.path, "a blind file, which holds no suggestions")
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
        yield from _run_parts(project, choice, in_turn, systems, bool(pool), part(progress, 0, 0.95))
        if only is None and pool:
            yield from mixes.store_from(pool, documents, systems, part(progress, 0.95, 1))
        elif only is None:
            yield from mixes.store(project, choice, documents, systems, part(progress, 0.95, 1))
        return
    mark = stamp(choice, setup, documents if info.pooled else ())
    run = runs.register(project, choice.label, choice, mark)
    done = runs.covered(project, run)
    if wanted := [d for d in in_turn if d.id not in done]:
        yield from _run(project, run, choice, setup, documents if info.pooled else wanted, systems, progress)


def _run_parts(
    project: Project,
    choice: Choice,
    documents: list[DocumentInfo],
    systems: Systems,
    in_rounds: bool,
    progress: Progress,
) -> Iterator[list[int]]:
    parts = []
    for each in reversed(choice.parts_for(project.lexicon)):  # the quickest first
        setup = each.setup(project.lexicon)
        run = runs.register(project, each.label, each, stamp(each, setup))
        parts.append((each, setup, run, runs.covered(project, run)))
    lacking = [info for info in documents if any(info.id not in done for *_, done in parts)]
    rounds = list(batched(lacking, attrgetter("target_count"), _ROUND)) if in_rounds else [lacking]
    for at, batch in enumerate(rounds):
        steps = part_steps(choice, len(parts), part(progress, at / len(rounds), (at + 1) / len(rounds)))
        for (each, setup, run, done), step in zip(parts, steps, strict=True):
            if wanted := [info for info in batch if info.id not in done]:
                yield from _run(project, run, each, setup, wanted, systems, step)


def _run(
    project: Project,
    run: runs.Run,
    choice: Choice,
    setup: Setup,
    wanted: list[DocumentInfo],
    systems: Systems,
    progress: Progress,
) -> Iterator[list[int]]:
    results = (
        found and (found[0], Suggestions.from_scores(*found[1:], project.inventory))
        for found in scored(project, systems, choice, setup, wanted, progress, run)
    )
    return runs.store_all(project, run, results)
