"""Storing what a mix of systems suggests, given no decisions."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter

import numpy as np

from annotator.choice import Choice
from annotator.jobs import MIXED_AT_ONCE, batched
from annotator.progress import Progress, part
from annotator.project import runs
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.file import Project
from annotator.project.loaded import Systems, stamp
from annotator.project.packing import Suggestions
from annotator.project.pool import Pool, ready_documents
from annotator.systems.base import Scores
from annotator.systems.combined import mix_for
from annotator.systems.evidence import Evidence
from annotator.systems.mixing import ADAPTING
from annotator.systems.ragged import Floats, first_highest
from annotator.systems.spilling import mixed_in_turn

SLIGHT = 0.01  # a change of probability that is not worth storing a document again after an edit


def store(
    project: Project, choice: Choice, documents: Sequence[DocumentInfo], systems: Systems, progress: Progress
) -> Iterator[list[int]]:
    """With only a little of the project in memory at a time."""
    run, inventory = _register(project, choice, documents), project.inventory
    done = runs.covered(project, run)
    if all(info.id in done for info in documents):
        return
    ready = ready_documents(project, choice, list_documents(project))
    batches = list(batched(ready, attrgetter("target_count"), MIXED_AT_ONCE))

    def gathered() -> Iterator[Evidence]:
        for at, batch in enumerate(batches):
            pool, step = Pool(project, choice), part(progress, 0, 0.6)
            deque(pool.take(batch, systems, part(step, at / len(batches), (at + 1) / len(batches))), 0)
            yield pool.evidence(inventory)

    def results() -> Iterator[tuple[DocumentInfo, Suggestions]]:
        rows = sum(info.target_count for info in ready)
        mixed = mixed_in_turn(gathered(), rows, mix_for(project.lexicon), part(progress, 0.6, 1))
        for batch, (evidence, probabilities) in zip(batches, mixed, strict=True):
            for info in (info for info in batch if info.id not in done):
                targets, scores = evidence.scores(info.id, probabilities)
                yield info, Suggestions.from_scores(targets.tolist(), scores, inventory)

    yield from runs.store_all(project, run, results())


def store_from(
    pool: Pool, documents: Sequence[DocumentInfo], systems: Systems, progress: Progress
) -> Iterator[list[int]]:
    """From a pool that follows the project.

    Once it has stored them all, an edit stores only the documents that it changes more than slightly. The
    run then keeps its old stamp, so that any later run without this pool stores them all exactly.
    """
    project, ids = pool.project, [info.id for info in documents]
    run = runs.find_run(project, pool.choice.label)
    if not run or pool.stored_for != (run.stamp, ids):
        run, pool.stored, pool.stored_for = _register(project, pool.choice, documents), {}, None
    yield from ([] for _ in islice(pool.gather(systems, progress), 0, None, 50))
    inventory, evidence, probabilities = pool.unlearned(part(progress, 1, 1))
    if pool.stored_for and pool.stored_at == (pool.changes, inventory):
        return
    state = pool.changes, inventory
    done, sent = runs.covered(project, run), {}

    def results() -> Iterator[tuple[DocumentInfo, Suggestions]]:
        for info in sorted(pool.documents.values()):
            progress(ADAPTING, 1)
            targets, scores = evidence.scores(info.id, probabilities)
            before = pool.stored.setdefault(info.id, scores.probabilities)
            if info.id not in done or _differ(before, scores):
                sent[info.id] = scores.probabilities
                yield info, Suggestions.from_scores(targets.tolist(), scores, inventory)

    for saved in runs.store_all(project, run, results()):
        pool.stored.update((id, sent.pop(id)) for id in saved)
        yield saved
    pool.stored_for, pool.stored_at = (run.stamp, ids), state


def _differ(before: Floats, now: Scores) -> bool:
    if np.array_equal(before, now.probabilities):
        return False
    if len(before) != len(now.probabilities) or np.abs(before - now.probabilities).max() > SLIGHT:
        return True
    return not np.array_equal(first_highest(now.starts, before), first_highest(now.starts, now.probabilities))


def _register(project: Project, choice: Choice, documents: Sequence[DocumentInfo]) -> runs.Run:
    mark = stamp(choice, choice.setup(project.lexicon), documents, project.inventory.own.values())
    return runs.register(project, choice.label, choice, mark)
