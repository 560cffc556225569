"""Opening the project that a command names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.cli.terminal import progress_bar
from annotator.progress import Progress

if TYPE_CHECKING:
    from annotator.project.file import Project


@contextmanager
def opened(path: Path) -> Iterator[tuple["Project", Progress]]:
    from annotator.project.opening import open_project

    with progress_bar() as progress, open_project(path, progress) as project:
        yield project, progress
