"""Choosing a backup to go back to."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QHeaderView, QTreeWidgetItem, QWidget

from annotator.errors import AnnotatorError, FileError
from annotator.gui.forms import Form
from annotator.gui.widgets import Label, tree
from annotator.project.backups import Backup, count_decided, folder, list_backups

_INTRODUCTION = (
    "The project goes back to the backup that you choose. Nothing is lost: "
    "the file as it is now stays beside it, with “-replaced” in its name."
)


class RestoreDialog(Form):
    """It lists every project that has backups, as the one wanted may be gone, or too damaged to open."""

    def __init__(self, parent: QWidget, path: Path | None, restore: Callable[[Backup], None]) -> None:
        super().__init__(parent, "Restore a backup", "Restore", _INTRODUCTION)
        self._restore, self._all = restore, list_backups()
        self._paths = list(
            dict.fromkeys([*([path.resolve()] if path else []), *(b.project for b in self._all)])
        )
        self.project = QComboBox()
        self.project.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.project.addItems([f"{each.stem}  —  {each.parent}" for each in self._paths])
        self.backups = tree("Backups", ["Made", "Decisions", "Note"])
        self.backups.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.fields.addRow("&Project:", self.project)
        self.fields.addRow("&Backup:", self.backups)
        self.fields.addRow("", Label(f"Backups are kept in {folder()}", muted=True, wrap=True))
        self.project.currentIndexChanged.connect(self._list)
        self._list()
        self.backups.setFocus()

    def _list(self) -> None:
        self._listed = [
            each for each in self._all if each.project == self._paths[self.project.currentIndex()]
        ]
        self.backups.clear()
        for backup in self._listed:
            decided = "unreadable"
            with suppress(FileError):
                decided = f"{count_decided(backup):,}"
            made = f"{backup.time.astimezone():%a %d %b %Y, %H:%M:%S}   "
            item = QTreeWidgetItem(self.backups, [made, decided, "before an upgrade" * backup.before_upgrade])
            if backup is self._listed[0]:
                self.backups.setCurrentItem(item)
        self.problem.setText("This project has no backup here. If it was moved, choose its old place.")
        self.problem.setVisible(not self._listed)

    def submit(self) -> None:
        if not self._listed:
            raise AnnotatorError("there is no backup of this project to restore.")
        self._restore(self._listed[self.backups.currentIndex().row()])
