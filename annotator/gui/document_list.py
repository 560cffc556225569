"""The project's documents, each with how much of it the annotator has decided."""

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QModelIndex, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from annotator.gui.forms import Form
from annotator.gui.reading import Reading
from annotator.gui.row_table import RowTable
from annotator.gui.session import Session
from annotator.gui.theme import colours
from annotator.gui.widgets import Index, as_tooltip, draw_bar, repainter
from annotator.project.documents import DocumentInfo
from annotator.project.shelving import refile, remove
from annotator.wording import counted


class DocumentList(RowTable):
    def __init__(self, reading: Reading) -> None:
        super().__init__("Documents", 2.2)
        self._reading, self.session = reading, reading.session
        self._model = _Model(self)
        self.has_collections = False  # several
        self.setModel(self._model)
        self.setItemDelegate(_Delegate(self))
        self.setSelectionMode(RowTable.SelectionMode.ExtendedSelection)
        for changed in (self.session.documents_added, self.session.edited):
            changed.connect(self._follow_documents)
        repaint = repainter(self.viewport())
        for changed in (self.session.counts_changed, self.session.census_grew):
            changed.connect(repaint)
        reading.sheet_changed.connect(self._select_open)
        self.selectionModel().selectionChanged.connect(self._open_selected)

    def _follow_documents(self) -> None:
        self.has_collections = len({info.collection for info in self.session.documents}) > 1
        self._model.take(self.session.documents)
        self.viewport().update()
        if not self.selectionModel().hasSelection():
            self._select_open()

    def _select_open(self) -> None:
        row = self.session.rows.get(self._reading.document_id or 0)
        if (
            row is not None
            and self._model.documents is self.session.documents
            and row != self.currentIndex().row()
        ):
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(self._model.index(row), flags.ClearAndSelect)

    def _open_selected(self) -> None:
        if len(chosen := self.selected()) == 1 and chosen[0].id != self._reading.document_id:
            self._reading.open(chosen[0].id)

    def selected(self) -> list[DocumentInfo]:
        rows = sorted(index.row() for index in self.selectedIndexes())
        return [info for row in rows if (info := self._model.documents[row]).id in self.session.rows]

    def ask_details(self, chosen: list[DocumentInfo]) -> None:
        if chosen:
            DocumentDialog(self, self.session, chosen).open()

    def remove(self, chosen: list[DocumentInfo]) -> None:
        what = chosen[0].title if len(chosen) == 1 else counted(len(chosen), "document")
        self.session.perform(remove(chosen), f"Removed {what}. Ctrl+Z brings it back, with any decisions.")


class DocumentDialog(Form):
    def __init__(self, parent: QWidget, session: Session, chosen: list[DocumentInfo]) -> None:
        introduction = (
            "A collection, such as a domain, is a filter of the concordance and a column of a profile."
        )
        super().__init__(parent, counted(len(chosen), "document"), "Save", introduction)
        self._session, self._chosen = session, chosen
        self.title, self.collection = QLineEdit(chosen[0].title), QComboBox(editable=True)
        self.collection.setCompleter(None)  # type: ignore[arg-type]
        self.collection.addItems(sorted({info.collection for info in session.documents}))
        self.collection.setEditText(chosen[0].collection)
        if len(chosen) == 1:
            self.fields.addRow("&Title:", self.title)
        self.fields.addRow("C&ollection:", self.collection)
        (self.title if len(chosen) == 1 else self.collection).setFocus()

    def submit(self) -> None:
        step = refile(
            self._chosen, self.collection.currentText(), self.title.text() if len(self._chosen) == 1 else None
        )
        self._session.perform(step, f"Saved {counted(len(self._chosen), 'document')}")


class _Model(QAbstractListModel):
    def __init__(self, parent: DocumentList) -> None:
        super().__init__(parent)
        self._session = parent.session
        self.documents: list[DocumentInfo] = []

    def take(self, documents: list[DocumentInfo]) -> None:
        known = len(self.documents)
        if [info.id for info in documents[:known]] != [info.id for info in self.documents]:
            self.beginResetModel()
            self.documents = documents
            self.endResetModel()
        elif len(documents) > known:
            self.beginInsertRows(QModelIndex(), known, len(documents) - 1)
            self.documents = documents
            self.endInsertRows()
        else:
            self.documents = documents

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self.documents)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        info = self.documents[index.row()]
        if role == Qt.ItemDataRole.ToolTipRole:
            decided, wanted = self._session.progress_in(info)
            return as_tooltip(f"{info.title}, in {info.collection}\n{decided:,} of {wanted:,} decided")
        return info.title if role == Qt.ItemDataRole.DisplayRole else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, parent: DocumentList) -> None:
        super().__init__(parent)
        self._list = parent

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model = index.model()
        assert isinstance(model, _Model)
        info = model.documents[index.row()]
        decided, wanted = self._list.session.progress_in(info)
        finished = decided >= wanted
        share = "done" if finished else f"{100 * decided // wanted}%"
        painter.save()
        bar = self._list.paint_entry(
            painter, option, info.title, info.collection * self._list.has_collections, share, finished
        )
        draw_bar(painter, bar, 1 if finished else decided / wanted, colours().accepted)
        painter.restore()
