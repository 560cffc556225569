"""The people in a project: who they are, where they stopped, and what they have been shown."""

import time
import uuid
from collections.abc import Iterable
from typing import Literal, NamedTuple

from sqlalchemy import select, update
from sqlalchemy.dialects.sqlite import insert

from annotator.errors import AnnotatorError
from annotator.project.file import Project
from annotator.project.tables import annotator, exposure


class Annotator(NamedTuple):
    id: int
    name: str


class Place(NamedTuple):
    document_id: int | None
    target_id: int | None
    system: str | None  # the label of the run followed; empty for none, None for the default


def list_annotators(project: Project) -> list[Annotator]:
    with project.reading() as db:
        rows = db.execute(select(annotator.c.id, annotator.c.name).order_by(annotator.c.id))
        return [Annotator(*row) for row in rows]


def find_annotator(project: Project, name: str) -> Annotator | None:
    """Letter case and spacing do not make another person."""
    wanted = name.casefold().split()
    return next((a for a in list_annotators(project) if a.name.casefold().split() == wanted), None)


def enrol(project: Project, name: str) -> Annotator:
    """The annotator of this name, who is added if new."""
    name = " ".join(name.split())
    if not name:
        raise AnnotatorError("an annotator's name cannot be empty")
    if known := find_annotator(project, name):
        return known
    with project.writing() as db:
        return Annotator(db.execute(insert(annotator), {"uuid": uuid.uuid4(), "name": name}).lastrowid, name)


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


class Exposure:
    """The documents in which a person has been shown suggestions or others' labels."""

    def __init__(self, project: Project, who: Annotator) -> None:
        self._project, self._who = project, who
        self.documents: dict[str, set[int]] = {"suggestions": set(), "labels": set()}
        with project.reading() as db:
            for kind, id in db.execute(
                select(*exposure.c["kind", "document_id"]).filter_by(annotator_id=who.id)
            ):
                self.documents[kind].add(id)

    def __contains__(self, document_id: object) -> bool:
        return any(document_id in ids for ids in self.documents.values())

    def record(self, kind: Literal["suggestions", "labels"], document_ids: Iterable[int]) -> None:
        """To be called before they are shown."""
        if new := set(document_ids) - self.documents[kind]:
            row = {"annotator_id": self._who.id, "kind": kind, "time": time.time()}
            with self._project.writing() as db:
                db.execute(
                    insert(exposure).on_conflict_do_nothing(), [row | {"document_id": id} for id in new]
                )
            self.documents[kind] |= new
