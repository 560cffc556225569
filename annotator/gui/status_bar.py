"""Who is annotating, how far they are, what just happened, and what is running."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from annotator.gui.session import Session
from annotator.gui.suggester import SUGGESTING
from annotator.gui.tasks import Task, Tasks
from annotator.gui.widgets import ElidedLabel, Label, button
from annotator.wording import counted


class StatusBar(QStatusBar):
    def __init__(self, tasks: list[Tasks]) -> None:
        super().__init__()
        self._tasks = tasks
        self.count, self.message, self.activity = Label(), ElidedLabel(), Label()
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setFixedSize(110, 10)
        self._cancel = button("Cancel", self.cancel)
        self._cancel.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumHeight(self._cancel.sizeHint().height() + 6)
        self.setSizeGripEnabled(False)
        self.count.setContentsMargins(8, 0, 14, 0)
        self.addPermanentWidget(self.count)
        self.addPermanentWidget(self.message, 1)
        for widget in (self.activity, self._bar, self._cancel):
            self.addPermanentWidget(widget)
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self._show_task)
        for some in tasks:
            some.changed.connect(self._timer.start)
        self._show_task()

    @property
    def task(self) -> Task | None:
        """The one in view, which Cancel stops: what the user asked for comes before suggesting."""
        shown = [task for some in self._tasks for task in some.running if task.what and not task.cancelled]
        return min(shown, key=lambda task: task.thread.name == SUGGESTING, default=None)

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()
            self._show_task()

    def show_count(self, session: Session | None) -> None:
        if session is None:
            self.count.clear()
            self.message.clear()
            return
        decided, targets = session.progress()
        listed = f", of {counted(len(session.scope.entries), 'headword')}" * bool(session.scope)
        listed += " in the task, blind" if session.is_blind_task else " in the task" * bool(session.task)
        self.count.setText(
            f"Annotator: {session.who.name[:40]}   |   {decided:,} of {targets:,} decided{listed}"
        )

    def _show_task(self) -> None:
        task = self.task
        for widget in (self.activity, self._bar, self._cancel):
            widget.setVisible(task is not None)
        if task:
            self.activity.setText(f"{task.what} {task.share:.0%}")
            self._bar.setValue(round(1000 * task.share))
        else:
            self._timer.stop()
