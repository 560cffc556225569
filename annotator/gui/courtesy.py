"""Makes tasks wait while the user is answered. Else they share the interpreter, call by call."""

import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer

from annotator.progress import Progress

T = TypeVar("T")

_LONGEST = 0.3  # seconds that a task waits for one answer


class Courtesy(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._changed = threading.Condition()
        self._is_hushed = False
        self._urgent: set[threading.Thread] = set()
        self._timer = QTimer(self, singleShot=True, interval=1)  # ends after the painting
        self._timer.timeout.connect(self._release)

    def hush(self) -> None:
        self._is_hushed = True
        self._timer.start()

    def _release(self) -> None:
        with self._changed:
            self._is_hushed = False
            self._changed.notify_all()

    def urgently(self, work: Callable[[], T]) -> T:
        """For a task that the user is waiting for. The others wait for it."""
        self._urgent.add(threading.current_thread())
        try:
            return work()
        finally:
            self._urgent.discard(threading.current_thread())
            self._release()

    def wait(self) -> None:
        """Never from inside a transaction. The window's own thread goes straight on."""
        if (self._is_hushed or self._urgent) and threading.current_thread() not in (
            threading.main_thread(),
            *self._urgent,
        ):
            with self._changed:
                if not self._changed.wait_for(lambda: not (self._is_hushed or self._urgent), _LONGEST):
                    self._is_hushed = False  # the window's thread may be waiting for this one

    def giving_way(self, progress: Progress) -> Progress:
        def report(what: str, share: float) -> None:
            progress(what, share)
            self.wait()

        return report
