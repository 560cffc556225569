"""Drawing a task's items, with a table that helps to choose the words."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from annotator.errors import AnnotatorError
from annotator.formats.headwords import Headword, parse_headwords
from annotator.gui import tasks
from annotator.gui.forms import Form
from annotator.gui.session import Session
from annotator.gui.task_dialogs import TermsFields, lines_field, optional_count
from annotator.gui.widgets import Label, check_box, tree
from annotator.progress import Progress
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.prospects import LEAST, Prospect, best_run, prospects
from annotator.project.sampling import Draw, whole_census
from annotator.project.tasks import Task, Terms, find_task
from annotator.wording import counted

_LISTED = 1500  # words
_ROLE = Qt.ItemDataRole.DisplayRole


class SampleDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        task: Task | None,
        selected: list[DocumentInfo],
        sample: Callable[[str, Terms, Draw], object],
    ) -> None:
        introduction = "Name the words to sample, or leave them empty to take every word of the documents."
        introduction += " The counts include the items that the task has." * bool(task)
        super().__init__(parent, f"Top up {task.name}" if task else "New task", "Sample", introduction)
        self._session, self._task, self._sample = session, task, sample
        self.name = QLineEdit(task.name if task else "")
        self.name.setEnabled(not task)
        self.words = lines_field("", "interest, noun\nshare", 3)
        self.place, self._places = QComboBox(), [Draw()]
        collections = sorted({info.collection for info in list_documents(session.project)})
        self._places += (Draw(collections=[name]) for name in collections)
        self.place.addItems(["All documents", *(f"Collection: {name}" for name in collections)])
        if selected:
            self._places.append(Draw(documents=[info.title for info in selected]))
            self.place.addItem(
                f"Selected: {selected[0].title if len(selected) == 1 else counted(len(selected), 'document')}"
            )
        self.per_word, self.total, self.per_document = (
            optional_count(t) for t in ("All", "No limit", "No limit")
        )
        self.seed = QSpinBox(maximum=2**31 - 1)
        self.switches = [
            QCheckBox("Skip &repeated sentences"),
            QCheckBox("Leave out other tasks' &items"),
            QCheckBox("Leave out words with &one sense"),
        ]
        self.fields.addRow("&Name:", self.name)
        self.fields.addRow("&Words:", self.words)
        self.fields.addRow("&Each word, per collection:", self.per_word)
        self.fields.addRow("Fro&m:", self.place)
        self.fields.addRow("&Total:", self.total)
        self.fields.addRow("Per &document:", self.per_document)
        self.fields.addRow("&Seed:", self.seed)
        for switch in self.switches:
            self.fields.addRow("", switch)
        self.entered = None if task else TermsFields(self.fields, Terms(), 2)
        self._add_prospects()
        (self.words if task else self.name).setFocus()

    def _add_prospects(self) -> None:
        self.prospects = tree("Words to choose from", ["Word", "Times", "Senses", "Stray %"])
        self.stray = check_box("Show how far suggestions stra&y from the first sense", self._session.showing)
        self._hint = Label("Counting the words…", muted=True, wrap=True)
        layout, columns, right = self.layout(), QHBoxLayout(), QVBoxLayout()
        assert isinstance(layout, QVBoxLayout)
        layout.removeItem(self.fields)
        layout.insertLayout(1, columns)
        columns.setSpacing(18)
        columns.addLayout(self.fields, 5)
        columns.addLayout(right, 4)
        for widget in (self._hint, self.prospects, self.stray):
            right.addWidget(widget)
        self.setMinimumWidth(54 * self.fontMetrics().height())
        self.prospects.itemDoubleClicked.connect(self._add_word)
        self.stray.toggled.connect(self._count)
        self._counting: tasks.Task | None = None
        self.finished.connect(self._stop)
        self._count()

    def _stop(self) -> None:
        if self._counting:
            self._counting.cancel()

    def _count(self) -> None:
        project, with_stray = self._session.project, self.stray.isChecked()

        def work(progress: Progress) -> list[Prospect]:
            return prospects(
                whole_census(project, progress), best_run(project) if with_stray else None, progress
            )

        self._stop()
        self.prospects.setColumnHidden(3, not with_stray)
        self._counting = self._session.tasks.start("", work, self._list)

    def _list(self, found: list[Prospect]) -> None:
        items = []
        for word, frequency, senses, stray in found[:_LISTED]:
            items.append(item := QTreeWidgetItem([str(Headword(*word))]))
            for column, value in enumerate([frequency, senses, stray and round(100 * stray)], 1):
                item.setData(column, _ROLE, value)
        self.prospects.setSortingEnabled(False)
        self.prospects.clear()
        self.prospects.addTopLevelItems(items)
        self.prospects.sortByColumn(1, Qt.SortOrder.DescendingOrder)
        self.prospects.setSortingEnabled(True)
        for column, width in enumerate([9, 4, 4, 4]):
            self.prospects.setColumnWidth(column, width * self.fontMetrics().height())
        stray_note = f" Stray needs {LEAST} suggestions." * self.stray.isChecked()
        self._hint.setText(f"The commonest words with several senses. A double click adds one.{stray_note}")

    def _add_word(self, item: QTreeWidgetItem) -> None:
        if item.text(0) not in self.words.toPlainText().splitlines():
            self.words.appendPlainText(item.text(0))

    def submit(self) -> None:
        project, name = self._session.project, self.name.text().strip()
        if not name:
            raise AnnotatorError("give the task a name.")
        if not self._task and find_task(project, name):
            raise AnnotatorError(f"there is a task “{name}” already. Choose another name.")
        place = self._places[self.place.currentIndex()]
        per_word, total, per_document = (
            box.value() or None for box in (self.per_word, self.total, self.per_document)
        )
        repeats, earlier, several = (switch.isChecked() for switch in self.switches)
        words = parse_headwords(self.words.toPlainText(), project.inventory.has)
        limits = per_word, total, per_document, repeats, earlier, several, self.seed.value()
        terms = self.entered.terms if self.entered else self._task.terms if self._task else Terms()
        self._sample(name, terms, Draw(words, place.documents, place.collections, *limits))
