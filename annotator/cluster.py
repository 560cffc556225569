"""Workers on a Dask cluster. Its scheduler gives the work of one that dies to another."""

import logging
import pickle
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from importlib import import_module, metadata
from typing import Any, TypeVar

from annotator.errors import AnnotatorError
from annotator.progress import Progress
from annotator.workers import Elsewhere, WorkerError, attempt

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 3
WORKER_SECONDS = 10  # to wait for the first one


class Cluster(Elsewhere):
    def __init__(self, address: str) -> None:
        try:
            dask: Any = import_module("distributed")
        except ImportError as error:
            raise AnnotatorError(
                "--scheduler needs Dask. Install it with: pip install 'sense-annotator[cluster]'"
            ) from error
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address = address
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise WorkerError(
                f"no Dask scheduler answers at {address}. Check that one runs there, and give it as HOST:PORT"
            ) from error
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise
        self._executor = self._client.get_executor(pure=False)

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, WORKER_SECONDS)
        except TimeoutError as error:
            raise WorkerError(f"the scheduler at {self._address} has no workers. Start some") from error
        ours = metadata.version("sense-annotator")
        for worker, theirs in self._client.run(
            metadata.version, "sense-annotator", on_error="return"
        ).items():
            if theirs != ours:
                raise WorkerError(f"the worker at {worker} lacks Sense Annotator {ours}. Install it there")
        self._count_workers()

    def _count_workers(self) -> None:
        """They may come and go."""
        self.count = sum(self._client.nthreads().values()) or 1

    def _send(self, ticket: int, function: Callable[[T, Progress], R], item: T) -> Future[Any]:
        with self._errors():
            future: Future[Any] = self._executor.submit(_work, pickle.dumps((function, item)))
        return future

    def _result(self, future: Future[Any]) -> Any:
        with self._errors():
            result = future.result()
            self._count_workers()
        return result

    @contextmanager
    def _errors(self) -> Iterator[None]:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError

        try:
            yield
        except Exception as error:
            if (
                isinstance(error, KilledWorker | CancelledError | CommClosedError)
                or self._client.status != "running"
            ):
                lost = "workers keep dying" if isinstance(error, KilledWorker) else "scheduler was lost"
                raise WorkerError(
                    f"{self._address}: the cluster's {lost}. Try again, and the work goes on"
                ) from error
            raise

    def close(self) -> None:
        self._client.close()


def _work(job: bytes) -> Any:
    """It comes pickled, so that the scheduler never opens it."""

    def opened(job: bytes, progress: Progress) -> Any:
        function, item = pickle.loads(job)
        return function(item, progress)

    return attempt(opened, job)
