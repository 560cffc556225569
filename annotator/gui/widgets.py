"""Small widgets that several views share. Users' text is never taken for markup."""

import html
from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QLabel,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QTextBrowser,
    QTreeWidget,
    QWidget,
)

from annotator.gui.theme import colours, scaled

Index = QModelIndex | QPersistentModelIndex


class Label(QLabel):
    """Plain text, whose size and colour follow the application's."""

    def __init__(
        self, text: str = "", size: float = 1, bold: bool = False, muted: bool = False, wrap: bool = False
    ) -> None:
        super().__init__()
        self._size, self._bold, self._muted = size, bold, muted
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.restyle()

    def restyle(self) -> None:
        self.setFont(scaled(QApplication.font(), self._size, self._bold))
        if self._muted:
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.WindowText, colours().muted)
            self.setPalette(palette)


class ElidedLabel(Label):
    """One line that gives way rather than widen the window."""

    def __init__(self) -> None:
        super().__init__(muted=True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(
            self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width()
        )
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), Qt.AlignmentFlag.AlignVCenter, text)


def repainter(widget: QWidget) -> Callable[..., None]:
    """Call it to have all of the widget painted in a moment, so that no key press waits for that."""
    timer = QTimer(widget, singleShot=True, interval=15)
    timer.timeout.connect(widget.update)
    return lambda *_: None if timer.isActive() else timer.start()


def button(text: str, clicked: Callable[[], object]) -> QPushButton:
    made = QPushButton(text)
    made.clicked.connect(lambda: clicked())
    return made


def check_box(text: str, checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(checked)
    return box


def search_field(name: str, hint: str) -> QLineEdit:
    field = QLineEdit(placeholderText=hint, clearButtonEnabled=True)
    field.setAccessibleName(name)
    return field


def tree(name: str, columns: int | list[str], is_flat: bool = True) -> QTreeWidget:
    """Of plain text. Columns that are only counted have no header."""
    made = QTreeWidget()
    made.setAccessibleName(name)
    made.setRootIsDecorated(not is_flat)
    made.setUniformRowHeights(True)
    made.setHeaderLabels([""] * columns if isinstance(columns, int) else columns)
    made.setHeaderHidden(isinstance(columns, int))
    return made


def text_page(name: str, margin: int) -> QTextBrowser:
    """For HTML of our own making, in which users' text is escaped."""
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(name)
    page.setFrameShape(QTextBrowser.Shape.NoFrame)
    page.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    page.document().setDocumentMargin(margin)
    return page


def draw_bar(painter: QPainter, rect: QRectF, share: float, colour: QColor) -> None:
    radius = rect.height() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().faint)
    painter.drawRoundedRect(rect, radius, radius)
    painter.setBrush(colour)
    painter.drawRoundedRect(QRectF(rect.x(), rect.y(), rect.width() * share, rect.height()), radius, radius)


def as_tooltip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>"


def as_menu_text(text: str) -> str:
    return text.replace("&", "&&").replace("\t", " ")
