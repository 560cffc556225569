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
    from annotator.lexicon import open_lexicon
    from annotator.project.file import Project

    with progress_bar() as progress, Project(path, open_lexicon(progress)) as project:
        yield project, progress
