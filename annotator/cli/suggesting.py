"""The command that stores suggestions."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from annotator.cli.crew import Scheduler, WorkerCount, crew
from annotator.cli.opening import opened, serving
from annotator.cli.options import Corpora, ProjectPath, Seed, Settings, chosen
from annotator.cli.terminal import say
from annotator.errors import FileError
from annotator.progress import Progress, part
from annotator.systems.catalogue import DEFAULT_SYSTEM
from annotator.wording import counted

if TYPE_CHECKING:
    from annotator.choice import Choice
    from annotator.project.file import Project


def suggest(
    path: ProjectPath,
    systems: Annotated[
        list[str] | None,
        Option("--system", metavar="NAME", help=f"A system, or all. Repeatable. [default: {DEFAULT_SYSTEM}]"),
    ] = None,
    settings: Settings = None,
    seed: Seed = 0,
    corpora: Corpora = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
) -> None:
    """Store suggestions for the documents that lack them.

    Example: annotator suggest work.senses --system ppr
    """
    from annotator.project.documents import list_documents

    choices = chosen(systems or [DEFAULT_SYSTEM], settings, seed, corpora)
    with opened(path) as (project, progress):
        if not list_documents(project):
            raise FileError(path, "has no documents. Add some with: annotator import")
        choices = serving(choices, project.lexicon)
        counts = run_systems(project, choices, progress, workers, scheduler)
    for choice, count in zip(choices, counts, strict=True):
        outcome = f"stored suggestions for {counted(count, 'document')}" if count else "up to date"
        say(f"{choice.label}: {outcome}.")


def run_systems(
    project: "Project",
    choices: list["Choice"],
    progress: Progress,
    processes: int | None = None,
    scheduler: str | None = None,
) -> list[int]:
    """How many documents each made suggestions for."""
    from annotator.project import suggesting
    from annotator.project.loaded import Systems

    counts = []
    with crew(processes, scheduler) as workers:
        for at, choice in enumerate(choices):
            step = part(progress, at / len(choices), (at + 1) / len(choices))
            saved = suggesting.suggest(project, choice, step, Systems(project.lexicon, workers))
            counts.append(len({id for ids in saved for id in ids}))
    return counts
