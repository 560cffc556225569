"""Adding documents together with their labels, and saying how it went."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from annotator.errors import AnnotatorError, FileError
from annotator.formats.labelled import ANNOTATOR, GOLD, SYSTEM
from annotator.progress import Progress, silent
from annotator.project import brought, key_files
from annotator.project.annotators import Annotator
from annotator.project.decisions import Decision
from annotator.project.documents import Spot
from annotator.project.file import Project
from annotator.project.importing import import_files, take_back
from annotator.systems.catalogue import SYSTEMS
from annotator.wording import counted


class Owner(NamedTuple):
    """Whose keys a file holds: a person's, or an outside system's."""

    name: str
    is_system: bool = False

    def check(self) -> None:
        name = self.name.strip().lower()
        if not name:
            raise AnnotatorError("the keys need an owner, whose name cannot be empty")
        if self.is_system and name.split(",")[0] in ["all", *(info.name for info in SYSTEMS)]:
            raise AnnotatorError(
                f"the name {name} belongs to a built-in system. Give the outside one another"
            )


NAMED_INSIDE = Owner("the annotators that the table names")
NO_KEYS = "--annotator and --system say whose keys to load: name the file with --keys"


@dataclass(frozen=True)
class Loaded:
    summary: list[str]
    notes: list[str]  # files that were there already, and labels that did not resolve
    failures: list[FileError]
    has_labels: bool  # or answers


def load_files(
    project: Project,
    files: list[Path],
    keys: Mapping[Path, Owner],
    progress: Progress = silent,
    on_saved: Callable[[], None] = lambda: None,
    actor: Annotator | None = None,
    bringer: Owner | None = None,
) -> Loaded:
    """Documents alone go in file by file. Given with keys, they go in with them or not at all.

    `actor` can undo the loading of labels; by default, their owner can.
    `bringer` owns the labels that are in the documents' own files, and there must then be some.
    """
    for owner in filter(None, [*keys.values(), bringer]):
        owner.check()
    imported = import_files(project, files, progress, (lambda: None) if keys else on_saved)
    try:
        if (keys or (bringer and not imported.labels)) and imported.failures:
            raise imported.failures[0]
        if bringer and not imported.labels:
            raise AnnotatorError(NO_KEYS)
        bound = [key_files.bind(project, path, imported.sources, *owner) for path, owner in keys.items()]
    except AnnotatorError:
        take_back(project, imported)
        raise

    added = f"Added {counted(imported.documents, 'document')} with {counted(imported.targets, 'target')}."
    inside, loaded = brought.resolve(project, imported.labels, silent if keys else progress), []
    for labelled_by, labels in inside.labels.items():
        loaded += _store(project, labels, _owner(labelled_by, bringer), actor, supersede=False)
    for one, owner in zip(bound, keys.values(), strict=True):
        for name, labels in one.labels.items():
            loaded += _store(project, labels, owner._replace(name=name), actor, supersede=True)
    notes = imported.repeats + inside.problems + [problem for one in bound for problem in one.problems]
    return Loaded([added] * bool(imported.documents) + loaded, notes, imported.failures, bool(loaded))


def _owner(labelled_by: str, given: Owner | None) -> Owner:
    """What a system suggested never becomes a person's label."""
    if labelled_by.startswith(SYSTEM):
        exported = Owner(f"exported {labelled_by.removeprefix(SYSTEM)}", is_system=True)
        return given if given and given.is_system else exported
    return given or Owner(labelled_by.removeprefix(ANNOTATOR).strip() or GOLD)


def _store(
    project: Project, labels: Mapping[Spot, Decision], owner: Owner, actor: Annotator | None, supersede: bool
) -> list[str]:
    if owner.is_system:
        answers = {spot: decision for spot, decision in labels.items() if decision.senses}
        key_files.load_answers(project, answers, owner.name)
        return [f"Loaded {counted(len(answers), 'answer')} of the system {owner.name}."]
    different = key_files.load_labels(project, labels, owner.name, actor, supersede)
    flags = sum(decision.flag is not None for decision in labels.values())
    flagged = f" and {counted(flags, 'flag')}" * bool(flags)
    summary = [f"Loaded {counted(len(labels) - flags, 'label')}{flagged} of {owner.name}."]
    if different:
        verb = "supersede" if supersede else "give way to"
        summary.append(f"They {verb} {counted(different, 'different decision')} under that name.")
    return summary
