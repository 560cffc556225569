"""The command palette: any action, by typing part of its name."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from annotator.gui.theme import colours
from annotator.gui.widgets import search_field, tree

_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Command(NamedTuple):
    title: str
    keys: str
    run: Callable[[], object]


class Palette(QDialog):
    def __init__(self, parent: QWidget, commands: list[Command]) -> None:
        super().__init__(parent)
        self._parent, self._commands = parent, commands
        self.shown = commands
        self.setWindowTitle("Commands")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.query = search_field("Command", "Type part of a command")
        self.list = tree("Commands", 2)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        layout = QVBoxLayout(self)
        layout.addWidget(self.query)
        layout.addWidget(self.list)
        self.query.textChanged.connect(self._filter)
        self.query.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.resize(34 * self.fontMetrics().height(), 24 * self.fontMetrics().height())
        self._filter()

    def _filter(self) -> None:
        typed = self.query.text().casefold()
        found = [
            each for each in self._commands if all(word in each.title.casefold() for word in typed.split())
        ]
        self.shown = sorted(found, key=lambda each: not each.title.casefold().startswith(typed))
        self.list.clear()
        for title, keys, _ in self.shown:
            QTreeWidgetItem(self.list, [title, keys]).setForeground(1, colours().muted)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _MOVES:
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _run(self) -> None:
        if self.shown:
            QTimer.singleShot(0, self._parent, self.shown[self.list.currentIndex().row()].run)
            self.accept()
