"""A table of the report, whose rows lead to their lines."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QTableView

from annotator.gui.widgets import Index, Label
from annotator.report.tables import Table

_ROWS_IN_VIEW = 7  # of a table that is fitted to its rows


class Figures(QTableView):
    chosen = Signal(str, object)  # a title, and the targets behind the row

    def __init__(self, name: str) -> None:
        super().__init__()
        self.table = Table("", [], 0)
        self.note = Label(size=0.92, muted=True, wrap=True)
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().setHighlightSections(False)
        self.doubleClicked.connect(self._choose)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            named = ", ".join(self.table.rows[row][: min(self.table.text_columns, 2)])
            self.chosen.emit(f"{self.table.title}: {named}", self.table.lines[row])

    def fit_rows(self, width: int) -> None:
        rows = min(len(self.table.rows), _ROWS_IN_VIEW + 0.5)
        header, bar = self.horizontalHeader(), self.horizontalScrollBar()
        height = header.sizeHint().height() + rows * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(round(height) + 4 + bar.sizeHint().height() * (header.length() > width - 50))

    def show_table(self, table: Table) -> None:
        self._model.beginResetModel()
        self.table = table
        self._model.endResetModel()
        self.note.setText(table.note if table.rows else "There is nothing to show here for these decisions.")
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(round(1.5 * metrics.height()))
        self.setMinimumHeight(6 * self.verticalHeader().defaultSectionSize())
        for column, cells in enumerate(zip(table.header, *table.rows[:2000], strict=True)):
            widest = max(map(metrics.horizontalAdvance, sorted(cells, key=len)[-20:]))
            self.setColumnWidth(column, min(widest, 20 * metrics.height()) + round(1.3 * metrics.height()))


class _Model(QAbstractTableModel):
    def __init__(self, view: Figures) -> None:
        super().__init__(view)
        self._view = view

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._view.table.rows)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._view.table.header)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return self._cell(self._view.table.rows[index.row()], index.column(), role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> object:
        horizontal = orientation == Qt.Orientation.Horizontal and section < len(self._view.table.header)
        return self._cell(self._view.table.header, section, role) if horizontal else None

    def _cell(self, row: list[str], column: int, role: int) -> object:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            side = (
                Qt.AlignmentFlag.AlignLeft
                if column < self._view.table.text_columns
                else Qt.AlignmentFlag.AlignRight
            )
            return side | Qt.AlignmentFlag.AlignVCenter
        return row[column] if role == Qt.ItemDataRole.DisplayRole else None
