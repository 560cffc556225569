"""Messages and progress, on stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from annotator.progress import Progress, silent


def say(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def results_stream() -> Iterator[IO[str]]:
    """Standard output. For a terminal it is held back until the end, or a bar would be drawn over it."""
    if not sys.stdout.isatty():
        yield sys.stdout
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(10_000_000, "w+", encoding="utf-8", errors="replace") as held:
        yield held
        held.seek(0)
        sys.stdout.writelines(held)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar that is shown only on a terminal, and leaves no trace."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import console, progress

    columns = progress.TextColumn("{task.description}", markup=False), progress.BarColumn()
    with progress.Progress(
        *columns,
        progress.TaskProgressColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda what, share: bar.update(task, description=what, completed=share)
