"""Bringing files back into the project that they came from."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError
from annotator.progress import Progress, part, silent
from annotator.project.absorbing import Gains, absorb
from annotator.project.conflicts import find_conflicts
from annotator.project.file import Project
from annotator.project.parcels import Parcel, family
from annotator.project.tasks import handout_of
from annotator.wording import counted


class Merged(NamedTuple):
    gains: dict[Path, Gains]
    conflicts: int  # that the project has afterwards

    @property
    def is_empty(self) -> bool:
        return not any(self.gains.values())

    @property
    def summary(self) -> list[str]:
        lines = []
        for path, gains in self.gains.items():
            parts = [f"{counted(count, 'decision')} by {name}" for name, count in gains.decisions.items()]
            parts += (counted(count, noun) for noun, count in gains.others.items() if count)
            lines.append(f"{path}: {', '.join(parts) or 'nothing new'}.")
        aside = f"Set aside for the adjudicator: {counted(self.conflicts, 'conflict')} between files."
        return lines + [aside] * bool(self.conflicts)


def preview(project: Project, paths: Sequence[Path], progress: Progress = silent) -> Merged:
    """What `merge` would do, found by doing it in a copy. It refuses whatever that would."""
    with Project(project.path, project.lexicon) as copy:
        copy.use_copy()
        return merge(copy, paths, progress)


def merge(project: Project, paths: Sequence[Path], progress: Progress = silent) -> Merged:
    """The files are only read. If it is stopped, merging them again brings the rest."""
    gains, paths = {}, list(dict.fromkeys(paths))
    for at, path in enumerate(paths):
        with Project(path, project.lexicon, read_only=True) as file:
            _check(project, file)
            gains[path] = absorb(
                project, Parcel(file), part(progress, at / len(paths), (at + 1) / len(paths))
            )
    return Merged(gains, len(find_conflicts(project)))


def _check(project: Project, file: Project) -> None:
    if file.path.samefile(project.path):
        raise FileError(file.path, "the project itself. Name the files to merge into it")
    if family(file) != family(project):
        remedy = "To use its labels, export them there as keys, and import those here"
        raise FileError(file.path, f"from another project than {project.path}. {remedy}")
    ours, theirs = handout_of(project), handout_of(file)
    if ours and not (theirs and (ours.who.name, ours.task.name) == (theirs.who.name, theirs.task.name)):
        cause = f"{ours.who.name}'s file, which takes only their own updates, and {file.path} is not one"
        raise FileError(project.path, f"{cause}. Merge into the project that it came from")
