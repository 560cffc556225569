"""The log of decisions. Nothing in it is changed or deleted: withdrawal, undo and redo all append."""

import json
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.project import edits as edit_log
from annotator.project.annotators import Annotator
from annotator.project.documents import PAGE
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import decision, exposure, glimpse, own_sense, standing, step, target


class Method(StrEnum):
    """How a decision was made."""

    ACCEPTED = "accepted"  # the suggestion, by someone who has seen suggestions or labels there
    CORRECTED = "corrected"  # anything else, by the same
    CHOSEN = "chosen"  # by the same, with no suggestion to compare with
    BLIND = "blind"
    BULK = "bulk"
    IMPORTED = "imported"
    WITHDRAWN = "withdrawn"
    ADJUDICATED = "adjudicated"
    MAJORITY = "majority"  # a ruling by vote


NO_SENSE = "no sense fits"
"""The flag for a target whose sense the lexicon lacks."""

NAME, DEFECTIVE, UNSURE = "name", "defective text", "unsure"
FLAGS = NO_SENSE, NAME, DEFECTIVE, UNSURE


class Decision(NamedTuple):
    senses: tuple[str, ...]
    method: str
    flag: str | None = None
    note: str = ""
    system: str | None = None  # what the system said just before, and whether that was shown
    suggested: str | None = None
    confidence: float | None = None
    shown: bool = False

    @property
    def label(self) -> tuple[frozenset[str], str | None]:
        """What two decisions must share to agree."""
        return frozenset(self.senses), self.flag


WITHDRAWAL = Decision((), Method.WITHDRAWN)


class Change(NamedTuple):
    """An annotator's decision on a target is now `decision`, which may be `WITHDRAWAL`."""

    document_id: int
    target_id: int
    annotator_id: int
    decision: Decision


@dataclass(frozen=True)
class Step:
    """What one undo takes back."""

    changes: list[Change]
    edits: list[Edit]

    @classmethod
    def of(cls, steps: Iterable["Step"]) -> "Step":
        """All of them as one."""
        whole = cls([], [])
        for each in steps:
            whole.changes.extend(each.changes)
            whole.edits.extend(each.edits)
        return whole

    def __add__(self, other: "Step") -> "Step":
        return Step(self.changes + other.changes, self.edits + other.edits)

    def __bool__(self) -> bool:
        return bool(self.changes or self.edits)


CONTENT = [decision.c[name] for name in Decision._fields]
ON_TARGET = (target.c.document_id == standing.c.document_id) & (target.c.id == standing.c.target_id)
_WHOSE = standing.c.target_id, standing.c.annotator_id
_STANDING = select(*_WHOSE, *CONTENT).join_from(standing, decision)
_HEADS = (
    select(*_WHOSE, decision.c.uuid, decision.c.informed, *CONTENT)
    .select_from(standing.join(decision).join(target, ON_TARGET))
    .where(target.c.id.in_(bindparam("targets", expanding=True)))
)
_INFORMED = (
    select(target.c.id, exposure.c.annotator_id)
    .join_from(target, exposure, exposure.c.document_id == target.c.document_id)
    .where(exposure.c.annotator_id.in_(bindparam("people", expanding=True)), exposure.c.kind == "labels")
    .where(target.c.id.in_(bindparam("targets", expanding=True)))
    .union_all(
        select(glimpse.c.target_id, glimpse.c.annotator_id)
        .where(glimpse.c.annotator_id.in_(bindparam("people", expanding=True)), glimpse.c.kind == "labels")
        .where(glimpse.c.target_id.in_(bindparam("targets", expanding=True)))
    )
)
_PAGE = (
    _STANDING.where(standing.c.document_id == bindparam("document"), standing.c.decided)
    .where(standing.c.target_id.between(bindparam("first"), bindparam("last")))
    .order_by(standing.c.target_id, standing.c.annotator_id)
)
EVENTS = PAGE // 2  # of the log, read at once
_EVENT = decision.alias()
_AFTER = (  # with what stands there now, since a merge appends events that may not
    select(_EVENT.c.id, standing.c.document_id, *_WHOSE, *CONTENT)
    .join_from(_EVENT, target)
    .join(standing, ON_TARGET & (standing.c.annotator_id == _EVENT.c.annotator_id))
    .join(decision, decision.c.id == standing.c.decision_id)
    .where(_EVENT.c.id > bindparam("after"))
    .order_by(_EVENT.c.id)
    .limit(EVENTS)
)
_EARLIER = select(_EVENT.c.id).where(_EVENT.c.target_id == decision.c.target_id, _EVENT.c.id < decision.c.id)
_FIRST = select(*decision.c["target_id", "suggested", "confidence"]).where(
    decision.c.id.between(bindparam("first"), bindparam("last")),
    decision.c.system == bindparam("system"),
    ~_EARLIER.exists(),
)
_STANDS = ON_TARGET & (standing.c.decision_id == decision.c.id)
STAND = insert(standing).prefix_with("OR REPLACE")
DROP_UNDONE = (
    update(step)
    .where(step.c.annotator_id == bindparam("who"), step.c.state == "undone")
    .values(state="dropped")
)


def read_row(row: Sequence[Any]) -> Decision:
    """From a row that ends in the columns of `CONTENT`."""
    if (texts := _texts(row[-len(CONTENT) : -2])) is None:
        return WITHDRAWAL
    return tuple.__new__(Decision, (*texts, *row[-2:]))  # twice as quick as calling the class


@lru_cache(maxsize=50_000)
def _texts(columns: tuple[Any, ...]) -> tuple[Any, ...] | None:
    """All of a decision but its two numbers. Many are alike, and share these strings in memory."""
    senses, method, *rest = columns
    return None if method in (None, WITHDRAWAL.method) else (tuple(senses.split()), method, *rest)


def decisions_in(
    project: Project, document_id: int, targets: Sequence[int]
) -> dict[int, dict[int, Decision]]:
    """The decisions that stand on a document's targets, by target and annotator."""
    found: dict[int, dict[int, Decision]] = defaultdict(dict)
    ordered = sorted(targets)
    for at in range(0, len(ordered), PAGE):
        page = ordered[at : at + PAGE]
        with project.reading() as db:
            rows = db.execute(_PAGE, {"document": document_id, "first": page[0], "last": page[-1]}).all()
        for row in rows:
            found[row[0]][row[1]] = read_row(row)
    return dict(found)


def changes_after(project: Project, event: int) -> list[tuple[int, Change]]:
    """The next page of the log, each change with its event's number."""
    with project.reading() as db:
        rows = db.execute(_AFTER, {"after": event}).all()
    return [(row[0], Change(row[1], row[2], row[3], read_row(row))) for row in rows]


def _stretches(project: Project) -> Iterator[dict[str, int]]:
    """The whole log, as ranges of events that are quick to search."""
    with project.reading() as db:
        last = db.scalar(select(func.max(decision.c.id))) or 0
    return ({"first": at, "last": at + 5 * PAGE - 1} for at in range(0, last + 1, 5 * PAGE))


def first_suggestions(project: Project, system: str) -> dict[int, tuple[str, float | None]]:
    """What the system said, and how surely, where the first decision to reach this file recorded that."""
    found: dict[int, tuple[str, float | None]] = {}
    for stretch in _stretches(project):
        with project.reading() as db:
            rows = db.execute(_FIRST, {**stretch, "system": system}).all()
        found |= {id: (keys, confidence) for id, keys, confidence in rows}
    return found


def decisions_naming(project: Project, key: str) -> Iterator[Change]:
    """Those that stand, in removed documents too."""
    columns = *standing.c["document_id", "target_id", "annotator_id"], *CONTENT
    query = select(*columns).select_from(decision.join(target).join(standing, _STANDS))
    query = query.where(func.instr(decision.c.senses, key) > 0)
    for stretch in _stretches(project):
        with project.reading() as db:
            rows = db.execute(query.where(decision.c.id.between(stretch["first"], stretch["last"]))).all()
        yield from (Change(row[0], row[1], row[2], read_row(row)) for row in rows)


def decided_targets(project: Project, who: Annotator, document_id: int | None = None) -> list[int]:
    """By this person, in one document or in all."""
    query = select(func.json_group_array(standing.c.target_id)).filter_by(annotator_id=who.id, decided=True)
    with project.reading() as db:
        found: list[int] = json.loads(
            db.scalar(query.filter_by(document_id=document_id) if document_id else query)
        )
    return found


def has_others(project: Project, who: Annotator, document_id: int) -> bool:
    """Whether anyone else's decision stands there."""
    found = select(standing).filter_by(document_id=document_id, decided=True)
    with project.reading() as db:
        return bool(db.scalar(select(found.where(standing.c.annotator_id != who.id).exists())))


def decided_counts(project: Project, who: Annotator | None = None) -> dict[int, int]:
    """How many targets of each document this person or anyone has decided."""
    query = select(
        standing.c.document_id, func.count() if who else func.count(standing.c.target_id.distinct())
    )
    query = query.where(standing.c.decided).group_by(standing.c.document_id)
    with project.reading() as db:
        rows = db.execute(query.where(standing.c.annotator_id == who.id) if who else query)
        return {document_id: count for document_id, count in rows}  # noqa: C416 (rows are not typed as pairs)


def record(project: Project, actor: Annotator, changes: Sequence[Change], edits: Sequence[Edit] = ()) -> Step:
    """Append the changes and make the edits, as one step that `actor` can undo."""
    changes = list({change[1:3]: change for change in changes}.values())  # the last word on each counts
    with project.writing() as db:
        db.execute(DROP_UNDONE, {"who": actor.id})
        step_id = db.execute(insert(step), {"annotator_id": actor.id, "state": "done"}).lastrowid
        made = append(project, db, changes, step_id, by_edit=bool(edits))
        done = Step(made, edit_log.apply(project, db, actor, edits, step_id))
    return finished(project, done)


def finished(project: Project, done: Step) -> Step:
    """To be called once the step is on disk."""
    if any(each.subject == own_sense.name for each in done.edits):
        project.read_inventory()
    return done


def append(
    project: Project,
    db: Connection,
    changes: Sequence[Change],
    step_id: int | None,
    expected: Sequence[Decision] | None = None,
    by_edit: bool = False,
) -> list[Change]:
    """With `expected`, pass over each target where someone else has since changed what is being replaced.

    What an edit does to a decision is no new judgement, so it is as informed as that decision was.
    """
    made = []
    for at in range(0, len(changes), PAGE // 4):
        if at:
            project.give_way()
        page = changes[at : at + PAGE // 4]
        asked = {"targets": [c.target_id for c in page], "people": list({c.annotator_id for c in page})}
        heads = {(row[0], row[1]): row for row in db.execute(_HEADS, asked)}
        informed = {(row[0], row[1]) for row in db.execute(_INFORMED, asked)}
        last_id = db.scalar(select(func.max(decision.c.id))) or 0
        events, standings = [], []
        for index, change in enumerate(page, at):
            head = heads.get((change.target_id, change.annotator_id))
            if expected and (read_row(head) if head else WITHDRAWAL).label != expected[index].label:
                continue
            last_id += 1
            which = {"target_id": change.target_id, "annotator_id": change.annotator_id}
            event = {"id": last_id, "uuid": uuid.uuid4(), "supersedes": head.uuid if head else None}
            content = change.decision._asdict() | {"senses": " ".join(change.decision.senses)}
            is_informed = change[1:3] in informed and change.decision.method != Method.IMPORTED
            event["informed"] = head.informed if head and by_edit else is_informed
            events.append(which | event | content | {"step_id": step_id, "time": time.time()})
            decided = change.decision != WITHDRAWAL
            standings.append(
                which | {"document_id": change.document_id, "decision_id": last_id, "decided": decided}
            )
            made.append(change)
        if events:
            db.execute(insert(decision), events)
            db.execute(STAND, standings)
    return made
