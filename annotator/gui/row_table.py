"""A list of rows of one height, which stays quick however many there are."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetrics, QFontMetricsF, QPainter
from PySide6.QtWidgets import QApplication, QFrame, QHeaderView, QStyle, QStyleOptionViewItem, QTableView

from annotator.gui.theme import colours, scaled

_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class RowTable(QTableView):
    """A table, because a list view visits every row whenever rows are added."""

    def __init__(self, name: str, lines: float) -> None:
        super().__init__()
        self._lines = lines
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.horizontalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        RowTable.restyle(self)

    def restyle(self) -> None:
        self.verticalHeader().setDefaultSectionSize(
            round(self._lines * QFontMetrics(QApplication.font()).height())
        )

    def paint_ground(self, painter: QPainter, option: QStyleOptionViewItem, is_current: bool = False) -> None:
        palette, rect = colours(), QRectF(option.rect)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, palette.tint(palette.accent, 0.2 if self.hasFocus() else 0.1))
        if is_current:
            painter.fillRect(
                QRectF(rect.x(), rect.y(), 0.2 * option.fontMetrics.height(), rect.height()), palette.accent
            )

    def paint_line(self, painter: QPainter, line: QRectF, before: str, words: str, after: str) -> None:
        """Keywords start in one column."""
        font = self.font()
        plain, bold = QFontMetricsF(font), scaled(font, 1, bold=True)
        left = line.x() + 0.47 * line.width()
        right = left + QFontMetricsF(bold).horizontalAdvance(words)
        before = plain.elidedText(before, Qt.TextElideMode.ElideLeft, left - line.x())
        after = plain.elidedText(after, Qt.TextElideMode.ElideRight, line.right() - right)
        for text, x, is_keyword in [
            (before, left - plain.horizontalAdvance(before), False),
            (words, left, True),
            (after, right, False),
        ]:
            painter.setFont(bold if is_keyword else font)
            painter.setPen(colours().accent if is_keyword else colours().text)
            painter.drawText(QRectF(x, line.y(), line.width(), line.height()), _LINE, text)

    def paint_entry(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        title: str,
        kind: str,
        figure: str,
        finished: bool,
    ) -> QRectF:
        """A title, a word on its kind, and a figure at the right. Returns the place for a bar under them."""
        palette, metrics = colours(), option.fontMetrics
        unit = metrics.height()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.paint_ground(painter, option)
        line = QRectF(option.rect).adjusted(0.6 * unit, 0.3 * unit, -0.6 * unit, -0.8 * unit)
        painter.setPen(palette.accepted if finished else palette.muted)
        painter.drawText(line, Qt.AlignmentFlag.AlignRight | _LINE, figure)
        room = int(line.width() - metrics.horizontalAdvance(figure) - 0.4 * unit)
        painter.setFont(scaled(option.font, 1, bold=bool(option.state & QStyle.StateFlag.State_Selected)))
        painter.setPen(palette.text)
        title = painter.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, room)
        painter.drawText(line, _LINE, title)
        used = painter.fontMetrics().horizontalAdvance(f"{title} ")
        painter.setFont(scaled(option.font, 0.85))
        painter.setPen(palette.muted)
        kind = painter.fontMetrics().elidedText(kind, Qt.TextElideMode.ElideRight, room - used)
        painter.drawText(line.adjusted(used, 0, 0, 0), _LINE, kind if len(kind) > 1 or kind.isalpha() else "")
        return QRectF(line.x(), line.bottom() + 0.2 * unit, line.width(), 0.22 * unit)
