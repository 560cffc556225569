"""Taking a parcel into a project.

Both logs only gain events, and all that stands is then derived from the events alone. So parcels can come
in any order, and again. A document's part is taken whole or not at all.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Table, delete, func, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.errors import FileError
from annotator.progress import Progress, silent
from annotator.project import edits, tables
from annotator.project.annotators import folded
from annotator.project.conflicts import last_events
from annotator.project.decisions import STAND, Method
from annotator.project.file import Project
from annotator.project.packing import unpack_analysis
from annotator.project.parcels import Bundle, Parcel, Record
from annotator.project.tables import content, decision, document, edit, exposure, source, target
from annotator.project.tasks import handout_of


@dataclass
class Gains:
    decisions: Counter[str] = field(default_factory=Counter)  # new events, by annotator
    others: Counter[str] = field(default_factory=Counter)  # by what they are

    def __bool__(self) -> bool:
        return bool(+self.decisions or +self.others)


def absorb(project: Project, parcel: Parcel, progress: Progress = silent) -> Gains:
    absorber = _Absorber(project, parcel)
    try:
        with project.writing() as db:
            absorber.begin(db)
            for done, bundle in enumerate(parcel.bundles()):
                progress("Merging", done / len(parcel.documents))
                absorber.take(db, bundle)
                project.give_way()
    finally:
        project.read_inventory()
    if (given := handout_of(project)) and given.task.terms.blind:  # it may not have been so before
        with project.writing() as db:
            db.execute(delete(tables.suggestion))
    return absorber.gains


class _Absorber:
    def __init__(self, project: Project, parcel: Parcel) -> None:
        self._project, self._parcel, self.gains = project, parcel, Gains()
        self._ids: dict[str, dict[int, int]] = defaultdict(dict)  # by table: ours for theirs
        self._names = {row["id"]: row["name"] for row in parcel.annotators}

    def _ours(self, row: Record, **changed: Any) -> Record:
        """The row with our ids for what it refers to. A step is undone only where it was made."""
        renamed = {
            k: self._ids[k[:-3]].get(v) if k.endswith("_id") else v for k, v in row.items() if k != "id"
        }
        return renamed | changed

    def _match(self, db: Connection, table: Table, row: Record, id: int | None, **changed: Any) -> bool:
        """Add the row unless we have it, as `id`. Says whether it was new."""
        self._ids[table.name][row["id"]] = (
            id or db.execute(insert(table), self._ours(row, **changed)).lastrowid
        )
        return not id

    def begin(self, db: Connection) -> None:
        parcel, others = self._parcel, self.gains.others
        people = {folded(row.name): row.id for row in db.execute(select(tables.annotator))}
        for row in parcel.annotators:
            self._match(db, tables.annotator, row, people.get(folded(row["name"])))
        tasks = {folded(row.name): row for row in db.execute(select(tables.task))}
        for row in parcel.tasks:
            ours = tasks.get(folded(row["name"]))
            others["task"] += self._match(db, tables.task, row, ours.id if ours else None)
            if ours and (row["revision"], repr(row["terms"])) > (ours.revision, repr(ours.terms)):
                db.execute(update(tables.task).filter_by(id=ours.id).values(self._ours(row)))
                others["revised task"] += 1
        senses = {row.key: row.id for row in db.execute(select(tables.own_sense))}
        for row in parcel.senses:
            is_new = self._match(db, tables.own_sense, row, senses.get(row["key"]))
            others["own sense"] += is_new and not row["retired"]
        self._ids["word_list"][1] = 1
        for subject, id in self._take_edits(db, parcel.edits):
            self._derive_row(db, subject, id)

    def take(self, db: Connection, bundle: Bundle) -> None:
        rows, id = bundle.rows, self._take_document(db, bundle)
        known = _targets(db, id)
        if new := [row for row in rows[target] if row["tokens"] not in known]:
            db.execute(insert(target), list(map(self._ours, new)))
            edits.revise(db, id, sum(not row["removed"] for row in new))
            known = _targets(db, id)
        self._ids["target"] = {row["id"]: known[row["tokens"]] for row in rows[target]}
        for table in filter(rows.get, (exposure, tables.glimpse)):
            new_row = insert(table)
            earliest = {"time": func.min(table.c.time, new_row.excluded.time)}
            db.execute(
                new_row.on_conflict_do_update(table.primary_key, set_=earliest),
                list(map(self._ours, rows[table])),
            )
        for table in filter(rows.get, (tables.item, tables.assignment)):
            added = db.execute(insert(table).on_conflict_do_nothing(), list(map(self._ours, rows[table])))
            self.gains.others["item"] += added.rowcount * (table is tables.item)
        touched = self._take_edits(db, rows[edit]) | self._take_decisions(db, id, rows[decision])
        for subject, row_id in sorted(touched):
            self._derive_row(db, subject, row_id)

    def _take_document(self, db: Connection, bundle: Bundle) -> int:
        theirs, found = (
            bundle.document,
            db.scalar(select(source.c.id).filter_by(digest=bundle.source["digest"])),
        )
        self._match(db, source, bundle.source, found)
        query = select(content).join(document).where(document.c.name == theirs["name"])
        ours = db.execute(
            query.where(document.c.source_id == self._ids["source"][theirs["source_id"]])
        ).first()
        if self._match(db, document, theirs, ours.document_id if ours else None, target_count=0):
            db.execute(insert(content), self._ours(bundle.content))
            self.gains.others["document"] += 1
        elif ours and not _same_tokens(ours.analysis, bundle.content["analysis"]):
            cause = f"its copy of {theirs['title']} is split into other tokens, so its labels do not fit"
            raise FileError(self._parcel.project.path, cause)
        return self._ids["document"][theirs["id"]]

    def _new(self, db: Connection, log: Table, events: list[Record]) -> list[Record]:
        known: set[object] = set()
        for at in range(0, len(events), 1000):
            wanted = [event["uuid"] for event in events[at : at + 1000]]
            known.update(db.scalars(select(log.c.uuid).where(log.c.uuid.in_(wanted))))
        return [event for event in events if event["uuid"] not in known]

    def _take_edits(self, db: Connection, events: list[Record]) -> set[tuple[str, int]]:
        new = [
            self._ours(e, row_id=self._ids[e["subject"]][e["row_id"]]) for e in self._new(db, edit, events)
        ]
        if new:
            db.execute(insert(edit), new)
        self.gains.others["edit"] += len(new)
        return {(event["subject"], event["row_id"]) for event in new}

    def _take_decisions(self, db: Connection, document_id: int, events: list[Record]) -> set[tuple[str, int]]:
        if not (new := self._new(db, decision, events)):
            return set()
        self.gains.decisions.update(self._names[event["annotator_id"]] for event in new)
        new = list(map(self._ours, new))
        db.execute(insert(decision), new)
        touched, standings = {event["target_id"] for event in new}, []
        for (target_id, who), (first, *others) in last_events(db, touched).items():
            which = {"document_id": document_id, "target_id": target_id, "annotator_id": who}
            standings.append(which | {"decision_id": first.id, "decided": first.method != Method.WITHDRAWN})
            if others:
                _contest(db, "target", target_id)
        db.execute(STAND, standings)
        inside = edit.c.row_id.in_(select(target.c.id).filter_by(document_id=document_id))
        edited = db.scalars(select(edit.c.row_id).where(edit.c.subject == "target", inside))
        return {("target", id) for id in touched.intersection(edited)}

    def _derive_row(self, db: Connection, subject: str, id: int) -> None:
        """Give it what its last edits say. A target that anyone has decided stays."""
        table, history = tables.metadata.tables[subject], edits.history_of(db, subject, id)
        row = db.execute(select(table).filter_by(id=id)).one()._asdict()
        values = {name: edits.latest(history, name)[0] for name in _columns(history.values())}
        if table is target and values.get("removed") and edits.is_decided(db, row["document_id"], id):
            values["removed"] = False
        if row | values != row:
            db.execute(update(table).filter_by(id=id).values(values))
            if table is target:
                edits.revise(db, row["document_id"], row["removed"] - values.get("removed", row["removed"]))
        _contest(db, subject, id)


def _targets(db: Connection, document_id: int) -> dict[str, int]:
    """By their tokens, which is how one copy knows another's."""
    rows = db.execute(select(*target.c["tokens", "id"]).filter_by(document_id=document_id))
    return {row.tokens: row.id for row in rows}


def _columns(events: Iterable[Any]) -> set[str]:
    return {name for event in events for name in event.after}


def _contest(db: Connection, subject: str, id: int) -> None:
    db.execute(insert(tables.contested).on_conflict_do_nothing(), {"subject": subject, "row_id": id})


def _same_tokens(ours: bytes, theirs: bytes) -> bool:
    return ours == theirs or unpack_analysis(ours) == unpack_analysis(theirs)
