"""The open project's backups, and the two ways out when its file fails: a backup, or a copy elsewhere."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.gui import messages
from annotator.gui.dialogs import PROJECTS
from annotator.gui.forms import pick
from annotator.gui.restore_dialog import RestoreDialog
from annotator.gui.tasks import Task, Tasks
from annotator.progress import Progress
from annotator.project import backups
from annotator.project.database import Database

_FIRST = 30_000  # milliseconds after opening, when the window has other things to do


class Safekeeping(QObject):
    def __init__(
        self,
        window: QWidget,
        close: Callable[[], None],
        open: Callable[[Path], None],
        move: Callable[[Path], None],
    ) -> None:
        """`move` opens a copy of the open project, at the current word."""
        super().__init__(window)
        self._window, self._close, self._open, self._move = window, close, open, move
        self.tasks = Tasks(self)  # never abandoned: the last backup is made after the window has gone
        self.project: Database | None = None
        self._making: dict[Path, Task] = {}
        self._has_warned = False
        self.timer = QTimer(self)
        self.timer.timeout.connect(self._back_up)

    def follow(self, project: Database) -> None:
        self._stop(project.path)
        self.project, self._has_warned = project, False
        self.timer.start(_FIRST)

    def let_go(self) -> None:
        """To be called once the project is closed."""
        if project := self._forget():
            work = partial(_back_up_closed, project.path)
            self._making[project.path.resolve()] = self.tasks.start("", work, _ignore, _ignore)

    def _forget(self) -> Database | None:
        project, self.project = self.project, None
        self.timer.stop()
        if project:
            self._stop(project.path)
        return project

    def _stop(self, path: Path) -> None:
        if task := self._making.pop(path.resolve(), None):
            task.cancel()

    def _back_up(self) -> None:
        def failed(error: Exception) -> None:
            if not self._has_warned:
                self._has_warned = True
                raise error

        self.timer.start(round(1000 * backups.EVERY.total_seconds()))
        if self.project and not self.tasks.running:
            work = partial(backups.back_up, self.project)
            self._making[self.project.path.resolve()] = self.tasks.start("", work, _ignore, failed)

    def ask_restore(self, path: Path | None = None) -> None:
        if backups.list_backups():
            wanted = path or (self.project.path if self.project else None)
            RestoreDialog(self._window, wanted, self._restore).open()
        else:
            messages.inform(self._window, ["There are no backups yet. They are made while you work."])

    def _restore(self, backup: backups.Backup) -> None:
        def done(kept: Path | None) -> None:
            if self._window.isVisible():
                self._open(backup.project)
                aside = [f"The file that it replaced is kept as {kept}"] if kept else []
                messages.inform(self._window, [f"Restored {backup.project}", *aside])

        def go_back() -> None:
            if was_open and self._window.isVisible():
                self._open(was_open.path)

        def failed(error: Exception) -> None:
            QTimer.singleShot(0, self, go_back)
            raise error

        was_open = self._forget()  # with no last backup, which might displace the one chosen
        self._stop(backup.project)
        self._close()
        self.tasks.start("Restoring", partial(backups.restore, backup, backup.project), done, failed, go_back)

    def ask_copy(self) -> None:
        def picked(paths: list[Path]) -> None:
            path = paths[0] if paths[0].suffix == ".senses" else paths[0].with_name(f"{paths[0].name}.senses")
            work = partial(backups.save_copy, project, path)
            self.tasks.start("Copying the project", work, lambda _: copied(path))

        def copied(path: Path) -> None:
            if self.project is project:
                self._move(path)

        if not self.project:
            return
        project, start = self.project, Path.home() / self.project.path.name
        pick(self._window, "Continue in a copy", start, QFileDialog.FileMode.AnyFile, PROJECTS, picked)


def _back_up_closed(path: Path, progress: Progress) -> None:
    with Database(path) as database:
        backups.back_up(database, progress)


def _ignore(outcome: object) -> None:
    """Whatever is wrong at closing is found and said when the project is next open."""
