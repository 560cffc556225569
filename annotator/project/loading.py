"""Adding documents together with their key files, and saying how it went."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from annotator.errors import AnnotatorError, FileError
from annotator.progress import Progress, silent
from annotator.project import key_files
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


@dataclass(frozen=True)
class Loaded:
    summary: list[str]
    notes: list[str]  # files that were there already, and lines of keys that did not resolve
    failures: list[FileError]


def load_files(
    project: Project,
    files: list[Path],
    keys: Mapping[Path, Owner],
    progress: Progress = silent,
    on_saved: Callable[[], None] = lambda: None,
    actor: Annotator | None = None,
) -> Loaded:
    """Documents alone go in file by file. Given with keys, they go in with them or not at all.

    `actor` can undo the loading of labels; by default, their owner can.
    """
    for owner in keys.values():
        owner.check()
    imported = import_files(project, files, progress, (lambda: None) if keys else on_saved)
    try:
        if keys and imported.failures:
            raise imported.failures[0]
        bound = [key_files.bind(project, path, imported.sources, *owner) for path, owner in keys.items()]
    except AnnotatorError:
        take_back(project, imported)
        raise

    summary = []
    if imported.documents:
        summary.append(
            f"Added {counted(imported.documents, 'document')} with {counted(imported.targets, 'target')}."
        )
    for one, owner in zip(bound, keys.values(), strict=True):
        for name, labels in one.labels.items():
            summary += _store(project, labels, owner._replace(name=name), actor)
    notes = imported.repeats + [problem for one in bound for problem in one.problems]
    return Loaded(summary, notes, imported.failures)


def _store(
    project: Project, labels: Mapping[Spot, Decision], owner: Owner, actor: Annotator | None
) -> list[str]:
    if owner.is_system:
        key_files.load_answers(project, labels, owner.name)
        return [f"Loaded {counted(len(labels), 'answer')} of the system {owner.name}."]
    superseded = key_files.load_labels(project, labels, owner.name, actor)
    flags = sum(decision.flag is not None for decision in labels.values())
    flagged = f" and {counted(flags, 'flag')}" * bool(flags)
    summary = [f"Loaded {counted(len(labels) - flags, 'label')}{flagged} of {owner.name}."]
    if superseded:
        summary.append(f"They supersede {counted(superseded, 'different decision')} under that name.")
    return summary
