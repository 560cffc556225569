"""Makes tasks wait while the user is answered. Else they share the interpreter, call by call."""

import threading

from PySide6.QtCore import QObject, QTimer

from annotator.progress import Progress

_LONGEST = 0.04  # seconds that a task waits for one answer


class Courtesy(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._idle = threading.Event()
        self._idle.set()

    def hush(self) -> None:
        self._idle.clear()
        QTimer.singleShot(1, self, self._idle.set)  # after the painting

    def wait(self) -> None:
        """Never from inside a transaction. The window's own thread goes straight on."""
        if threading.current_thread() is not threading.main_thread() and not self._idle.wait(_LONGEST):
            self._idle.set()

    def giving_way(self, progress: Progress) -> Progress:
        def report(what: str, share: float) -> None:
            progress(what, share)
            self.wait()

        return report
