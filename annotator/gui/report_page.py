"""What the views of the report share: they read the project only while they show, and never wait for it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.gui.widgets import Label
from annotator.progress import Progress
from annotator.report.data import Report


class ReportPage(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._report: Report | None = None
        self._task: Task | None = None
        self.summary = Label(size=1.1, wrap=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setWidgetResizable(True)
        self.setWidget(page := QWidget())
        self._layout = QVBoxLayout(page)
        self._layout.setContentsMargins(14, 12, 14, 10)
        session.counts_changed.connect(self.refresh)

    def refresh(self) -> None:
        self._report = None
        if self.isVisible():
            self._compute()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self.summary.setText("Reading the decisions…")
            self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._task and not event.spontaneous():
            self._task.cancel()
            self._report = None  # it is large, and is read again when the view returns

    def _compute(self) -> None:
        """Calls `_start` with what the controls now ask for."""
        raise NotImplementedError

    def _start(self, tabulate: Callable[[Report], tuple[Any, ...]], show: Callable[..., None]) -> None:
        session, known = self._session, self._report

        def work(progress: Progress) -> tuple[Report, tuple[Any, ...]]:
            report = known or Report(session.project, progress=progress, task=session.task)
            return report, tabulate(report)

        def done(result: tuple[Report, tuple[Any, ...]]) -> None:
            self._report, shown = result
            show(*shown)

        if self._task:
            self._task.cancel()
        self._task = session.tasks.start("", work, done)
