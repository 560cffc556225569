"""The one place that shows errors and notices, in plain text, without blocking the event loop."""

import re
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from annotator.errors import AnnotatorError

_Icon = QMessageBox.Icon
_Button = QMessageBox.StandardButton
_ADDED_BY_QT = re.compile(r"^(Error calling Python override of \S+ )+")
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
    text = _ADDED_BY_QT.sub("", str(error))
    return (
        text
        if ":" in text.split(" ")[0] or type(error) is not AnnotatorError
        else text[:1].upper() + text[1:]
    )
