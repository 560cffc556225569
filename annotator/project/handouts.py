"""Handing a task out, as a small project file for each annotator."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import insert

from annotator.errors import AnnotatorError, FileError
from annotator.formats.ids import free_id
from annotator.progress import Progress, part, silent
from annotator.project import tables
from annotator.project.absorbing import absorb
from annotator.project.annotators import Annotator, enrol, folded, list_annotators, set_blind
from annotator.project.database import drafted
from annotator.project.documents import list_documents, load_targets
from annotator.project.file import Project, is_free
from annotator.project.parcels import Parcel, Share
from annotator.project.sampling import lot
from annotator.project.tasks import (
    Task,
    assignments,
    check_not_handed_out,
    handout_of,
    items_of,
    named_task,
    save_task,
)
from annotator.wording import counted


class Handed(NamedTuple):
    path: Path
    who: Annotator
    items: int
    is_new: bool

    def __str__(self) -> str:
        state = "" if self.is_new else ", updated with its work kept"
        return f"{self.who.name}: {counted(self.items, 'item')} in {self.path}{state}."


def hand_out(
    project: Project,
    task: Task,
    names: Sequence[str],
    folder: Path,
    overlap: int | None = None,
    per_item: int | None = None,
    progress: Progress = silent,
) -> list[Handed]:
    """A file that is there already is brought up to date. Nobody ever loses an item that they were handed.

    With no names, it is for those who have had the task before.
    """
    check_not_handed_out(project)
    earlier = assignments(project, task)
    people = list(dict.fromkeys(enrol(project, name) for name in names)) or [
        who for who in list_annotators(project) if who.id in earlier
    ]
    if not people:
        raise AnnotatorError("name the annotators to hand the task to")
    paths = {who: folder / f"{free_id(task.name, ())}.{free_id(who.name, ())}.senses" for who in people}
    if len({folded(path.name) for path in paths.values()}) < len(paths):
        raise AnnotatorError("two of those names differ only in punctuation, so their files would be one")
    for who, path in paths.items():
        if not is_free(path):
            with Project(path, project.lexicon, read_only=True) as file:
                _check_is_theirs(project, task, who, file)
    changed = {"overlap": overlap, "per_item": per_item}
    terms = task.terms._replace(**{name: value for name, value in changed.items() if value is not None})  # type: ignore[arg-type]
    items = items_of(project, task)
    new = _deal(_mixed(project, items), earlier, people, terms.overlap, terms.per_item)
    for who in (who for who in people if not (new[who.id] or earlier.get(who.id))):
        raise AnnotatorError(f"no item is left for {who.name}. Raise the overlap, or top the task up")
    task = save_task(project, task.name, terms)
    with project.writing() as db:
        for id in filter(new.get, list(new)):
            rows = [{"task_id": task.id, "annotator_id": id, "target_id": each} for each in new[id]]
            db.execute(insert(tables.assignment), rows)
    handed = []
    for at, (who, path) in enumerate(paths.items()):
        own = items.keys() & (new[who.id] | earlier.get(who.id, set()))
        fellows = (earlier.keys() | {each.id for each in people}) - {who.id}
        parcel = Parcel(project, Share(task, who, {items[id] for id in own}, fellows))
        handed.append(Handed(path, who, len(own), is_free(path)))
        _write(path, parcel, task, who, part(progress, at / len(paths), (at + 1) / len(paths), "Handing out"))
    return handed


def _check_is_theirs(project: Project, task: Task, who: Annotator, file: Project) -> None:
    given = handout_of(file)
    if not given or (given.origin, given.task.name, given.who.name) != (project.uuid, task.name, who.name):
        raise FileError(
            file.path, f"exists, and is not {who.name}'s file of this task. Choose another folder"
        )


def _mixed(project: Project, items: dict[int, int]) -> list[int]:
    """Word by word in each collection, so that taking turns shares each of those out evenly."""
    keys, documents = {}, set(items.values())
    for info in list_documents(project):
        if info.id in documents:
            for id, target in load_targets(project, info.id).items():
                keys[id] = info.collection, target.word, lot(info.name, target.id)
    return sorted(items, key=keys.__getitem__)


def _deal(
    items: list[int], earlier: dict[int, set[int]], people: list[Annotator], overlap: int, per_item: int
) -> dict[int, set[int]]:
    """The further items of each person. Whoever has fewest comes first, and then the rarest partner."""
    holders = {id: {who for who, ids in earlier.items() if id in ids} for id in items}
    everyone = earlier.keys() | {who.id for who in people}
    if per_item > len(everyone):
        raise AnnotatorError(f"{per_item} annotators for an item are more than the {len(everyone)} named")
    shared = {id for id in items if len(holders[id]) > 1}
    for count in (0, 1):
        open_items = [id for id in items if len(holders[id]) == count]
        wanted = min(round(overlap * len(items) / 100) - len(shared), len(open_items))
        shared.update(open_items[at * len(open_items) // wanted] for at in range(wanted))
    load, pairs = Counter({who: len(ids) for who, ids in earlier.items()}), Counter[frozenset[int]]()
    new: dict[int, set[int]] = defaultdict(set)
    for id in sorted(items, key=lambda id: id not in shared):
        held = holders[id]
        while len(held) < (per_item or len(everyone) if id in shared else 1):
            ranks = [
                (load[who.id], sum(pairs[frozenset([who.id, other])] for other in held), who.id)
                for who in people
                if who.id not in held
            ]
            if not ranks:
                break
            chosen = min(ranks)[2]
            pairs.update(frozenset([chosen, other]) for other in held)
            held.add(chosen)
            new[chosen].add(id)
            load[chosen] += 1
    return new


def _write(path: Path, parcel: Parcel, task: Task, who: Annotator, progress: Progress) -> None:
    project = parcel.project
    if not is_free(path):
        with Project(path, project.lexicon).claim() as file:
            absorb(file, parcel, progress)
        return
    with drafted(path) as draft, Project.create(draft, project.lexicon) as file:
        absorb(file, parcel, progress)
        there = enrol(file, who.name)
        set_blind(file, there, task.terms.blind)
        row = {"origin": project.uuid, "task_id": named_task(file, task.name).id, "annotator_id": there.id}
        with file.writing() as db:
            db.execute(insert(tables.handout), row)
