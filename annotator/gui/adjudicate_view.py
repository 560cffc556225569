"""The Adjudicate view: a target in its context, each person's choice side by side, and what is to come."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QScrollArea,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from annotator.gui.adjudication import Adjudication, Card, Kind, Matter
from annotator.gui.marks import draw_sign
from annotator.gui.row_table import RowTable
from annotator.gui.theme import colours, scaled
from annotator.gui.widgets import Index, Label, button, text_page
from annotator.wording import one_line

LETTERS = "ABCDEF"
"""The keys of the first cards."""

_REACH = 330  # characters of context on either side
_EMPTY = {
    Kind.DISPUTES: "No disputes. They show here once two people have labelled a target differently.",
    Kind.LIKELY_ERRORS: "No agreed label is confidently disputed by a stored system.",
    Kind.SHORT: "No labelled item of a task is waiting for more annotators.",
    Kind.SETTLED: "Nothing has been ruled on yet.",
}


class AdjudicateView(QWidget):
    def __init__(self, cursor: Adjudication, vote: Callable[[], object]) -> None:
        super().__init__()
        self._cursor = cursor
        self.kinds = QTabBar(expanding=False, drawBase=False)
        self.kinds.setAccessibleName("Lists")
        for kind in Kind:
            self.kinds.addTab(kind)
        self.heading, self.passage = Label(bold=True, wrap=True), text_page("The target in its context", 12)
        self.table, self._model = RowTable("What waits for a ruling", 1.55), _Model(cursor)
        self.table.setModel(self._model)
        self.table.setItemDelegate(_Delegate(self.table, cursor))
        self.cards: list[_CardView] = []
        self._row, holder = QHBoxLayout(), QScrollArea(widgetResizable=True)
        self._holder = holder
        holder.setFrameShape(QScrollArea.Shape.NoFrame)
        holder.setWidget(inside := QWidget())
        inside.setLayout(self._row)
        self._row.setContentsMargins(0, 0, 0, 0)
        top, voting = QHBoxLayout(), button("Majority vote…", vote)
        top.addWidget(self.kinds, 1)
        top.addWidget(voting)
        for widget in (self.kinds, self.passage, holder, voting):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 6)
        layout.addLayout(top)
        keys = Label(
            "A letter takes that choice · a digit, a sense · 0, none · Tab skips · L: the next list",
            muted=True,
        )
        keys.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part, stretch in [(self.heading, 0), (self.passage, 3), (holder, 4), (self.table, 4), (keys, 0)]:
            layout.addWidget(part, stretch)
        self.setFocusProxy(self.table)
        self.kinds.currentChanged.connect(self.reload)
        self.table.selectionModel().currentChanged.connect(self._selected)
        cursor.listed.connect(self._model.reset)
        cursor.moved.connect(self._follow)
        cursor.marks_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.reload()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._cursor.clear()

    def reload(self) -> None:
        if self.isVisible():
            self._cursor.show(list(Kind)[self.kinds.currentIndex()])

    def next_list(self) -> None:
        self.kinds.setCurrentIndex((self.kinds.currentIndex() + 1) % len(Kind))

    def take(self, at: int) -> None:
        for card in self._cursor.cards()[at : at + 1]:
            card.take()

    def _selected(self, index: QModelIndex) -> None:
        if index.isValid() and index.row() != self._cursor.row:
            self._cursor.go_to(index.row())

    def _follow(self) -> None:
        if (row := self._cursor.row) is not None:
            self.table.setCurrentIndex(self._model.index(row))
        self.refresh()

    def refresh(self) -> None:
        cursor, matter = self._cursor, self._cursor.matter
        cards = cursor.cards()
        while len(self.cards) < len(cards):
            self.cards.append(_CardView(len(self.cards), self.take))
            self._row.addWidget(self.cards[-1], 1)
        for at, view in enumerate(self.cards):
            view.show_card(cards[at] if at < len(cards) else None)
        self.table.viewport().update()
        for widget in (self.passage, self._holder):
            widget.setVisible(matter is not None)
        if not matter:
            self.heading.setText("Reading the decisions…" if cursor.is_reading else _EMPTY[cursor.kind])
            self.passage.clear()
            return
        settled, entry = sum(map(cursor.is_settled, cursor.matters)), matter.entry
        parts = [f"{(cursor.row or 0) + 1:,} of {len(cursor.matters):,}", f"{settled:,} settled"]
        parts += [entry.document.title] if entry else []
        parts += cursor.remarks()
        self.heading.setText(" · ".join(parts))
        before, words, after = map(escape, _context(cursor, matter, _REACH))
        self.passage.setFont(scaled(self.font(), 1.15))
        self.passage.setHtml(
            f'{before}<a name="it"><b style="color:{colours().accent.name()}">{words}</b></a>{after}'
        )
        if self.passage.verticalScrollBar().maximum():
            self.passage.scrollToAnchor("it")
            bar = self.passage.verticalScrollBar()
            bar.setValue(min(bar.value(), bar.maximum() // 2))


def _context(cursor: Adjudication, matter: Matter, reach: int) -> tuple[str, str, str]:
    if not (entry := matter.entry):
        return "", matter.title, " was edited differently in two files. Choose the version to keep."
    (start, stop), text = entry.span, cursor.session.texts.of([entry.document.id])[entry.document.id]
    before, after = one_line(text[max(0, start - reach) : start]), one_line(text[stop : stop + reach])
    before = f"…{before[before.find(' ') :]}" if start > reach else before
    after = f"{after[: after.rfind(' ')]} …" if stop + reach < len(text) else after
    return before, one_line(text[start:stop]), after


class _CardView(QWidget):
    def __init__(self, at: int, take: Callable[[int], None]) -> None:
        super().__init__()
        self._at, self._take, self._is_ruling = at, take, False
        self.name, self.choice = Label(bold=True, wrap=True), Label(wrap=True)
        self.note = Label(muted=True, wrap=True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        layout = QVBoxLayout(self)
        for label in (self.name, self.choice, self.note):
            label.setMinimumWidth(5 * self.fontMetrics().height())
            layout.addWidget(label)
        layout.addStretch()

    def show_card(self, card: Card | None) -> None:
        self.setVisible(card is not None)
        letter = f"[{LETTERS[self._at]}]  " if self._at < len(LETTERS) else ""
        self.name.setText(f"{letter}{card.name}{'  ✓' * card.is_ruling}" if card else "")
        self.choice.setText(card.choice if card else "")
        self.note.setText(f"Note: {card.note[:400]}" if card and card.note else "")
        self._is_ruling = bool(card and card.is_ruling)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(palette.accepted if self._is_ruling else palette.faint, 1.5))
            painter.setBrush(palette.tint(palette.accepted, 0.1 * self._is_ruling))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click is dropped, or it would settle the next one unread."""
        if event.type() == event.Type.MouseButtonPress:
            self._take(self._at)


class _Model(QAbstractListModel):
    def __init__(self, cursor: Adjudication) -> None:
        super().__init__(cursor)
        self._cursor, self._rows = cursor, 0

    def reset(self) -> None:
        self.beginResetModel()
        self._rows = len(self._cursor.matters)
        self.endResetModel()

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return self._rows

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return "".join(_context(self._cursor, self._cursor.matters[index.row()], 60)) if is_text else None


class _Delegate(QStyledItemDelegate):
    """It shows no label, so that only the current target counts as seen."""

    def __init__(self, table: RowTable, cursor: Adjudication) -> None:
        super().__init__(table)
        self._table, self._cursor = table, cursor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        matter, unit, rect = (
            self._cursor.matters[index.row()],
            option.fontMetrics.height(),
            QRectF(option.rect),
        )
        painter.save()
        painter.setClipRect(rect)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._table.paint_ground(painter, option, is_current=index.row() == self._cursor.row)
        if self._cursor.is_settled(matter):
            side = 0.55 * unit
            draw_sign(painter, QRectF(rect.x() + side, rect.center().y() - side / 2, side, side), "accepted")
        self._table.paint_line(
            painter, rect.adjusted(1.6 * unit, 0, 0, 0), *_context(self._cursor, matter, 160)
        )
        painter.restore()
