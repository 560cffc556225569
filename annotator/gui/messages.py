"""The one place that shows errors and notices, in plain text, without blocking the event loop."""

import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from annotator.errors import AnnotatorError
from annotator.paths import home

_Icon = QMessageBox.Icon
_Button = QMessageBox.StandardButton
_IN_VIEW = 8  # lines; the rest are under Details


def _box(parent: QWidget, icon: _Icon, lines: Sequence[str]) -> QMessageBox:
    box = QMessageBox(icon, "Sense Annotator", "", _Button.Ok, QApplication.activeModalWidget() or parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    more = [f"… and {len(lines) - _IN_VIEW:,} more lines, under Details."] * (len(lines) > _IN_VIEW)
    box.setText("\n".join([*lines[:_IN_VIEW], *more]))
    box.setDetailedText("\n".join(lines) if more else "")
    return box


def inform(parent: QWidget, lines: Sequence[str]) -> None:
    _box(parent, _Icon.Information, lines).open()


def warn(parent: QWidget, lines: Sequence[str]) -> None:
    _box(parent, _Icon.Warning, lines).open()


def offer(parent: QWidget, lines: Sequence[str], remedies: Mapping[str, Callable[[], object]]) -> None:
    """A warning with a button for each remedy. Enter takes the first."""
    box = _box(parent, _Icon.Warning, lines)
    calls = {box.addButton(verb, QMessageBox.ButtonRole.AcceptRole): call for verb, call in remedies.items()}
    if calls:
        box.setStandardButtons(_Button.Close)
        box.setDefaultButton(next(iter(calls)))
    for button, call in calls.items():
        button.clicked.connect(lambda checked=False, call=call: QTimer.singleShot(0, parent, call))
    box.open()


def confirm(parent: QWidget, question: str, verb: str, agreed: Callable[[], object]) -> None:
    """Enter and Escape both decline."""
    box = _box(parent, _Icon.Warning, [question])
    box.setStandardButtons(_Button.Cancel)
    box.setDefaultButton(_Button.Cancel)
    yes = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.finished.connect(lambda: box.clickedButton() is yes and agreed())
    box.open()


def sentence(error: BaseException) -> str:
    """Messages start in lower case, unless with a file's name, which must stay as it is."""
    text = str(error)
    return (
        text
        if ":" in text.split(" ")[0] or type(error) is not AnnotatorError
        else text[:1].upper() + text[1:]
    )


def catch_errors(window: QWidget) -> Callable[[], None]:
    """Show whatever a slot raises, and let the window live on. Returns what undoes this."""
    earlier = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        lines = [sentence(error)]
        if not isinstance(error, AnnotatorError):
            earlier(kind, error, trace)
            log = home() / "errors.log"
            with suppress(OSError), log.open("a", encoding="utf-8") as file:
                file.writelines(
                    [f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n", *traceback.format_exception(error)]
                )
            lines = [
                f"Something went wrong: {error!r}",
                f"Decisions made so far are saved. Details are in {log}",
            ]
        showing = [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]
        if "\n".join(lines) not in showing:
            warn(window, lines)

    sys.excepthook = hook
    return lambda: setattr(sys, "excepthook", earlier)
