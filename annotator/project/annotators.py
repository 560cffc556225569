"""The people in a project: who they are, where they stopped, and what they have been shown."""

import json
import time
import uuid
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Table, func, literal, select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.errors import AnnotatorError
from annotator.project.file import Project
from annotator.project.tables import annotator, exposure, glimpse

_ADJUDICATOR = " (adjudicator)"


class Annotator(NamedTuple):
    id: int
    name: str


class Place(NamedTuple):
    document_id: int | None
    target_id: int | None
    system: str | None  # the label of the run followed; empty for none, None for the default


def list_annotators(project: Project, adjudicators: bool = False) -> list[Annotator]:
    query = select(annotator.c.id, annotator.c.name).order_by(annotator.c.id)
    with project.reading() as db:
        rows = db.execute(query if adjudicators else query.where(~annotator.c.adjudicates))
        return [Annotator(*row) for row in rows]


def folded(name: str) -> str:
    """Letter case and spacing do not make another person, or another task."""
    return " ".join(name.casefold().split())


def find_annotator(project: Project, name: str) -> Annotator | None:
    return next((a for a in list_annotators(project) if folded(a.name) == folded(name)), None)


def enrol(project: Project, name: str) -> Annotator:
    """The annotator of this name, who is added if new."""
    name = " ".join(name.split())
    if not name:
        raise AnnotatorError("an annotator's name cannot be empty")
    if folded(name).endswith(_ADJUDICATOR):
        raise AnnotatorError(f"an annotator's name cannot end in “{_ADJUDICATOR.strip()}”")
    return find_annotator(project, name) or _add(project, name, adjudicates=False)


def adjudicator(project: Project, name: str) -> Annotator:
    """A person's rulings are logged under a second identity, so that their own labels stand."""
    name += _ADJUDICATOR
    known = (who for who in list_annotators(project, adjudicators=True) if folded(who.name) == folded(name))
    return next(known, None) or _add(project, name, adjudicates=True)


def _add(project: Project, name: str, adjudicates: bool) -> Annotator:
    with project.writing() as db:
        row = {"uuid": uuid.uuid4(), "name": name, "adjudicates": adjudicates}
        return Annotator(db.execute(insert(annotator), row).lastrowid, name)


def last_place(project: Project, who: Annotator) -> Place:
    with project.reading() as db:
        query = select(*(annotator.c[name] for name in Place._fields)).where(annotator.c.id == who.id)
        return Place(*db.execute(query).one())


def save_place(project: Project, who: Annotator, place: Place) -> None:
    with project.writing() as db:
        db.execute(update(annotator).where(annotator.c.id == who.id).values(place._asdict()))


def blind_annotators(project: Project) -> list[Annotator]:
    """Those who work with suggestions hidden."""
    return [who for who in list_annotators(project) if last_place(project, who).system == ""]


def set_blind(project: Project, who: Annotator, blind: bool) -> None:
    place = last_place(project, who)
    if blind != (place.system == ""):
        save_place(project, who, place._replace(system="" if blind else None))


Kind: TypeAlias = Literal["suggestions", "labels"]


class Exposure:
    """The documents, and the single targets, where a person has been shown suggestions or others' labels."""

    def __init__(self, project: Project, who: Annotator) -> None:
        self._project, self._who = project, who
        self.documents, self.targets = self._read(exposure), self._read(glimpse)

    def _read(self, table: Table) -> dict[str, set[int]]:
        found: dict[str, set[int]] = {"suggestions": set(), "labels": set()}
        with self._project.reading() as db:
            for _, id, kind, _ in db.execute(select(table).filter_by(annotator_id=self._who.id)):
                found[kind].add(id)
        return found

    def __contains__(self, document_id: object) -> bool:
        return any(document_id in ids for ids in self.documents.values())

    def covers(self, document_id: int, target_id: int) -> bool:
        return document_id in self or any(target_id in ids for ids in self.targets.values())

    def record(self, kind: Kind, document_ids: Iterable[int]) -> None:
        """To be called before they are shown."""
        self._add(exposure, kind, document_ids, self.documents[kind])

    def record_targets(self, kind: Kind, target_ids: Iterable[int]) -> None:
        self._add(glimpse, kind, target_ids, self.targets[kind])

    def _add(self, table: Table, kind: Kind, ids: Iterable[int], known: set[int]) -> None:
        """In one statement, as a common word's concordance is in thousands of documents."""
        if new := set(map(int, ids)) - known:
            listed = func.json_each(json.dumps(sorted(new))).table_valued("value")
            rows = select(literal(self._who.id), listed.c.value, literal(kind), literal(time.time()))
            with self._project.writing() as db:
                db.execute(insert(table).prefix_with("OR IGNORE").from_select(list(table.c), rows))
            known |= new


class Sightings:
    """When each person was first shown what. It tells of a decision made in a file that knew none of it."""

    def __init__(self, project: Project) -> None:
        with project.reading() as db:
            self._documents, self._targets = (
                {tuple(row[:3]): row[3] for row in db.execute(select(table))} for table in (exposure, glimpse)
            )

    def came_before(self, kind: Kind, who: int, document_id: int, target_id: int, time: float) -> bool:
        seen = (
            self._documents.get((who, document_id, kind), time),
            self._targets.get((who, target_id, kind), time),
        )
        return bool(min(seen) < time)
