"""The log of edits: every change to a target, a document, an own sense or the headword list.

Such rows are never deleted. A new one is inserted as removed or retired, and an edit brings it in.
"""

import time
import uuid
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, exists, insert, select, update

from annotator.project.annotators import Annotator
from annotator.project.documents import PAGE
from annotator.project.file import Project
from annotator.project.tables import document, edit, metadata, standing, target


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
    """Returns those that changed anything. A target that anyone has decided is never removed."""
    made = []
    for subject, id, after, expected in edits:
        table = metadata.tables[subject]
        row = db.execute(select(table).filter_by(id=id)).one()._asdict()
        before = {name: row[name] for name in after}
        if before == after or expected not in (None, before):
            continue
        if table is target and after.get("removed") and _is_decided(db, row["document_id"], id):
            continue
        db.execute(update(table).filter_by(id=id).values(after))
        if table is target:
            _revise(db, row["document_id"], row["removed"] - after.get("removed", row["removed"]))
        made.append(Edit(subject, id, after, before))
        event = {"uuid": uuid.uuid4(), "step_id": step_id, "annotator_id": actor.id, "time": time.time()}
        db.execute(insert(edit), event | made[-1]._asdict())
        if len(made) % (PAGE // 20) == 0:
            project.give_way()
    return made


def _is_decided(db: Connection, document_id: int, target_id: int) -> bool:
    own = standing.c.document_id == document_id, standing.c.target_id == target_id, standing.c.decided
    return bool(db.scalar(select(exists().where(*own))))


def _revise(db: Connection, document_id: int, gained: int) -> None:
    values = {"target_count": document.c.target_count + gained, "revision": uuid.uuid4().hex[:12]}
    db.execute(update(document).filter_by(id=document_id).values(values))


def replayed(db: Connection, step_id: int, forward: bool) -> list[Edit]:
    """The edits that repeat a step, or that take it back."""
    rows = db.execute(select(*edit.c[Edit._fields]).filter_by(step_id=step_id).order_by(edit.c.id))
    made = [Edit(*row) for row in rows]
    return made if forward else [Edit(e.subject, e.row_id, e.before or {}, e.after) for e in reversed(made)]
