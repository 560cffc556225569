"""Opening the project that a command names, and the systems that can serve its inventory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.cli.terminal import progress_bar, say
from annotator.progress import Progress

if TYPE_CHECKING:
    from annotator.choice import Choice
    from annotator.lexicon import Lexicon
    from annotator.project.file import Project


@contextmanager
def opened(path: Path) -> Iterator[tuple["Project", Progress]]:
    from annotator.project.opening import open_project

    with progress_bar() as progress, open_project(path, progress) as project:
        yield project, progress


def serving(choices: list["Choice"], lexicon: "Lexicon") -> list["Choice"]:
    """It says which systems, and which parts of a mix, are left out. If all would be, they raise errors."""
    from annotator.systems.serving import left_out, obstacle

    able = [choice for choice in choices if not obstacle(choice.info, lexicon)]
    names = [name for choice in choices for name in (*choice.info.parts, choice.info.name)]
    for line in left_out(names, lexicon) if able else ():
        say(line)
    return able or choices
