"""Reading a large project in other processes, which spares the window and uses every core."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from annotator.lexicon import Lexicon
from annotator.progress import Progress, silent
from annotator.project.documents import DocumentInfo
from annotator.project.file import Project
from annotator.workers import CORES, Processes

T = TypeVar("T")
R = TypeVar("R")

MUCH = 150_000  # targets: so many repay starting processes
_MOST_PROCESSES = 4


def lots_of(documents: Iterable[DocumentInfo], targets: int) -> Iterator[list[DocumentInfo]]:
    """Runs of documents with about so many targets."""
    lot, size = [], 0
    for info in documents:
        lot.append(info)
        if (size := size + info.target_count + 10) >= targets:  # one without targets takes time too
            yield lot
            lot, size = [], 0
    if lot:
        yield lot


def read_apart(
    project: Project, function: Callable[[Project, T], R], items: Sequence[T], progress: Progress = silent
) -> Iterator[R]:
    """`function` of each item, in order. It must be at the top of a module, or a `partial` of one."""
    with Processes(min(CORES, _MOST_PROCESSES, len(items))) as workers:
        work = partial(_call, project.path.absolute(), project.lexicon.folder, function)
        yield from workers.map(work, items, progress)


def _call(path: Path, lexicon: Path, function: Callable[[Project, T], R], item: T, progress: Progress) -> R:
    return function(_opened(path, lexicon), item)


@cache
def _opened(path: Path, lexicon: Path) -> Project:
    gc.disable()  # the worker makes millions of objects, no cycles, and ends with the reading
    return Project(path, Lexicon(lexicon), read_only=True)
