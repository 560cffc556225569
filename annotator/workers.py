"""Mapping a function over items, in order: in this process, or in others on this machine.

    with Processes() if is_large else Workers() as workers:
        for result in workers.map(function, items, progress): ...

`function(item, progress)` is defined at the top of a module, or is a `partial` of one, and it, its items and
its results can be pickled. What it keeps with `functools.cache` lasts as long as its worker.
"""

import ctypes
import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import suppress
from functools import cache
from itertools import count, islice
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, Self, TypeVar

from annotator.errors import AnnotatorError, Cancelled
from annotator.progress import Progress, silent

T = TypeVar("T")
R = TypeVar("R")

CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1

COLLECT_AFTER = 200_000
"""New objects. At Python's own 700, collecting garbage adds half to the time that a long document takes."""

_AHEAD = 2  # items in hand for each worker
_POLL = 0.05  # seconds between two reports of progress
_SLOTS = 1024
_STOPPED = "worker processes keep being stopped, perhaps for want of memory. Try again, and the work goes on"


class WorkerError(AnnotatorError):
    """The workers failed, through no fault of the work."""


class Workers:
    """This process does the work itself, which is quickest when there is little of it."""

    count = 1

    def map(
        self, function: Callable[[T, Progress], R], items: Iterable[T], progress: Progress = silent
    ) -> Generator[R, None, None]:
        """Only a few items are taken ahead. `progress` hears the share done of the one that is awaited."""
        return (function(item, progress) for item in items)

    def for_step(self, is_much: bool) -> "Workers":
        """Who does a command's next step: this process, if the work would not repay starting others."""
        return self

    def close(self) -> None:
        """Stop the workers at once."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Elsewhere(Workers):
    """Workers that are sent their items. Each item has a ticket, and a second try if its process dies."""

    _tickets = count(1)

    def map(
        self, function: Callable[[T, Progress], R], items: Iterable[T], progress: Progress = silent
    ) -> Generator[R, None, None]:
        waiting = zip(items, self._tickets, strict=False)
        sent: deque[tuple[int, T, Future[Any]]] = deque()
        is_second_try = False
        try:
            while True:
                for item, ticket in islice(waiting, max(0, _AHEAD * self.count - len(sent))):
                    sent.append((ticket, item, self._send(ticket, function, item)))
                if not sent:
                    return
                ticket, _, future = sent[0]
                while not future.cancelled() and not wait([future], _POLL).done:
                    progress("", self._share(ticket))
                try:
                    result = self._result(future)
                except BrokenExecutor as error:
                    if is_second_try:
                        raise WorkerError(_STOPPED) from error
                    sent = deque((t, item, self._send(t, function, item)) for t, item, _ in sent)
                    is_second_try = True
                    continue
                sent.popleft()
                is_second_try = False
                if isinstance(result, _Refusal):
                    raise result.error()
                yield result
        finally:
            for ticket, *_ in sent:
                self._recall(ticket)

    def _send(self, ticket: int, function: Callable[[T, Progress], R], item: T) -> Future[Any]:
        """The future of `attempt`."""
        raise NotImplementedError

    def _result(self, future: Future[Any]) -> Any:
        return future.result()

    def _share(self, ticket: int) -> float:
        return 0

    def _recall(self, ticket: int) -> None:
        """Its result is no longer wanted."""


class _Refusal(NamedTuple):
    """An `AnnotatorError` on its way back: pickle would call its class with the wrong arguments."""

    kind: type[AnnotatorError]
    arguments: tuple[object, ...]
    attributes: dict[str, object]

    def error(self) -> AnnotatorError:
        error = self.kind.__new__(self.kind, *self.arguments)
        vars(error).update(self.attributes)
        return error


def attempt(function: Callable[[T, Progress], R], item: T, progress: Progress = silent) -> R | _Refusal:
    try:
        return function(item, progress)
    except AnnotatorError as error:
        return _Refusal(type(error), error.args, vars(error))


class _Slot(ctypes.Structure):
    """Shared memory, through which an item's progress is read and its work is called off."""

    _fields_ = (("share", ctypes.c_double), ("recalled", ctypes.c_int64))


class Processes(Elsewhere):
    """They start when first needed, and end with this process, however it ends. Threads may share them.

    With `gentle` they have a low priority, and leave the cores to the window whenever it wants them.
    """

    def __init__(self, count: int = CORES, gentle: bool = False) -> None:
        self.count, self._gentle = count, gentle
        self._lock = threading.RLock()
        self._running: tuple[ProcessPoolExecutor, Connection] | None = None
        self._slots = multiprocessing.get_context("spawn").RawArray(_Slot, _SLOTS)

    def for_step(self, is_much: bool) -> Workers:
        """Gentle ones stay, ready for the window. Others start afresh, rid of the last step's memory."""
        if not self._gentle:
            self.close()
        return self if is_much or self._gentle else Workers()

    def _start(self) -> tuple[ProcessPoolExecutor, Connection]:
        context = multiprocessing.get_context("spawn")  # a fork would copy locks that other threads hold
        theirs, ours = context.Pipe(duplex=False)
        return ProcessPoolExecutor(self.count, context, _begin, (theirs, self._slots, self._gentle)), ours

    def _send(self, ticket: int, function: Callable[[T, Progress], R], item: T) -> Future[Any]:
        self._slots[ticket % _SLOTS].share = 0
        with self._lock:
            self._running = self._running or self._start()
            try:
                return self._running[0].submit(_work, ticket, function, item)
            except BrokenExecutor:  # one was killed
                self.close()
                return self._send(ticket, function, item)

    def _share(self, ticket: int) -> float:
        return float(self._slots[ticket % _SLOTS].share)

    def _recall(self, ticket: int) -> None:
        self._slots[ticket % _SLOTS].recalled = ticket

    def close(self) -> None:
        with self._lock:
            if self._running:
                (executor, lifeline), self._running = self._running, None
                lifeline.close()
                executor.shutdown()


@cache
def background() -> Workers:
    """The window's. One process is enough, as the systems have threads of their own."""
    return Processes(1, gentle=True)


_slots: Any  # in a worker


def _begin(lifeline: Connection, slots: Any, gentle: bool) -> None:
    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    global _slots
    _slots = slots
    gc.set_threshold(COLLECT_AFTER)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    threading.Thread(target=watch, daemon=True).start()
    if gentle and sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(ctypes.c_void_p(-1), 0x4000)  # this process, below normal
    elif gentle:
        os.nice(10)


def _work(ticket: int, function: Callable[[T, Progress], R], item: T) -> R | _Refusal:
    slot = _slots[ticket % _SLOTS]

    def progress(what: str, share: float) -> None:
        if slot.recalled == ticket:
            raise Cancelled
        slot.share = share

    progress("", 0)
    return attempt(function, item, progress)
