"""The log of decisions. Nothing in it is changed or deleted: withdrawal, undo and redo all append."""

import time
import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, func, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.project import edits as edit_log
from annotator.project.annotators import Annotator
from annotator.project.documents import PAGE
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import decision, own_sense, standing, step, target


class Method(StrEnum):
    """How a decision was made."""

    ACCEPTED = "accepted"  # the suggestion, by someone who has seen suggestions or labels there
    CORRECTED = "corrected"  # anything else, by the same
    CHOSEN = "chosen"  # by the same, with no suggestion to compare with
    BLIND = "blind"
    BULK = "bulk"
    IMPORTED = "imported"
    WITHDRAWN = "withdrawn"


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

    def __add__(self, other: "Step") -> "Step":
        return Step(self.changes + other.changes, self.edits + other.edits)

    def __bool__(self) -> bool:
        return bool(self.changes or self.edits)


CONTENT = [decision.c[name] for name in Decision._fields]
_STANDING = select(standing.c.target_id, standing.c.annotator_id, decision.c.uuid, *CONTENT).join_from(
    standing, decision
)
_HEADS = _STANDING.join(
    target, (target.c.document_id == standing.c.document_id) & (target.c.id == standing.c.target_id)
).where(target.c.id.in_(bindparam("targets", expanding=True)))
_PAGE = (
    _STANDING.where(standing.c.document_id == bindparam("document"), standing.c.decided)
    .where(standing.c.target_id.between(bindparam("first"), bindparam("last")))
    .order_by(standing.c.target_id, standing.c.annotator_id)
)
_AFTER = (
    select(decision.c.id, target.c.document_id, decision.c.target_id, decision.c.annotator_id, *CONTENT)
    .join_from(decision, target)
    .where(decision.c.id > bindparam("after"))
    .order_by(decision.c.id)
    .limit(PAGE)
)
_FIRST = (  # SQLite takes the other columns from the row that has the minimum
    select(decision.c.target_id, func.min(decision.c.id), *CONTENT)
    .where(decision.c.target_id.in_(bindparam("targets", expanding=True)))
    .group_by(decision.c.target_id)
)
_STANDS = (
    (standing.c.document_id == target.c.document_id)
    & (standing.c.target_id == target.c.id)
    & (standing.c.decision_id == decision.c.id)
)
_STAND = insert(standing).prefix_with("OR REPLACE")
DROP_UNDONE = (
    update(step)
    .where(step.c.annotator_id == bindparam("who"), step.c.state == "undone")
    .values(state="dropped")
)


def read_row(row: Row[Any]) -> Decision:
    """From a row that ends in the columns of `CONTENT`."""
    senses, *rest = row[-len(CONTENT) :]
    return WITHDRAWAL if rest[0] in (None, Method.WITHDRAWN) else Decision(tuple(senses.split()), *rest)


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


def first_decisions(project: Project, targets: Sequence[int]) -> dict[int, Decision]:
    """The earliest on each target, whoever made it and whatever became of it."""
    found: dict[int, Decision] = {}
    for at in range(0, len(targets), PAGE):
        with project.reading() as db:
            rows = db.execute(_FIRST, {"targets": targets[at : at + PAGE]}).all()
        found |= {row[0]: read_row(row) for row in rows}
    return found


def decisions_naming(project: Project, key: str) -> Iterator[Change]:
    """Those that stand, in removed documents too."""
    with project.reading() as db:
        last = db.scalar(select(func.max(decision.c.id))) or 0
    columns = *standing.c["document_id", "target_id", "annotator_id"], *CONTENT
    query = select(*columns).select_from(decision.join(target).join(standing, _STANDS))
    query = query.where(func.instr(decision.c.senses, key) > 0)
    for first in range(0, last + 1, 10 * PAGE):
        with project.reading() as db:
            rows = db.execute(query.where(decision.c.id.between(first, first + 10 * PAGE - 1))).all()
        yield from (Change(row[0], row[1], row[2], read_row(row)) for row in rows)


def decided_counts(
    project: Project, who: Annotator | None = None, documents: Collection[int] | None = None
) -> dict[int, int]:
    """How many targets of each document, or of these, this person or anyone has decided."""
    query = select(
        standing.c.document_id, func.count() if who else func.count(standing.c.target_id.distinct())
    )
    query = query.where(standing.c.decided).group_by(standing.c.document_id)
    if documents is not None:
        query = query.where(standing.c.document_id.in_(documents))
    with project.reading() as db:
        rows = db.execute(query.where(standing.c.annotator_id == who.id) if who else query)
        return {document_id: count for document_id, count in rows}  # noqa: C416 (rows are not typed as pairs)


def record(project: Project, actor: Annotator, changes: Sequence[Change], edits: Sequence[Edit] = ()) -> Step:
    """Append the changes and make the edits, as one step that `actor` can undo."""
    changes = list({change[1:3]: change for change in changes}.values())  # the last word on each counts
    with project.writing() as db:
        db.execute(DROP_UNDONE, {"who": actor.id})
        step_id = db.execute(insert(step), {"annotator_id": actor.id, "state": "done"}).lastrowid
        done = Step(append(project, db, changes, step_id), edit_log.apply(project, db, actor, edits, step_id))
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
) -> list[Change]:
    """With `expected`, pass over each target where someone else has since changed what is being replaced."""
    made = []
    for at in range(0, len(changes), PAGE // 4):
        if at:
            project.give_way()
        page = changes[at : at + PAGE // 4]
        heads = _heads(db, page)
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
            events.append(which | event | content | {"step_id": step_id, "time": time.time()})
            decided = change.decision != WITHDRAWAL
            standings.append(
                which | {"document_id": change.document_id, "decision_id": last_id, "decided": decided}
            )
            made.append(change)
        if events:
            db.execute(insert(decision), events)
            db.execute(_STAND, standings)
    return made


def _heads(db: Connection, changes: Sequence[Change]) -> dict[tuple[int, int], Row[Any]]:
    rows = db.execute(_HEADS, {"targets": [change.target_id for change in changes]})
    return {(row[0], row[1]): row for row in rows}
