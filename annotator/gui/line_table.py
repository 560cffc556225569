"""The concordance's lines: keyword in context, with the suggestion and the decision."""

import re
from html import escape

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFontMetricsF,
    QPainter,
    QPalette,
    QResizeEvent,
    QTextDocument,
)
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from annotator.corpus import Word
from annotator.gui.concordance import Concordance
from annotator.gui.marks import DOUBT, draw_sign, state_of
from annotator.gui.row_table import RowTable
from annotator.gui.sense_list import percent
from annotator.gui.theme import colours, scaled
from annotator.gui.widgets import Index, as_tooltip, repainter
from annotator.lexicon import Sense
from annotator.project.metadata import Descriptions

_TEXT, _SUGGESTION, _DECISION = range(3)
_REACHES = (160, 300, 900)  # characters on either side: of a line, and of one widened once and twice
_PREAMBLE = re.compile(r"^(\(.*?\) )?((any|one) of )?(an? |the )?(act of |state of )?")
_MIDDLE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class LineTable(RowTable):
    def __init__(self, concordance: Concordance) -> None:
        super().__init__("Concordance lines", 1.55)
        self.concordance = concordance
        self.descriptions = Descriptions(concordance.session.project)
        self.widened: dict[int, int] = {}  # by row: an index into _REACHES
        self._model, self._delegate = _Model(self), _Delegate(self)
        self.setModel(self._model)
        self.setItemDelegate(self._delegate)
        self.setSelectionMode(RowTable.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(RowTable.ScrollMode.ScrollPerPixel)
        self.horizontalHeader().show()
        self.horizontalHeader().setSectionsClickable(False)
        for column in (_SUGGESTION, _DECISION):
            self.horizontalHeader().setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        concordance.arranged.connect(self._reset)
        concordance.row_wanted.connect(self._go_to)
        repaint = repainter(self.viewport())
        for changed in (concordance.marks_changed, concordance.moved):
            changed.connect(repaint)
        self.selectionModel().selectionChanged.connect(self._selected)
        self.selectionModel().currentChanged.connect(self._selected)

    def _reset(self) -> None:
        self.restyle()
        self._model.beginResetModel()
        self._model.rows = len(self.concordance.lines)
        self._model.endResetModel()
        self.setColumnHidden(_SUGGESTION, not self.concordance.session.showing)

    def restyle(self) -> None:
        for row in self.widened:
            self.setRowHeight(row, self.verticalHeader().defaultSectionSize())
        self.widened = {}
        super().restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        unit = self.fontMetrics().height()
        for column, share, least, most in [(_SUGGESTION, 0.2, 6, 24), (_DECISION, 0.14, 5, 18)]:
            self.setColumnWidth(column, round(min(max(share * self.width(), least * unit), most * unit)))
        for row in self.widened:
            self._fit(row)

    def _go_to(self, row: int) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self._model.index(row, 0), flags.ClearAndSelect | flags.Rows)
        self.scrollTo(self._model.index(min(row + 3, self._model.rows - 1), 0))
        self.scrollTo(self.currentIndex())

    def _selected(self) -> None:
        selection = self.selectionModel().selection()
        ranges = (
            np.arange(selection.at(at).top(), selection.at(at).bottom() + 1)
            for at in range(selection.count())
        )
        row = self.currentIndex().row()
        self.concordance.select(
            row if row >= 0 else None, np.unique(np.concatenate([np.zeros(0, int), *ranges]))
        )

    def widen(self) -> None:
        """The current line: once, twice, and back."""
        if (row := self.concordance.row) is not None:
            self.widened[row] = (self.widened.get(row, 0) + 1) % len(_REACHES)
            self._fit(row)
            self.scrollTo(self.currentIndex())

    def _fit(self, row: int) -> None:
        usual = self.verticalHeader().defaultSectionSize()
        height = self.passage(row).size().height() if self.widened[row] else 0
        self.setRowHeight(row, max(usual, round(height)))

    def context(self, row: int) -> tuple[str, str, str]:
        assert self.concordance.listing
        return self.concordance.listing.lines.context(
            self.concordance.lines[row], _REACHES[self.widened.get(row, 0)]
        )

    def description(self, row: int) -> str:
        """The metadata of the line's document."""
        assert self.concordance.listing
        documents = self.concordance.listing.lines.places.documents
        return self.descriptions.of(int(documents[self.concordance.lines[row]]))

    def passage(self, row: int) -> QTextDocument:
        before, words, after = self.context(row)
        reach = _REACHES[self.widened[row]]
        before = f"…{before[before.find(' ') :]}" if len(before) > 0.8 * reach else before
        after = f"{after[: after.rfind(' ')]} …" if len(after) > 0.8 * reach else after
        passage = QTextDocument()
        passage.setDefaultFont(self.font())
        passage.setDocumentMargin(0.4 * self.fontMetrics().height())
        passage.setHtml(
            f'{escape(before)}<b style="color:{colours().accent.name()}">{escape(words)}</b>{escape(after)}'
        )
        passage.setTextWidth(self.columnWidth(_TEXT))
        return passage

    def label(self, row: int, column: int) -> str:
        """The sense's digit in the panel, and its gloss; or the flag."""
        case, decision = self.concordance.case(row), self.concordance.decision(row)
        if not case:
            return ("not in the task" if self.concordance.session.task else "not a target") * (
                column == _DECISION
            )
        if column == _DECISION:
            names = [decision.flag] if decision and decision.flag else []
            names += (self._name(case.word, key) for key in (decision.senses if decision else ()))
            return "✎ " * bool(decision and decision.note) + " + ".join(names)
        return (
            self._name(case.word, case.said.keys[0]) if case.said and self.concordance.session.showing else ""
        )

    def _name(self, word: Word, key: str) -> str:
        inventory, listing = self.concordance.session.project.inventory, self.concordance.listing
        order, sense = self.concordance.order_of(word)[:9], inventory.find(key)
        name = key if sense is None else _in_brief(inventory.sense(sense))
        if listing and listing.word and listing.word != word:
            return f"{word.written} ({word.kind}): {name}"
        return f"{order.index(sense) + 1}  {name}" if sense in order else name


def _in_brief(sense: Sense) -> str:
    """With what tells it apart first, since only its start may show."""
    return ": ".join([*sense.synonyms[:1], _PREAMBLE.sub("", sense.gloss)])


class _Model(QAbstractTableModel):
    def __init__(self, table: LineTable) -> None:
        super().__init__(table)
        self._table, self.rows = table, 0

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self.rows

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 3

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        is_title = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return ("Line", "Suggestion", "Decision")[section] if is_title else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row, column = index.row(), index.column()
        text = "".join(self._table.context(row)) if column == _TEXT else self._table.label(row, column)
        if column == _TEXT and (described := self._table.description(row)):
            text += f"\n\n{described}"
        return as_tooltip(text) if text and role == Qt.ItemDataRole.ToolTipRole else text


class _Delegate(QStyledItemDelegate):
    def __init__(self, table: LineTable) -> None:
        super().__init__(table)
        self._table, self._concordance = table, table.concordance

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, row, palette, rect = self._table, index.row(), colours(), QRectF(option.rect)
        unit = option.fontMetrics.height()
        painter.save()
        painter.setClipRect(rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        table.paint_ground(
            painter, option, is_current=row == self._concordance.row and index.column() == _TEXT
        )
        if self._starts_group(row):
            painter.fillRect(QRectF(rect.x(), rect.y(), rect.width(), 2), palette.muted)
        line = QRectF(
            rect.x() + 0.4 * unit,
            rect.y(),
            rect.width() - 0.8 * unit,
            table.verticalHeader().defaultSectionSize(),
        )
        if index.column() != _TEXT:
            self._paint_label(painter, line, row, index.column())
        elif table.widened.get(row):
            painter.translate(rect.topLeft())
            context = QAbstractTextDocumentLayout.PaintContext()
            context.palette.setColor(QPalette.ColorRole.Text, palette.text)
            passage = table.passage(row)  # held, or its layout would be deleted
            passage.documentLayout().draw(painter, context)
        else:
            table.paint_line(painter, line, *table.context(row))
        self._concordance.seen.add(int(self._concordance.lines[row]))
        painter.restore()

    def _starts_group(self, row: int) -> bool:
        concordance = self._concordance
        return row > 0 and concordance.groups[row] != concordance.groups[row - 1]

    def _paint_label(self, painter: QPainter, line: QRectF, row: int, column: int) -> None:
        concordance, palette = self._concordance, colours()
        painter.setFont(scaled(self._table.font(), 0.92))
        metrics, text = QFontMetricsF(painter.font()), self._table.label(row, column)
        decision, case = concordance.decision(row), concordance.case(row)
        if column == _DECISION and decision and case:
            side = 0.55 * metrics.height()
            draw_sign(painter, QRectF(line.x(), line.center().y() - side / 2, side, side), state_of(decision))
            line.setLeft(line.x() + 1.7 * side)
        elif column == _SUGGESTION and text and case and case.said:
            confidence, only = case.said.confidence or 0, len(concordance.order_of(case.word)) == 1
            painter.setPen(palette.doubtful if confidence < DOUBT else palette.accent)
            painter.drawText(line, _MIDDLE, "only" if only else percent(confidence))
            line.setLeft(line.x() + metrics.horizontalAdvance("99%  "))
        painter.setPen(palette.text if column == _DECISION and decision else palette.muted)
        painter.drawText(line, _MIDDLE, metrics.elidedText(text, Qt.TextElideMode.ElideRight, line.width()))
