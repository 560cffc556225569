"""What dialogs are made of."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from annotator.corpus import POS_NAMES
from annotator.errors import AnnotatorError
from annotator.gui.messages import sentence
from annotator.gui.widgets import Label, button

_Mode = QFileDialog.FileMode


class Form(QDialog):
    """Stays open, and says why, if `submit` raises an error that the user can act on."""

    def __init__(self, parent: QWidget, title: str, verb: str, introduction: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(34 * self.fontMetrics().height())
        self.fields = QFormLayout()
        self.fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.problem = Label(bold=True, wrap=True)
        self.problem.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)  # or Enter would cancel
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):  # in a field of several lines, Enter makes another
            QShortcut(QKeySequence(keys), self, self.accept)
        layout = QVBoxLayout(self)
        layout.setSpacing(12)
        if introduction:
            layout.addWidget(Label(introduction, wrap=True))
        layout.addLayout(self.fields)
        layout.addWidget(self.problem)
        layout.addWidget(buttons)

    def submit(self) -> None:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.submit()
        except AnnotatorError as error:
            self.problem.setText(sentence(error))
            self.problem.show()
            self.adjustSize()
        else:
            super().accept()


class PartOfSpeech(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        for pos, name in POS_NAMES.items():
            self.addItem(name, pos)

    def choose(self, pos: str) -> None:
        self.setCurrentIndex(max(self.findData(pos), 0))


class PathField(QWidget):
    """A path to type, with a button for each way to browse for it."""

    def __init__(self, path: Path | None, modes: dict[str, _Mode], kinds: str = "") -> None:
        super().__init__()
        self.edit = QLineEdit(str(path or ""))
        self.setFocusProxy(self.edit)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.edit)
        for text, mode in modes.items():
            browse = button(text, partial(self._browse, mode, kinds))
            browse.setAutoDefault(False)
            layout.addWidget(browse)

    @property
    def path(self) -> Path | None:
        text = self.edit.text().strip()
        return Path(text).expanduser() if text else None

    def _browse(self, mode: _Mode, kinds: str) -> None:
        pick(self, "Choose", self.path, mode, kinds, lambda paths: self.edit.setText(str(paths[0])))


def pick(
    parent: QWidget,
    title: str,
    start: Path | None,
    mode: _Mode,
    kinds: str,
    picked: Callable[[list[Path]], object],
) -> None:
    """The platform's file dialog. It never asks about replacing: whatever writes the file does."""
    dialog = QFileDialog(parent, title, str(start or ""), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(mode)
    if mode == _Mode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.accepted.connect(lambda: picked([Path(name) for name in dialog.selectedFiles()]))
    dialog.open()
