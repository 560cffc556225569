"""Every labelled target with its decisions and its verdict, read in one pass."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from annotator.corpus import Word
from annotator.progress import Progress, silent, tracked
from annotator.project.annotators import Kind, Sightings, list_annotators
from annotator.project.apart import lots_of
from annotator.project.conflicts import find_conflicts
from annotator.project.decisions import CONTENT, ON_TARGET, WITHDRAWAL, Decision, Method, read_row
from annotator.project.documents import PAGE, DocumentInfo, Spot
from annotator.project.file import Project
from annotator.project.gold import RULINGS, Verdict, verdict
from annotator.project.tables import decision, standing, target
from annotator.project.tasks import Task, documents_of, items_of, planned_counts

_PAGE = (
    select(*standing.c["document_id", "target_id", "annotator_id"], *target.c["start", "lemma", "pos"])
    .add_columns(decision.c.informed, decision.c.time, decision.c.id, target.c.stop)
    .add_columns(decision.c.step_id, *CONTENT)
    .select_from(standing.join(decision).join(target, ON_TARGET))
    .where(standing.c.document_id.between(bindparam("first"), bindparam("last")), ~target.c.removed)
    .order_by(*standing.primary_key)
)
_EVENTS = select(*decision.c["id", "uuid", "supersedes", "informed", "time", "step_id"], *CONTENT).where(
    decision.c.target_id.in_(bindparam("targets", expanding=True))
)
_UNTIMED = {Method.IMPORTED, Method.BULK, *RULINGS}
_NO_LABEL = {Method.WITHDRAWN, Method.BULK, *RULINGS}


class Entry(NamedTuple):
    document: DocumentInfo
    id: int  # the target's
    span: tuple[int, int]
    word: Word
    decisions: dict[int, Decision]  # those that stand, by annotator, rulings too
    unswayed: dict[int, Decision]  # each person's last before seeing others' labels, unless made in bulk
    verdict: Verdict
    planned: int

    @property
    def spot(self) -> Spot:
        return Spot(self.document.id, self.id)

    @property
    def labels(self) -> dict[int, Decision]:
        """The annotators' own, without the rulings."""
        return {who: each for who, each in self.decisions.items() if each.method not in RULINGS}


class Judge:
    """It knows what a verdict depends on beside the decisions."""

    def __init__(self, project: Project, task: Task | None = None) -> None:
        self.planned, self.conflicts = planned_counts(project, task), find_conflicts(project)

    def __call__(self, target_id: int, decisions: Collection[Decision]) -> Verdict:
        return verdict(decisions, self.planned.get(target_id, 0), ("target", target_id) in self.conflicts)


class Ledger:
    """Of one task, or of the whole project. Entries are in reading order."""

    def __init__(self, project: Project, task: Task | None = None, progress: Progress = silent) -> None:
        self.project, self.task, self.judge = project, task, Judge(project, task)
        self.names = dict(list_annotators(project, adjudicators=True))
        self.items = items_of(project, task) if task else None
        self.documents = documents_of(project, task)
        self.times: dict[int, list[float]] = defaultdict(list)  # of the labels that each person made here
        self.entries: list[Entry] = []
        self._word = cache(Word.of)
        for lot in tracked(list(lots_of(self.documents, 3 * PAGE)), "Reading decisions", progress):
            self._read({info.id: info for info in lot})

    @property
    def size(self) -> int:
        """Its targets, labelled or not."""
        return sum(info.target_count for info in self.documents) if self.items is None else len(self.items)

    def _read(self, infos: dict[int, DocumentInfo]) -> None:
        with self.project.reading() as db:
            rows: list[Any] = list(
                map(tuple, db.execute(_PAGE, {"first": min(infos), "last": max(infos)}).all())
            )
        items, judge, times = self.items, self.judge, self.times
        rows = [row for row in rows if row[0] in infos and (items is None or row[1] in items)]
        rows.sort(key=itemgetter(0, 3, 1))
        earlier = self._earlier(
            [row for row in rows if row[6] or (row[10] is None and self._had_seen("labels", row))]
        )
        for id, own in groupby(rows, itemgetter(1)):
            decisions, unswayed = {}, {}
            for row in own:
                who, made = row[2], read_row(row)
                if row[10] is None and made.method == Method.BLIND and self._is_swayed(row):
                    made = made._replace(method=Method.CHOSEN)
                if made is not WITHDRAWAL:
                    decisions[who] = made
                    if made.method not in _UNTIMED:
                        times[who].append(row[7])
                first = earlier.get(row[8], made)
                if first.method not in _NO_LABEL:
                    unswayed[who] = first
            if decisions or unswayed or ("target", id) in judge.conflicts:
                place = infos[row[0]], id, (row[3], row[9]), self._word(row[4], row[5])
                judged = judge(id, decisions.values()), judge.planned.get(id, 0)
                unswayed = decisions if unswayed == decisions else unswayed  # held once
                self.entries.append(Entry._make((*place, decisions, unswayed, *judged)))

    @cached_property
    def _sightings(self) -> Sightings:
        return Sightings(self.project)

    def _had_seen(self, kind: Kind, row: Any, time: float | None = None) -> bool:
        """For an event that may have come from another file, where what was seen here was not known."""
        return self._sightings.came_before(kind, row[2], row[0], row[1], time or row[7])

    def _is_swayed(self, row: Any) -> bool:
        return self._had_seen("labels", row) or self._had_seen("suggestions", row)

    def _earlier(self, informed: list[Any]) -> dict[int, Decision]:
        """For each of these events, the last before it that was made without having seen others' labels."""
        events, found = dict[object, Any](), {}
        for at in range(0, len(informed), PAGE):
            with self.project.reading() as db:
                rows = db.execute(_EVENTS, {"targets": [row[1] for row in informed[at : at + PAGE]]})
                events |= {row.uuid: row for row in rows}
        by_id = {event.id: event for event in events.values()}
        for row in informed:
            event = by_id.get(row[8])
            while event and (
                event.informed or (event.step_id is None and self._had_seen("labels", row, event.time))
            ):
                event = events.get(event.supersedes)
            found[row[8]] = read_row(event) if event else WITHDRAWAL
        return found
