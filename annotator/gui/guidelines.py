"""A task's guidelines, in view while annotating."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QTextBrowser

_MOST_LINES = 6


class Guidelines(QTextBrowser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName("Guidelines")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.document().setDocumentMargin(8)
        self.setPlainText(f"Guidelines: {text}" if text else "")

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        most = (_MOST_LINES + 1) * self.fontMetrics().height()
        self.setFixedHeight(min(round(self.document().size().height()) + 2 * self.frameWidth(), most))
