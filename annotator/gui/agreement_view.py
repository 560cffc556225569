"""The Agreement view: how far the annotators agree, and under that one table or chart at a time."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel

from annotator.gui.figures import Figures
from annotator.gui.report_page import ReportPage
from annotator.gui.session import Session
from annotator.gui.widgets import Label, button
from annotator.project.returns import progress_lines
from annotator.report import people_tables, tables
from annotator.report.data import Report
from annotator.report.people import Basis, Split
from annotator.report.tables import Table


def _by(split: Split, report: Report, basis: Basis) -> Table:
    return people_tables.breakdown(report.people, basis, split)


_BY_BASIS = {f"By {name.lower()}": partial(_by, split) for split, name in people_tables.SPLITS.items()}
_CHARTED = {
    "Systems' reliability": people_tables.reliability,
    "Precision against coverage": people_tables.coverage,
}
_OTHERS: dict[str, Callable[[Report], Table]] = {
    "Most confused senses": lambda report: people_tables.confusions(report.people),
    "Pace": people_tables.pace,
    "Blind against assisted": people_tables.sway,
    **_CHARTED,
}
_NOBODY = "No target has labels from two annotators yet. Hand a task out, or load key files."


class AgreementView(ReportPage):
    def __init__(self, session: Session, save: Callable[[], object]) -> None:
        super().__init__(session)
        self.chart = QLabel()
        self.overall, self.details = Figures("Agreement between annotators"), Figures("Details")
        self.detail, self.basis = QComboBox(), QComboBox()
        self.detail.addItems([*_BY_BASIS, *_OTHERS])
        self.basis.addItems(list(people_tables.BASES.values()))
        middle = QHBoxLayout()
        for box, name in [(self.detail, "Table"), (self.basis, "Labels")]:
            box.setAccessibleName(name)
            box.activated.connect(self._compute)
            middle.addWidget(box)
        middle.addWidget(Label("Enter on a row shows its lines", muted=True), 1)
        middle.addWidget(button("Save as HT&ML, JSON or CSV…", save))
        layout = self._layout
        for widget in (self.summary, self.overall, self.overall.note):
            layout.addWidget(widget)
        layout.addLayout(middle)
        layout.addWidget(self.chart, 0, Qt.AlignmentFlag.AlignHCenter)
        layout.addWidget(self.details, 1)
        layout.addWidget(self.details.note)
        self.setFocusProxy(self.detail)

    def _compute(self) -> None:
        session, name = self._session, self.detail.currentText()
        basis, scale = list(Basis)[self.basis.currentIndex()], self.devicePixelRatioF()
        dots = scale * min(100, (self.viewport().width() - 50) / 9)
        self.basis.setVisible(name in _BY_BASIS)

        def tabulate(report: Report) -> tuple[list[str], Table, Table, bytes]:
            lines = progress_lines(report.ledger) if session.task else [" ".join(tables.summary(report)[:2])]
            details = _BY_BASIS[name](report, basis) if name in _BY_BASIS else _OTHERS[name](report)
            image = b""
            if name in _CHARTED and report.curves:
                from annotator.report.charts import as_image, confidence_chart  # Matplotlib is slow to import

                image = as_image(confidence_chart(report.curves), "png", dots)
            return lines, people_tables.overview(report.people), details, image

        self._start(tabulate, self._show)

    def _show(self, lines: list[str], overall: Table, details: Table, image: bytes) -> None:
        head, *people = lines
        said = [head, " · ".join(map(str.strip, people)), _NOBODY * (not overall.rows)]
        self.summary.setText("\n".join(filter(None, said)))
        self.overall.show_table(overall)
        self.overall.fit_rows(self.width())
        self.details.show_table(details)
        for widget in (self.overall, self.overall.note):
            widget.setVisible(bool(overall.rows) and not image)
        picture = QPixmap()
        picture.loadFromData(image)
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self.chart.setPixmap(picture)
        self.chart.setVisible(bool(image))
