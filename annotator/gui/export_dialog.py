"""The dialog for an export."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QWidget

from annotator.errors import AnnotatorError
from annotator.formats.exports import DESCRIPTIONS
from annotator.gui.forms import Form, PathField
from annotator.gui.widgets import Label
from annotator.project.annotators import list_annotators
from annotator.project.exporting import Options
from annotator.project.file import Project
from annotator.project.runs import list_runs
from annotator.project.scope import load_scope

_Mode = QFileDialog.FileMode


class ExportDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        project: Project,
        prefix: Path,
        export: Callable[[str, str | None, str | None, Options], None],
    ) -> None:
        introduction = "Writes the labelled documents, and a list of the targets left out."
        super().__init__(parent, "Export", "Export", introduction)
        self._export = export
        self._owners: list[tuple[str | None, str | None]] = [(None, None)]
        self._owners += [(who.name, None) for who in list_annotators(project)]
        self._owners += [(None, run.label) for run in list_runs(project)]
        self.prefix = PathField(prefix, {"Browse…": _Mode.AnyFile})
        self.format, self.about = QComboBox(), Label(muted=True, wrap=True)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setMinimumHeight(2 * self.about.fontMetrics().lineSpacing())
        self.format.currentIndexChanged.connect(self._describe)
        self.format.addItems([title for title, _ in DESCRIPTIONS.values()])
        self.keys = QComboBox()
        self.keys.addItem("Gold: what people decided and agree on")
        self.keys.addItems(
            [f"Annotator: {who}" if who else f"System: {run}" for who, run in self._owners[1:]]
        )
        self.options = {
            "labelled_only": QCheckBox("&Mark only the targets that have a label"),
            "without_bulk": QCheckBox("Leave out decisions made in b&ulk"),
        }
        if project.inventory.own:
            self.options["wordnet_only"] = QCheckBox(
                "Leave out targets with an &own sense, to keep to the inventory"
            )
        if load_scope(project):
            self.options["all_words"] = QCheckBox("&All words, not only the headwords")
        self.fields.addRow("File names &begin:", self.prefix)
        self.fields.addRow("&Keys:", self.keys)
        self.fields.addRow("&Format:", self.format)
        self.fields.addRow("", self.about)
        for box in self.options.values():
            self.fields.addRow("", box)
        self.prefix.setFocus()

    def _describe(self, index: int) -> None:
        self.about.setText(list(DESCRIPTIONS.values())[index][1])

    def submit(self) -> None:
        if self.prefix.path is None:
            raise AnnotatorError("say where to write the files.")
        folder = "/" * self.prefix.edit.text().rstrip().endswith(("/", os.sep))
        ticked = {name: box.isChecked() for name, box in self.options.items()}
        self._export(
            f"{self.prefix.path}{folder}",
            *self._owners[self.keys.currentIndex()],
            Options(format=list(DESCRIPTIONS)[self.format.currentIndex()], **ticked),
        )
