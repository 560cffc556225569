"""The options that say who does a command's work."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from annotator.errors import AnnotatorError

if TYPE_CHECKING:
    from annotator.workers import Workers

MOST_PROCESSES = 3  # unless more are asked for: each needs its own memory, and has threads of its own

WorkerCount = Annotated[
    int | None,
    Option(
        "--workers",
        min=1,
        max=60,
        metavar="N",
        help=f"Processes for a large input. [default: one for each core, up to {MOST_PROCESSES}]",
    ),
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Do the work on the Dask cluster with this scheduler.")
]


def crew(count: int | None = None, scheduler: str | None = None) -> "Workers":
    from annotator.workers import CORES, Processes, Workers

    if scheduler is None:
        count = count or min(CORES, MOST_PROCESSES)
        return Processes(count) if count > 1 else Workers()
    if count:
        raise AnnotatorError("--workers is for this machine: a cluster has its own. Leave it out")
    if not scheduler.strip():
        raise AnnotatorError("--scheduler needs an address, as HOST:PORT")
    from annotator.cluster import Cluster

    return Cluster(scheduler)
