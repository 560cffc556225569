"""What one copy of a project passes to another, with every row named so that any copy can find it."""

import uuid
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Connection, Table, select

from annotator.project import tables
from annotator.project.annotators import Annotator
from annotator.project.file import Project
from annotator.project.tables import assignment, decision, edit, exposure, glimpse, item, target
from annotator.project.tasks import Task

Record: TypeAlias = dict[str, Any]
"""A row, by column. Its ids are those of the file that it was read from."""

_NO_SUGGESTION = {"system": None, "suggested": None, "confidence": None}


class Share(NamedTuple):
    """What one annotator may be given."""

    task: Task
    who: Annotator
    documents: Collection[int]
    fellows: Collection[int]  # the task's other annotators


@dataclass
class Bundle:
    """A document, with all that lies on it."""

    source: Record
    document: Record
    content: Record
    rows: dict[Table, list[Record]] = field(default_factory=lambda: defaultdict(list))


class Parcel:
    """All of a project, or one annotator's share of it: no other person's labels, and no suggestions."""

    def __init__(self, project: Project, share: Share | None = None) -> None:
        self.project, self._share = project, share
        with project.reading() as db:
            self.annotators, self.tasks, self.senses = (
                _records(db, table) for table in (tables.annotator, tables.task, tables.own_sense)
            )
            self.edits = _records(db, edit, edit.c.subject.in_(["own_sense", *["word_list"] * (not share)]))
            self._sources = {row["id"]: row for row in _records(db, tables.source, tables.source.c.ready)}
            self.documents = _records(db, tables.document, tables.document.c.source_id.in_(self._sources))
        if share:
            self.tasks = [row for row in self.tasks if row["id"] == share.task.id]
            self.documents = [row for row in self.documents if row["id"] in share.documents]

    def bundles(self) -> Iterator[Bundle]:
        for row in self.documents:
            with self.project.reading() as db:
                bundle = self._bundle(db, row)
            yield self._confined(bundle, self._share) if self._share else bundle

    def _bundle(self, db: Connection, row: Record) -> Bundle:
        id = row["id"]
        [content] = _records(db, tables.content, tables.content.c.document_id == id)
        bundle = Bundle(self._sources[row["source_id"]], row, content)
        targets = select(target.c.id).filter_by(document_id=id)
        people, tasks = select(tables.annotator.c.id), select(tables.task.c.id)  # so that searches are by key
        wanted = {
            target: [target.c.document_id == id],
            decision: [decision.c.target_id.in_(targets)],
            exposure: [exposure.c.document_id == id, exposure.c.annotator_id.in_(people)],
            glimpse: [glimpse.c.target_id.in_(targets), glimpse.c.annotator_id.in_(people)],
            item: [item.c.target_id.in_(targets), item.c.task_id.in_(tasks)],
            assignment: [assignment.c.target_id.in_(targets), assignment.c.task_id.in_(tasks)],
        }
        for table, conditions in wanted.items():
            bundle.rows[table] = _records(db, table, *conditions)
        bundle.rows[edit] = _records(db, edit, edit.c.subject == "target", edit.c.row_id.in_(targets))
        bundle.rows[edit] += _records(db, edit, edit.c.subject == "document", edit.c.row_id == id)
        return bundle

    def _confined(self, bundle: Bundle, share: Share) -> Bundle:
        rows = bundle.rows
        for table in (decision, exposure, glimpse):
            rows[table] = [row for row in rows[table] if row["annotator_id"] == share.who.id]
        own = (row for row in rows[assignment] if row["annotator_id"] == share.who.id)
        handed = {(share.task.id, row["target_id"]) for row in own if row["task_id"] == share.task.id}
        for table in (item, assignment):
            rows[table] = [row for row in rows[table] if (row["task_id"], row["target_id"]) in handed]
        if share.task.terms.blind:
            _hide_edits(rows, share)
        rows[decision] = [row | _NO_SUGGESTION for row in rows[decision]]
        return bundle


def _hide_edits(rows: dict[Table, list[Record]], share: Share) -> None:
    """How a fellow annotator changed a target is their judgement of it, until someone rules on that."""
    events = [row for row in rows[edit] if row["subject"] == "target"]
    ruled = {row["row_id"] for row in events if row["annotator_id"] not in {*share.fellows, share.who.id}}
    hidden = [row for row in events if row["annotator_id"] in share.fellows and row["row_id"] not in ruled]
    targets = {row["id"]: row for row in rows[target]}
    for event in reversed(hidden):
        targets[event["row_id"]].update(event["before"])
    rows[edit] = [row for row in rows[edit] if row not in hidden]


def _records(db: Connection, table: Table, *conditions: Any) -> list[Record]:
    rows = db.execute(select(table).where(*conditions).order_by(*table.primary_key))
    return [dict(row) for row in rows.mappings()]


def family(project: Project) -> uuid.UUID:
    """What a project, its copies and the files that it handed out have in common."""
    with project.reading() as db:
        return db.scalar(select(tables.handout.c.origin)) or project.uuid
