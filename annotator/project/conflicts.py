"""Where merged copies contradict each other. It is derived from the logs, so settling one ends it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, select

from annotator.project import edits
from annotator.project.decisions import CONTENT, Decision, Method, decisions_in, decisions_naming, read_row
from annotator.project.documents import PAGE
from annotator.project.file import Project
from annotator.project.tables import contested, decision, metadata, own_sense, target

_MERGED = "it has a sense that was merged into another"


@dataclass
class Conflict:
    causes: list[str] = field(default_factory=list)
    set_aside: list[tuple[int, Decision]] = field(default_factory=list)  # labels, each with its annotator
    versions: list[tuple[int, dict[str, Any]]] = field(default_factory=list)  # of the row, likewise
    overlaps: set[int] = field(default_factory=set)  # targets that share a token with it


def last_events(db: Connection, target_ids: Collection[int]) -> dict[tuple[int, int], list[Row[Any]]]:
    """By target and annotator, the decisions that nothing supersedes: several if they decided in two copies.

    The first stands. It has the longest history, so that whatever supersedes it stands in its turn.
    """
    columns = decision.c["id", "uuid", "supersedes", "time", "target_id", "annotator_id"]
    ids, events = sorted(target_ids), list[Row[Any]]()
    for at in range(0, len(ids), PAGE):
        wanted = decision.c.target_id.in_(ids[at : at + PAGE])
        events += db.execute(select(*columns, *CONTENT).where(wanted).order_by(decision.c.id))
    depths: dict[object, int] = {}
    for event in events:
        depths[event.uuid] = depths.get(event.supersedes, 0) + 1
    superseded, found = {event.supersedes for event in events}, defaultdict(list)
    for event in sorted(events, key=lambda e: (depths[e.uuid], e.time, e.uuid), reverse=True):
        if event.uuid not in superseded:
            found[event.target_id, event.annotator_id].append(event)
    return found


def find_conflicts(project: Project) -> dict[tuple[str, int], Conflict]:
    """By table and row."""
    found: dict[tuple[str, int], Conflict] = defaultdict(Conflict)
    with project.reading() as db:
        merged = db.scalars(select(own_sense.c.key).where(own_sense.c.merged_into.is_not(None))).all()
        for subject, id in db.execute(select(contested)).all():
            row = db.execute(select(metadata.tables[subject]).filter_by(id=id)).one()
            history = edits.history_of(db, subject, id)
            if subject == target.name and not row.removed:
                for other in _overlapping(db, row):
                    for one, another in [(id, other), (other, id)]:
                        found[subject, one].overlaps.add(another)
                _check_target(project, db, row, history, found[subject, id])
            if not (subject == target.name and row.removed) and (versions := _versions(row, history)):
                found[subject, id].causes.append("it was edited differently in two files")
                found[subject, id].versions += versions
            project.give_way()
    for key in merged:
        for change in decisions_naming(project, key):
            standing = decisions_in(project, change.document_id, [change.target_id])[change.target_id]
            if all(each.method != Method.ADJUDICATED or key in each.senses for each in standing.values()):
                causes = found[target.name, change.target_id].causes
                causes += [_MERGED] * (_MERGED not in causes)
    for conflict in found.values():
        conflict.causes += ["it overlaps a target made in another file"] * bool(conflict.overlaps)
    return {key: conflict for key, conflict in sorted(found.items()) if conflict.causes}


def _versions(row: Row[Any], history: edits.History) -> list[tuple[int, dict[str, Any]]]:
    names = [name for name in row._fields if len(edits.latest(history, name)) > 1]
    last = {each.uuid: each for name in names for each in edits.last_edits(history, name)}
    current = {name: row._asdict()[name] for name in names}
    return [(each.annotator_id, current | each.after) for _, each in sorted(last.items())]


def _overlapping(db: Connection, row: Row[Any]) -> Iterator[int]:
    near = select(target.c.id, target.c.tokens).filter_by(document_id=row.document_id, removed=False)
    for id, tokens in db.execute(near.where(target.c.start < row.stop, target.c.stop > row.start)):
        if id != row.id and set(tokens.split()) & set(row.tokens.split()):
            yield id


def _check_target(
    project: Project, db: Connection, row: Row[Any], history: edits.History, conflict: Conflict
) -> None:
    events = {who: list(map(read_row, rows)) for (_, who), rows in last_events(db, [row.id]).items()}
    rulings = [last for last in events.values() if last[0].method == Method.ADJUDICATED]
    if edits.latest(history, "removed") == [True]:
        conflict.causes.append("it was removed in one file and labelled in another")
        conflict.versions.append((edits.last_edits(history, "removed")[0].annotator_id, {"removed": True}))
    if any(rulings):
        return
    conflict.set_aside = [
        (who, other) for who, (first, *rest) in events.items() for other in rest if other.label != first.label
    ]
    if conflict.set_aside:
        conflict.causes.append("one person decided it differently in two files")
    inventory, word = project.inventory, (row.lemma, row.pos)
    senses = [inventory.find(key) for last in events.values() for key in last[0].senses]
    if history and any(s is not None and s not in inventory.candidates(*word) for s in senses):
        conflict.causes.append("its word was changed in one file, and it was labelled in another")
