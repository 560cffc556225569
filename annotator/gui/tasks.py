"""Jobs off the window's thread, with their results back on it."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal

from annotator.errors import Cancelled
from annotator.progress import Progress

T = TypeVar("T")


class Task:
    def __init__(self, what: str, on_cancel: Callable[[], object] | None) -> None:
        self.what, self.share = what, 0.0  # a task with nothing to say is not shown
        self.on_cancel = on_cancel
        self.cancelled = False
        self.thread: threading.Thread

    def progress(self, what: str, share: float) -> None:
        if self.cancelled:
            raise Cancelled
        if self.what:
            self.what, self.share = what or self.what, share

    def cancel(self) -> None:
        """It stops at its next report of progress, and whatever it returns or raises is dropped."""
        self.cancelled = True


class Tasks(QObject):
    changed = Signal()
    _posted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: list[Task] = []
        self._abandoned: WeakSet[threading.Thread] = WeakSet()
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def start(
        self,
        what: str,
        work: Callable[[Progress], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
    ) -> Task:
        """Without `failed`, an error is raised again on the window's thread.

        `on_cancel` is called when a task that the user cancelled has stopped.
        """
        task = Task(what, on_cancel)

        def finish(result: Any, error: Exception | None) -> None:
            task.thread.join()
            self.running.remove(task)
            self.changed.emit()
            if task.cancelled:
                if task.on_cancel:
                    task.on_cancel()
            elif error is None:
                done(result)
            elif failed:
                failed(error)
            else:
                raise error

        def run() -> None:
            result, failure = None, None
            try:
                result = work(task.progress)
            except Exception as error:
                failure = error
            except BaseException as error:  # such as a library's panic or exit: the task must still end
                failure = RuntimeError(repr(error))
                failure.__cause__ = error
            self._posted.emit(lambda: finish(result, failure))

        task.thread = threading.Thread(target=run, name=what)
        self.running.append(task)
        task.thread.start()
        self.changed.emit()
        return task

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: make this call on the window's, unless its task has been abandoned by then."""
        thread = threading.current_thread()
        self._posted.emit(lambda: thread in self._abandoned or call())

    def _call(self, call: Callable[[], object]) -> None:
        call()

    def abandon(self) -> None:
        """Cancel every task, and hear no more of them."""
        for task in self.running:
            self._abandoned.add(task.thread)
            task.on_cancel = None
            task.cancel()

    def wait(self) -> None:
        for task in self.running:
            task.thread.join()
