"""What the window shows when no project is open."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
    QWidget,
)

from annotator.gui.widgets import Label, button


class StartPage(QWidget):
    recent_chosen = Signal(Path)

    def __init__(self, run: Callable[[str], None]) -> None:
        super().__init__()
        icon = QLabel()
        icon.setPixmap(QIcon(QApplication.windowIcon()).pixmap(72))
        self.notice = Label(wrap=True)
        self.demo = button("Try the demo", lambda: run("demo"))
        self._buttons = [
            self.demo,
            button("New project…", lambda: run("new")),
            button("Open project…", lambda: run("open")),
        ]
        self.wordnet = button("Choose WordNet's folder…", lambda: run("wordnet"))
        row = QHBoxLayout()
        for one in [*self._buttons, self.wordnet]:
            one.setAutoDefault(True)
            one.setMinimumHeight(2 * self.fontMetrics().height())
            row.addWidget(one)
        self._heading = Label("Recent projects", bold=True)
        self.recent = QListWidget()
        self.recent.setAccessibleName("Recent projects")
        self.recent.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.recent.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.recent.setSpacing(3)
        self.recent.itemActivated.connect(self._chosen)
        self.recent.itemClicked.connect(self._chosen)

        column = QVBoxLayout()
        column.setSpacing(12)
        column.addStretch(2)
        column.addWidget(icon)
        column.addWidget(Label("Sense Annotator", size=2.2, bold=True))
        column.addWidget(Label("Label the words of your texts with their senses.", size=1.15, wrap=True))
        column.addLayout(row)
        for widget in (self.notice, self._heading, self.recent):
            column.addWidget(widget)
        column.addStretch(3)
        layout = QHBoxLayout(self)
        layout.addStretch(3)
        layout.addLayout(column, 4)
        layout.addStretch(3)

    def show_state(self, recent: list[Path], ready: bool, notice: str, needs_wordnet: bool = False) -> None:
        self.notice.setText(notice)
        self.wordnet.setVisible(needs_wordnet)
        self.recent.clear()
        for path in recent:
            item = QListWidgetItem(f"{path.stem}  —  {path.parent}", self.recent)
            item.setData(Qt.ItemDataRole.UserRole, str(path))
        for widget in (self._heading, self.recent):
            widget.setVisible(bool(recent) and ready)
        self.recent.setFixedHeight(len(recent) * (self.recent.sizeHintForRow(0) + 6) + 8)
        for one in self._buttons:
            one.setEnabled(ready)
        self.demo.setFocus()

    def _chosen(self, item: QListWidgetItem) -> None:
        if self.isVisible():  # some styles also activate on a click
            self.recent_chosen.emit(Path(item.data(Qt.ItemDataRole.UserRole)))
