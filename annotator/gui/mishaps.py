"""Showing whatever a slot, a view or a thread raises, with the remedies there are. The window lives on."""

import sys
import threading
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from annotator.crashes import log_error
from annotator.errors import AnnotatorError, DamagedError, FileError, NotSavedError
from annotator.gui import messages
from annotator.gui.safekeeping import Safekeeping

_BOXES = 2  # for one bug: a view that fails as it paints would fail again whenever its box was closed


class Mishaps(QObject):
    _raised = Signal(object)

    def __init__(self, window: QWidget, keeping: Safekeeping, say: Callable[[str], None]) -> None:
        super().__init__(window)
        self._window, self._keeping, self._say = window, keeping, say
        self._bugs: dict[object, tuple[str, int]] = {}  # by place: where it is logged, and the boxes shown
        self._raised.connect(self._show, Qt.ConnectionType.QueuedConnection)  # never in the midst of painting
        self._earlier = sys.excepthook, threading.excepthook
        sys.excepthook = self._catch
        threading.excepthook = lambda raised: self._raised.emit(raised.exc_value)

    def stop(self) -> None:
        sys.excepthook, threading.excepthook = self._earlier

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if not isinstance(error, AnnotatorError):
            self._earlier[0](kind, error, trace)
            traceback.clear_frames(trace)  # a painter left alive in one would bring Qt down
        self._raised.emit(error)

    def _show(self, error: BaseException) -> None:
        if not isinstance(error, AnnotatorError):
            self._show_bug(error)
            return
        if isinstance(error, NotSavedError):
            self._say(messages.sentence(error))
        if self._is_news(line := messages.sentence(error)):
            messages.offer(self._window, [line], self._remedies(error))

    def _show_bug(self, error: BaseException) -> None:
        place = type(error), *((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
        details, boxes = self._bugs.get(place) or (log_error(error), 0)
        lines = [f"Something went wrong: {error!r:.300}", f"Decisions made so far are saved. {details}"]
        if boxes >= _BOXES:
            self._say(f"Something went wrong again. {details}")
        elif self._is_news("\n".join(lines)):
            boxes += 1
            messages.warn(self._window, lines)
        self._bugs[place] = details, boxes

    def _is_news(self, text: str) -> bool:
        showing = (box.text() for box in self._window.findChildren(QMessageBox) if box.isVisible())
        return self._window.isVisible() and not any(each.endswith(text) for each in showing)

    def _remedies(self, error: AnnotatorError) -> dict[str, Callable[[], object]]:
        keeping, cause = self._keeping, error.cause if isinstance(error, NotSavedError) else error
        remedies: dict[str, Callable[[], object]] = {}
        if isinstance(error, NotSavedError):
            remedies["&Try Again"] = error.again
        if isinstance(cause, DamagedError):
            path = cause.path if isinstance(cause.path, Path) else None
            remedies["&Restore a Backup…"] = partial(keeping.ask_restore, path)
        elif isinstance(cause, FileError) and keeping.project and cause.path == keeping.project.path:
            remedies["Continue in a C&opy…"] = keeping.ask_copy
        return remedies
