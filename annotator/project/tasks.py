"""Tasks: named sets of targets, their items, to be labelled by a planned number of annotators."""

import uuid
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, Row, delete, func, literal, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.errors import AnnotatorError, FileError
from annotator.formats.files import decode, read_bytes
from annotator.project.annotators import Annotator, folded
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.file import Project
from annotator.project.tables import annotator, assignment, document, edit, handout, item, target, task
from annotator.wording import one_line

_LIVE = item.join(target).join(document), ~target.c.removed & ~document.c.removed


class Terms(NamedTuple):
    guidelines: str = ""
    blind: bool = True
    shuffled: bool = False  # each annotator has the senses in an order of their own
    annotators: int = 1  # of an item that has not been handed out
    overlap: int = 100  # the percentage of the items that several annotators are handed
    per_item: int = 0  # how many of them; 0 for all
    draws: tuple[str, ...] = ()  # how the items were sampled, in words


class Task(NamedTuple):
    id: int
    name: str
    revision: int
    terms: Terms


class Handout(NamedTuple):
    """What a file that was handed out is for."""

    origin: uuid.UUID
    task: Task
    who: Annotator


def _task(row: Row[tuple[int, str, int, dict[str, object]]]) -> Task:
    terms = Terms(**row.terms)
    return Task(row.id, row.name, row.revision, terms._replace(draws=tuple(terms.draws)))


def list_tasks(project: Project) -> list[Task]:
    with project.reading() as db:
        return list(map(_task, db.execute(select(task).order_by(task.c.id))))


def find_task(project: Project, name: str) -> Task | None:
    return next((each for each in list_tasks(project) if folded(each.name) == folded(name)), None)


def named_task(project: Project, name: str) -> Task:
    if found := find_task(project, name):
        return found
    names = ", ".join(each.name for each in list_tasks(project)) or "none. Make one with: annotator sample"
    raise FileError(project.path, f"has no task “{name}”. It has: {names}")


def handout_of(project: Project) -> Handout | None:
    query = select(task, handout.c.origin, annotator.c.id.label("who"), annotator.c.name.label("called"))
    with project.reading() as db:
        row = db.execute(query.select_from(handout.join(task).join(annotator))).first()
    return Handout(row.origin, _task(row), Annotator(row.who, row.called)) if row else None


def check_not_handed_out(project: Project) -> None:
    if given := handout_of(project):
        raise FileError(project.path, f"{given.who.name}'s file. Do this in the project that it came from")


def save_task(
    project: Project, name: str, terms: Terms, items: Iterable[int] = (), whole: bool = False
) -> Task:
    """Make the task or change its terms, and add these items."""
    check_not_handed_out(project)
    known, name = find_task(project, name), one_line(name).strip()
    if not name:
        raise AnnotatorError("a task needs a name")
    with project.writing() as db:
        if known is None:
            id = db.execute(insert(task), {"name": name, "revision": 1, "terms": terms._asdict()}).lastrowid
        elif (id := known.id) and terms != known.terms:
            db.execute(
                update(task).filter_by(id=id).values(revision=known.revision + 1, terms=terms._asdict())
            )
        if rows := [{"task_id": id, "target_id": target_id, "whole": whole} for target_id in items]:
            db.execute(insert(item).on_conflict_do_nothing(), rows)
    return named_task(project, name)


def read_guidelines(path: Path) -> str:
    if path.suffix.lower() in (".pdf", ".doc", ".docx", ".odt", ".rtf"):
        raise FileError(path, "not plain text. Save the guidelines as text or Markdown")
    return "\n".join(decode(read_bytes(path, 1), path).splitlines()).strip()


def delete_task(project: Project, gone: Task) -> None:
    """Its decisions stay."""
    check_not_handed_out(project)
    if assignments(project, gone):
        raise AnnotatorError(f"the task “{gone.name}” has been handed out, so it stays")
    with project.writing() as db:
        db.execute(update(annotator).filter_by(task_id=gone.id).values(task_id=None))
        for table in (assignment, item):
            db.execute(delete(table).filter_by(task_id=gone.id))
        db.execute(delete(task).filter_by(id=gone.id))


def items_of(project: Project, of: Task) -> dict[int, int]:
    """Each item's document, less those that are removed, in reading order."""
    query = select(target.c.id, target.c.document_id).select_from(_LIVE[0]).where(_LIVE[1])
    with project.reading() as db:
        rows = db.execute(query.where(item.c.task_id == of.id).order_by(target.c.document_id, target.c.start))
        return {row[0]: row[1] for row in rows}


class Dropped(NamedTuple):
    source_id: int
    name: str
    lemma: str
    pos: str
    reason: str


def dropped_items(project: Project, of: Task) -> list[Dropped]:
    """Those that were drawn, and have since been removed or replaced."""
    query = select(document.c.source_id, *target.c["name", "lemma", "pos"], document.c.removed)
    query = query.select_from(_LIVE[0]).where(item.c.task_id == of.id, ~_LIVE[1])
    was_live = target.c.uuid.is_(None) | target.c.id.in_(select(edit.c.row_id).filter_by(subject="target"))
    with project.reading() as db:
        rows = db.execute(query.where(was_live).order_by(*target.c["document_id", "start", "name"])).all()
    reasons = "target removed or replaced", "document removed"
    return [Dropped(*row[:4], reasons[row[4]]) for row in rows]


def documents_of(project: Project, of: Task | None) -> list[DocumentInfo]:
    """Those that hold its items, or with no task, all."""
    inside = set(items_of(project, of).values()) if of else None
    return [info for info in list_documents(project) if inside is None or info.id in inside]


def assignments(project: Project, of: Task) -> dict[int, set[int]]:
    """The items that each annotator was handed, removed ones too."""
    found = defaultdict(set)
    with project.reading() as db:
        for who, id in db.execute(
            select(*assignment.c["annotator_id", "target_id"]).filter_by(task_id=of.id)
        ):
            found[who].add(id)
    return dict(found)


def share_of(project: Project, of: Task, who: Annotator) -> dict[int, int]:
    """As `items_of`: those that this person was handed, or all if none."""
    items, handed = items_of(project, of), assignments(project, of).get(who.id)
    return {id: document_id for id, document_id in items.items() if not handed or id in handed}


def planned_counts(project: Project, only: Task | None = None) -> dict[int, int]:
    """How many annotators each item needs. Of several tasks, the one that asks least counts."""
    planned: dict[int, int] = {}
    for each in [only] if only else list_tasks(project):
        handed = Counter(id for ids in assignments(project, each).values() for id in ids)
        for id in items_of(project, each):
            wanted = handed[id] or each.terms.annotators
            planned[id] = min(planned.get(id, wanted), wanted)
    return planned


def current_task(project: Project, who: Annotator) -> Task | None:
    """The one that they last worked in."""
    if given := handout_of(project):
        return given.task
    query = select(task).join(annotator, annotator.c.task_id == task.c.id).where(annotator.c.id == who.id)
    with project.reading() as db:
        return next(map(_task, db.execute(query)), None)


def enter_task(project: Project, who: Annotator, entered: Task | None) -> None:
    with project.writing() as db:
        db.execute(update(annotator).filter_by(id=who.id).values(task_id=entered and entered.id))


def inherit(project: Project, document_id: int, new: Collection[int], replaced: Collection[int]) -> None:
    """New targets join the tasks of those that they replace, and those that hold their whole document."""
    inside = item.c.target_id.in_(select(target.c.id).filter_by(document_id=document_id))
    with project.writing() as db:
        tasks = select(task.c.id)  # so that the search is by key
        neighbour = select(func.min(item.c.target_id)).where(item.c.task_id.in_(tasks), inside, item.c.whole)
        donors = [*replaced] or db.scalars(neighbour.group_by(item.c.task_id)).all()
        for id in new if donors else ():
            _copy_items(db, donors, id)


def _copy_items(db: Connection, donors: Collection[int], heir: int) -> None:
    for table, last in [(item, item.c.whole), (assignment, assignment.c.annotator_id)]:
        rows = select(table.c.task_id, literal(heir), last).where(table.c.target_id.in_(donors))
        rows = rows.where(table.c.task_id.in_(select(task.c.id)))
        db.execute(insert(table).from_select(list(table.c), rows).on_conflict_do_nothing())
