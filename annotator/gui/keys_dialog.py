"""The dialog that asks whose keys a file holds."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QLineEdit, QWidget

from annotator.errors import FileError
from annotator.formats.sources import plain_name
from annotator.formats.verdicts import names_annotators
from annotator.gui.forms import Form
from annotator.gui.widgets import Label
from annotator.project.loading import NAMED_INSIDE, Owner


class KeysDialog(Form):
    _KINDS = ("Labels by the person", "Answers of the system", "Do not load")

    def __init__(self, parent: QWidget, files: list[Path], load: Callable[[dict[Path, Owner]], None]) -> None:
        introduction = (
            "Whose keys are these? A person's labels count towards gold. A system's are scored against it."
        )
        super().__init__(parent, "Key files", "Continue", introduction)
        self._load = load
        self.rows: dict[Path, tuple[QComboBox, QLineEdit]] = {}
        self.tables: dict[Path, QCheckBox] = {}
        for file in files:
            if names_annotators(file):
                self.tables[file] = QCheckBox("Load as the labels of the annotators that it names")
                self.tables[file].setChecked(True)
                self.fields.addRow(Label(file.name), self.tables[file])
                continue
            is_gold = ".gold." in file.name.lower()
            kind, name = QComboBox(), QLineEdit("gold" if is_gold else plain_name(file))
            kind.addItems(self._KINDS)
            kind.setPlaceholderText("Choose…")
            kind.setCurrentIndex(0 if is_gold else -1)
            row = QHBoxLayout()
            row.addWidget(kind)
            row.addWidget(name, 1)
            self.fields.addRow(Label(file.name), row)
            self.rows[file] = kind, name

    def submit(self) -> None:
        owners = {file: NAMED_INSIDE for file, box in self.tables.items() if box.isChecked()}
        for file, (kind, name) in self.rows.items():
            if kind.currentIndex() < 0:
                raise FileError(file.name, "choose whether these are a person's keys or a system's.")
            if kind.currentIndex() < 2:
                owners[file] = Owner(name.text(), is_system=kind.currentIndex() == 1)
                owners[file].check()
        self._load(owners)
