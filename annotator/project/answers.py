"""What the stored runs say of every decided target."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain, count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, func, select

from annotator.project.apart import MUCH, lots_of, read_apart
from annotator.project.documents import PAGE, DocumentInfo
from annotator.project.file import Project
from annotator.project.packing import best_answers
from annotator.project.tables import run, standing, suggestion

_IDS = bindparam("ids", expanding=True, type_=standing.c.document_id.type)
_DECIDED = select(standing.c.document_id, func.json_group_array(standing.c.target_id.distinct()))
_DECIDED = _DECIDED.where(standing.c.document_id.in_(_IDS)).group_by(standing.c.document_id)
_STORED = (
    select(run.c.label, *suggestion.c["document_id", "scores"])
    .join_from(suggestion, run, (suggestion.c.run_id == run.c.id) & (suggestion.c.stamp == run.c.stamp))
    .where(suggestion.c.document_id.in_(_IDS), run.c.label.in_(bindparam("labels", expanding=True)))
)


class Answers(NamedTuple):
    """One run's. The last row stands for every target that it has no answer for."""

    documents: set[int]  # that it has been run on
    targets: NDArray[np.intp]  # ascending
    kinds: list[tuple[str, ...]]  # the distinct answers
    given: NDArray[np.intp]  # by target: a place in those
    confidences: NDArray[np.float64]  # NaN for none

    def of(self, targets: NDArray[np.intp]) -> "Answers":
        """With a row for each of these."""
        rows = np.searchsorted(self.targets, targets)
        rows[self.targets[rows] != targets] = -1
        return self._replace(targets=targets, given=self.given[rows], confidences=self.confidences[rows])


def start_reading(
    project: Project, documents: Sequence[DocumentInfo], labels: Collection[str]
) -> Future[dict[str, Answers]]:
    """By the run's label. A large project is read in another process, while the caller goes on."""
    read, future = partial(_read, labels=list(labels)), Future[dict[str, Answers]]()
    if len(labels) * sum(info.target_count for info in documents) < 4 * MUCH:
        future.set_result(read(project, documents))
        return future
    waiting = ThreadPoolExecutor(1)
    future = waiting.submit(lambda: next(iter(list(read_apart(project, read, [documents])))))
    waiting.shutdown(wait=False)
    return future


def _read(project: Project, documents: Sequence[DocumentInfo], labels: list[str]) -> dict[str, Answers]:
    covered: dict[str, set[int]] = defaultdict(set)
    kinds: dict[bytes, int] = defaultdict(count(1).__next__, {b"": 0})
    pieces = {label: [([np.iinfo(np.intp).max], [0], [np.nan])] for label in labels}
    for lot in lots_of(documents if labels else [], 5 * PAGE):
        with project.reading() as db:
            decided = {id: ids for id, ids in db.execute(_DECIDED, {"ids": [info.id for info in lot]})}  # noqa: C416
            rows = db.execute(_STORED, {"ids": list(decided), "labels": labels}).all()
        wanted, packed = [id for ids in decided.values() for id in json.loads(ids)], defaultdict(list)
        for label, document_id, scores in rows:
            covered[label].add(document_id)
            packed[label].append(scores)
        for label, own in packed.items():
            targets, keys, confidences = best_answers(own, wanted)
            pieces[label].append((targets.tolist(), list(map(kinds.__getitem__, keys)), confidences.tolist()))
    answers, found = [tuple(keys.decode().split()) for keys in kinds], {}
    for label, parts in pieces.items():
        ids, given, sure = (np.array([*chain(*column)]) for column in zip(*parts, strict=True))
        order = np.argsort(ids)
        found[label] = Answers(covered[label], ids[order], answers, given[order], sure[order])
    return found
