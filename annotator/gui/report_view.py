"""The report in the window: the overall figures, and under them one table of details at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from annotator.gui.figures import Figures
from annotator.gui.report_page import ReportPage
from annotator.gui.session import Session
from annotator.gui.widgets import button
from annotator.report import tables
from annotator.report.data import By, Report, Slice
from annotator.report.tables import Table

_DETAILS: dict[str, Callable[[Report, Slice], Table]] = {
    **{f"By {name.lower()}": partial(tables.breakdown, by=by) for by, name in tables.BREAKDOWNS.items()},
    **{
        f"Systems compared, by {name.lower()}": partial(tables.comparison, by=by)
        for by, name in tables.BREAKDOWNS.items()
        if by is not By.DOCUMENT
    },
    "Paired tests": tables.significance,
}


class ReportView(ReportPage):
    def __init__(
        self, session: Session, save: Callable[[], object], run_baselines: Callable[[], object]
    ) -> None:
        super().__init__(session)
        self.several = QCheckBox("Leave out words with &one sense")
        self.detail, self.mode = QComboBox(), QComboBox()
        self.detail.addItems(list(_DETAILS))
        self.detail.setAccessibleName("Table")
        self.mode.setAccessibleName("Decisions")
        self.mode.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.overall, self.details = Figures("Overall agreement"), Figures("Details")
        self.several.toggled.connect(self._compute)
        self.detail.activated.connect(self._compute)
        self.mode.activated.connect(self._compute)

        top, middle = QHBoxLayout(), QHBoxLayout()
        top.addWidget(self.several, 1)
        top.addWidget(button("Run all &baselines", run_baselines))
        top.addWidget(button("Save as HT&ML, JSON or CSV…", save))
        middle.addWidget(self.detail)
        middle.addWidget(self.mode)
        middle.addStretch()
        self._body = QWidget()
        body = QVBoxLayout(self._body)
        body.setContentsMargins(0, 0, 0, 0)
        body.addLayout(top)
        body.addWidget(self.overall)
        body.addWidget(self.overall.note)
        body.addSpacing(8)
        body.addLayout(middle)
        body.addWidget(self.details, 1)
        body.addWidget(self.details.note)
        self._body.hide()
        layout = self._layout
        layout.addWidget(self.summary, 0, Qt.AlignmentFlag.AlignTop)
        layout.addWidget(self._body, 1)
        self.setFocusProxy(self.detail)

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._body.hide()
        super().showEvent(event)

    def _compute(self) -> None:
        several, mode, detail = (
            self.several.isChecked(),
            self.mode.currentData(),
            _DETAILS[self.detail.currentText()],
        )

        def tabulate(report: Report) -> tuple[Report, str, Table, Table]:
            shown = mode if mode in report.shown_modes else next(iter(report.modes), "all")
            return report, shown, tables.overall(report, several), detail(report, Slice(shown, several))

        self._start(tabulate, self._show)

    def _show(self, report: Report, mode: str, overall: Table, details: Table) -> None:
        lines = [" ".join(tables.summary(report)[:2]), *tables.summary(report)[2:5]]
        if not report.modes:
            lines.append(
                "Decide some words in the Read view, and this will show how far the systems agree with you."
            )
        elif not report.runs:
            lines.append("No system has made suggestions yet. Start one from the Suggestions menu.")
        self.summary.setText("\n".join(lines))
        self._body.setVisible(bool(report.modes and report.runs))
        self.mode.clear()
        for one in report.shown_modes:
            self.mode.addItem(f"{one.capitalize()} decisions", one)
        self.mode.setCurrentIndex(self.mode.findData(mode))
        self.overall.show_table(overall)
        self.details.show_table(details)
        self.overall.fit_rows(self.width())
