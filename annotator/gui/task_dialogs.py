"""The dialogs for a task's terms, for handing it out, and for publishing it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import (
    QComboBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from annotator.errors import AnnotatorError
from annotator.gui.forms import Form, PathField
from annotator.gui.widgets import Label, check_box
from annotator.project.tasks import Task, Terms
from annotator.report.edition import Context, Edition

_FOLDER = {"Browse…": QFileDialog.FileMode.Directory}


def lines_field(text: str, hint: str, lines: int) -> QPlainTextEdit:
    field = QPlainTextEdit(tabChangesFocus=True, placeholderText=hint)
    field.setPlainText(text)
    field.setFixedHeight((lines + 1) * field.fontMetrics().height())
    return field


def optional_count(
    none: str, value: int = 0, least: int = 0, most: int = 10**7, suffix: str = ""
) -> QSpinBox:
    """Its least value reads as `none`."""
    box = QSpinBox(minimum=least, maximum=most, value=value, suffix=suffix)
    box.setSpecialValueText(none)
    return box


def _folder(field: PathField) -> Path:
    if field.path is None:
        raise AnnotatorError("say which folder to write to.")
    return field.path


class TermsFields:
    def __init__(self, fields: QFormLayout, terms: Terms, lines: int) -> None:
        self._terms = terms
        self.guidelines = lines_field(terms.guidelines, "Shown while annotating", lines)
        self.annotators = QSpinBox(minimum=1, maximum=99, value=terms.annotators)
        self.annotators.setToolTip("An item that is handed out needs a label from everyone who gets it")
        self.blind = check_box("&Blind: no suggestions or others' labels", terms.blind)
        self.shuffled = check_box("Shu&ffle the senses for each annotator", terms.shuffled)
        fields.addRow("&Guidelines:", self.guidelines)
        fields.addRow("&Labels for each item:", self.annotators)
        fields.addRow("", self.blind)
        fields.addRow("", self.shuffled)

    @property
    def terms(self) -> Terms:
        return self._terms._replace(
            guidelines=self.guidelines.toPlainText().strip(),
            annotators=self.annotators.value(),
            blind=self.blind.isChecked(),
            shuffled=self.shuffled.isChecked(),
        )


class TermsDialog(Form):
    def __init__(self, parent: QWidget, task: Task, save: Callable[[Terms], object]) -> None:
        super().__init__(
            parent, task.name, "Save", "Hand the task out again to pass changes on. Ctrl+Enter saves."
        )
        self._save, self.entered = save, TermsFields(self.fields, task.terms, 12)
        self.entered.guidelines.setFocus()

    def submit(self) -> None:
        self._save(self.entered.terms)


class HandoutDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        task: Task,
        names: list[str],
        folder: Path,
        hand_out: Callable[[list[str], Path, int, int], object],
    ) -> None:
        introduction = (
            "Each annotator gets a small project file, which opens on their items. "
            "A file of theirs that is in the folder already is updated, and keeps its work."
        )
        super().__init__(parent, f"Hand out {task.name}", "Hand out", introduction)
        self._hand_out = hand_out
        self.names, self.folder = (
            lines_field("\n".join(names), "A name on each line", 4),
            PathField(folder, _FOLDER),
        )
        self.overlap = QSpinBox(minimum=0, maximum=100, value=task.terms.overlap, suffix="% of the items")
        self.per_item = optional_count("All of them", task.terms.per_item, 1, 99)
        self.fields.addRow("&Annotators:", self.names)
        self.fields.addRow("&Folder:", self.folder)
        self.fields.addRow("&Overlap:", self.overlap)
        self.fields.addRow("&People on each of those:", self.per_item)
        self.names.setFocus()

    def submit(self) -> None:
        if not (names := [name for name in self.names.toPlainText().splitlines() if name.strip()]):
            raise AnnotatorError("name the annotators, one on each line.")
        per_item = self.per_item.value()
        self._hand_out(names, _folder(self.folder), self.overlap.value(), per_item * (per_item > 1))


class PublishDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        task: Task,
        loose_ends: list[str],
        folder: Path,
        edition: Edition,
        publish: Callable[[Path, Edition], object],
    ) -> None:
        introduction = "Writes Raganato XML, everyone's keys, checksums and a datasheet into a folder."
        super().__init__(parent, f"Publish {task.name}", "Publish", introduction)
        self._publish, self.folder = publish, PathField(folder, _FOLDER)
        self.source, self.licence = QLineEdit(edition.source), QLineEdit(edition.licence)
        self.context = QComboBox()
        self.context.addItems(["Its sentence", "A window of sentences", "Its whole document"])
        self.reach = QSpinBox(minimum=1, maximum=1000, value=edition.window, suffix=" on either side")
        self.development = optional_count("No split", edition.development, 0, 99, "% of the items")
        self.seed = QSpinBox(maximum=2**31 - 1, value=edition.seed)
        self.acknowledged = check_box("Publish &all the same", not loose_ends)
        self.fields.addRow("&Folder:", self.folder)
        self.fields.addRow("&Source of the text:", self.source)
        self.fields.addRow("Its &licence:", self.licence)
        self.fields.addRow("&Context of an item:", self.context)
        self.fields.addRow("Sentences in the &window:", self.reach)
        self.fields.addRow("&Development part:", self.development)
        self.fields.addRow("S&eed of the split:", self.seed)
        if loose_ends:
            self.fields.addRow(Label("\n".join(loose_ends), bold=True, wrap=True))
            self.fields.addRow(self.acknowledged)
        self.context.setCurrentIndex(list(Context).index(edition.context))
        for changed in (self.context.currentIndexChanged, self.development.valueChanged):
            changed.connect(self._enable)
        self._enable()
        self.folder.setFocus()

    def _enable(self) -> None:
        self.reach.setEnabled(list(Context)[self.context.currentIndex()] is Context.WINDOW)
        self.seed.setEnabled(bool(self.development.value()))

    def submit(self) -> None:
        if not self.acknowledged.isChecked():
            raise AnnotatorError("merge and settle those first, or tick “Publish all the same”.")
        counts = self.reach.value(), self.development.value(), self.seed.value()
        texts = self.source.text().strip(), self.licence.text().strip()
        self._publish(
            _folder(self.folder), Edition(list(Context)[self.context.currentIndex()], *counts, *texts)
        )
