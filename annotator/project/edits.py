"""The log of edits: every change to a target, a document, an own sense or the headword list.

Such rows are never deleted. A new one is inserted as removed or retired, and an edit brings it in.
"""

import time
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Row, Table, bindparam, exists, insert, select, update

from annotator.project.annotators import Annotator
from annotator.project.documents import PAGE
from annotator.project.file import Project
from annotator.project.tables import document, edit, metadata, standing, target

History: TypeAlias = dict[str, Row[Any]]
"""The edits of one row, by UUID."""

_HISTORY = select(edit).where(edit.c.subject == bindparam("subject"), edit.c.row_id == bindparam("row"))


class Edit(NamedTuple):
    subject: str  # the table
    row_id: int
    after: dict[str, Any]  # by column
    before: dict[str, Any] | None = None  # if given, the edit is made only where the row is still so

    @classmethod
    def of(cls, table: Table, row_id: int, **after: Any) -> "Edit":
        return cls(table.name, row_id, after)


def apply(
    project: Project, db: Connection, actor: Annotator, edits: Sequence[Edit], step_id: int | None
) -> list[Edit]:
    """Returns those that changed anything, or settled a conflict. A decided target is never removed."""
    made = []
    for subject, id, after, expected in edits:
        table = metadata.tables[subject]
        row = db.execute(select(table).filter_by(id=id)).one()._asdict()
        before = {name: row[name] for name in after}
        history = history_of(db, subject, id)
        is_settled = all(latest(history, name) in ([], [value]) for name, value in after.items())
        if (before == after and is_settled) or expected not in (None, before):
            continue
        if table is target and after.get("removed") and is_decided(db, row["document_id"], id):
            continue
        db.execute(update(table).filter_by(id=id).values(after))
        if table is target:
            revise(db, row["document_id"], row["removed"] - after.get("removed", row["removed"]))
        made.append(Edit(subject, id, after, before))
        event = {"uuid": uuid.uuid4(), "step_id": step_id, "annotator_id": actor.id, "time": time.time()}
        last = history.keys() - {earlier for each in history.values() for earlier in each.supersedes}
        db.execute(insert(edit), {**event, "supersedes": sorted(last), **made[-1]._asdict()})
        if len(made) % (PAGE // 20) == 0:
            project.give_way()
    return made


def history_of(db: Connection, subject: str, row_id: int) -> History:
    return {row.uuid.hex: row for row in db.execute(_HISTORY, {"subject": subject, "row": row_id})}


def last_edits(history: History, column: str) -> list[Row[Any]]:
    """Those of this column that no other follows: several if copies edited it apart. The first stands."""
    setting = {id: each for id, each in history.items() if column in each.after}
    earlier, waiting = set(), [id for each in setting.values() for id in each.supersedes]
    while waiting:
        if (id := waiting.pop()) not in earlier and id in history:
            earlier.add(id)
            waiting += history[id].supersedes
    return sorted((setting[id] for id in setting.keys() - earlier), key=lambda e: (-e.time, e.uuid))


def latest(history: History, column: str) -> list[Any]:
    """The distinct values that those give it."""
    values = [each.after[column] for each in last_edits(history, column)]
    return [value for at, value in enumerate(values) if value not in values[:at]]


def is_decided(db: Connection, document_id: int, target_id: int) -> bool:
    own = standing.c.document_id == document_id, standing.c.target_id == target_id, standing.c.decided
    return bool(db.scalar(select(exists().where(*own))))


def revise(db: Connection, document_id: int, gained: int) -> None:
    values = {"target_count": document.c.target_count + gained, "revision": uuid.uuid4().hex[:12]}
    db.execute(update(document).filter_by(id=document_id).values(values))


def replayed(db: Connection, step_id: int, forward: bool) -> list[Edit]:
    """The edits that repeat a step, or that take it back."""
    rows = db.execute(select(*edit.c[Edit._fields]).filter_by(step_id=step_id).order_by(edit.c.id))
    made = [Edit(*row) for row in rows]
    return made if forward else [Edit(e.subject, e.row_id, e.before or {}, e.after) for e in reversed(made)]
