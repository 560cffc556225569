"""Listing and adding inventories, and the choice of one for a new project."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QProgressBar,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from annotator.errors import AnnotatorError, FileError
from annotator.formats.inventories import Added, Adder
from annotator.gui import widgets
from annotator.gui.forms import Form, PathField
from annotator.gui.messages import sentence
from annotator.gui.tasks import Task, Tasks
from annotator.gui.widgets import Label, button
from annotator.lexicon import Lexicon, open_named
from annotator.lexicon.listing import COLUMNS, listing
from annotator.progress import Progress
from annotator.project.brought import sample_lexicon

_Mode = QFileDialog.FileMode
_KINDS = "Wordnets and glossaries (*.xml *.gz *.xz *.tar *.tgz *.zip *.csv *.tsv *.txt);;All files (*)"
_SAMPLES = (".xml", ".pos", ".train", ".test", ".zip")


class AddInventoryDialog(Form):
    """It stays open while it reads, so that an error appears beside what caused it."""

    def __init__(self, parent: QWidget, tasks: Tasks, added: Callable[[list[Added]], object]) -> None:
        introduction = (
            "Choose a WordNet database folder, a WN-LMF file such as Open English WordNet, "
            "or a glossary saved as CSV with the columns lemma, part of speech, id and gloss."
        )
        super().__init__(parent, "Add an inventory", "Add", introduction)
        self._tasks, self._added = tasks, added
        self._task: Task | None = None
        self.source = PathField(None, {"File…": _Mode.ExistingFile, "Folder…": _Mode.Directory}, _KINDS)
        self.name = QLineEdit(placeholderText="As its file says")
        self.language = QLineEdit(placeholderText="For a glossary that is not English: de, pt-BR")
        self._bar = QProgressBar()
        self.fields.addRow("&From:", self.source)
        self.fields.addRow("&Name:", self.name)
        self.fields.addRow("&Language:", self.language)
        self.fields.addRow(self._bar)
        self._bar.hide()
        timer = QTimer(self, interval=100)
        timer.timeout.connect(lambda: self._bar.setValue(round(100 * self._task.share) if self._task else 0))
        timer.start()
        self.rejected.connect(lambda: self._task and self._task.cancel())
        self.source.setFocus()

    def accept(self) -> None:
        path, name, language = self.source.path, self.name.text(), self.language.text().strip()

        def work(progress: Progress) -> list[Added]:
            if path is None:
                raise AnnotatorError("choose a file or a folder.")
            if not path.exists():
                raise FileError(path, "no such file or folder.")
            return list(Adder(progress, name, language).add([path]))

        if not self._task:
            self._task = self._tasks.start("Adding the inventory", work, self._done, self._failed)
            self.problem.hide()
            self._bar.show()

    def _done(self, added: list[Added]) -> None:
        QDialog.accept(self)
        self._added(added)

    def _failed(self, error: Exception) -> None:
        self._task = None
        self._bar.hide()
        if not isinstance(error, AnnotatorError):
            raise error
        self.problem.setText(sentence(error))
        self.problem.show()
        self.adjustSize()


class InventoriesDialog(QDialog):
    def __init__(self, parent: QWidget, tasks: Tasks) -> None:
        super().__init__(parent)
        self.setWindowTitle("Inventories")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(44 * self.fontMetrics().height(), 20 * self.fontMetrics().height())
        self.table = widgets.tree("Inventories", list(COLUMNS))
        self.news = Label("A project chooses its inventory when it is made.", wrap=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        add = button("&Add…", lambda: AddInventoryDialog(self, tasks, self._show).open())
        buttons.addButton(add, QDialogButtonBox.ButtonRole.ActionRole)
        layout = QVBoxLayout(self)
        for widget in (self.table, self.news, buttons):
            layout.addWidget(widget)
        add.setDefault(True)
        self._show([])

    def _show(self, added: list[Added]) -> None:
        self.table.clear()
        for row in listing():
            item = QTreeWidgetItem(self.table, row)
            item.setSelected(any(each.lexicon.id == row[0] for each in added))
        for column in range(len(COLUMNS) - 1):
            self.table.resizeColumnToContents(column)
            self.table.setColumnWidth(column, self.table.columnWidth(column) + self.fontMetrics().height())
        if added:
            self.news.setText(_summary(added))


class InventoryChooser(QWidget):
    """`files` are those that the new project is for."""

    def __init__(self, tasks: Tasks, files: list[Path]) -> None:
        super().__init__()
        self._files = files
        self.list = QComboBox()
        self.list.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.news = Label(muted=True, wrap=True)
        self.setFocusProxy(self.list)
        add = button("&Add…", lambda: AddInventoryDialog(self, tasks, self._show).open())
        add.setAutoDefault(False)
        row, layout = QHBoxLayout(), QVBoxLayout(self)
        row.addWidget(self.list, 1)
        row.addWidget(add)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addLayout(row)
        layout.addWidget(self.news)
        self._show([])

    def opener(self) -> Callable[[Progress], Lexicon]:
        """What opens the chosen one, on any thread and after this widget is gone."""
        id, files = self.list.currentData(), self._files
        return lambda progress: (id is None and sample_lexicon(files, progress)) or open_named(id, progress)

    def _show(self, added: list[Added]) -> None:
        rows = listing()
        titles = [title for _, title, *_ in rows]
        self.list.clear()
        if any(file.suffix.lower() in _SAMPLES or file.is_dir() for file in self._files):
            self.list.addItem("WordNet 3.0, or a sample's own senses", None)
        for id, title, language, *_ in rows:
            details = [language] * (language != "en") + [id] * (titles.count(title) > 1)
            self.list.addItem(f"{title} ({', '.join(details)})" if details else title, id)
        if added:
            self.list.setCurrentIndex(self.list.findData(added[-1].lexicon.id))
        self.news.setText(_summary(added))
        self.news.setVisible(bool(added))


def _summary(added: list[Added]) -> str:
    return "\n".join(line for each in added for line in each.summary)
