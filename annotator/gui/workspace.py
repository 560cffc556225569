"""An open project's page: the documents, the Read view with its senses, and the report."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QMenu,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from annotator.gui.document_list import DocumentList
from annotator.gui.marks import Legend
from annotator.gui.order_chooser import OrderChooser
from annotator.gui.read_view import ReadView
from annotator.gui.report_view import ReportView
from annotator.gui.sense_panel import SensePanel
from annotator.gui.session import Session
from annotator.gui.suggester import SharedSystems, Suggester
from annotator.gui.system_chooser import SystemChooser
from annotator.gui.transfers import Transfers
from annotator.gui.widgets import Label, button


class Workspace(QSplitter):
    def __init__(
        self, session: Session, systems: SharedSystems, system_menu: QMenu, order_menu: QMenu
    ) -> None:
        super().__init__()
        self.session = session
        self.suggester = Suggester(session, systems)
        self.chooser = SystemChooser(session, self.suggester, system_menu)
        self.orders = OrderChooser(session, order_menu)
        self.transfers = Transfers(self, session)
        self.documents = DocumentList(session)
        self.read_view = ReadView(session)
        self.panel = SensePanel(session)
        self.report = ReportView(session, self.transfers.save_report, self.chooser.run_baselines)

        empty = _column(
            Label("This project has no documents yet", size=1.4, bold=True),
            Label("Drop plain text or Raganato XML files here, or a folder of them.", muted=True),
            button("Add documents…", self.transfers.choose_files),
            centred=True,
        )
        self.reading = QSplitter(childrenCollapsible=False)
        self.reading.addWidget(_column(self.read_view, Legend()))
        self.reading.addWidget(self.panel)
        self.reading.setStretchFactor(0, 3)
        self.reading.setStretchFactor(1, 2)
        self.reading.setSizes([680, 430])
        self._pages = QStackedWidget()
        self._pages.addWidget(empty)
        self._pages.addWidget(self.reading)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.addTab(self._pages, "Read")
        self.tabs.addTab(self.report, "Report")
        corner = QWidget()
        choosers = QHBoxLayout(corner)
        choosers.setContentsMargins(0, 0, 0, 0)
        choosers.addWidget(self.orders)
        choosers.addWidget(self.chooser)
        self.tabs.setCornerWidget(corner)
        heading = Label("Documents", bold=True)
        heading.setContentsMargins(10, 6, 10, 6)
        self.addWidget(_column(heading, self.documents))
        self.addWidget(self.tabs)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self.setSizes([200, 1100])

        session.documents_changed.connect(self._show_page)
        self.suggester.finished.connect(self.report.refresh)
        self.tabs.currentChanged.connect(self.take_focus)
        self.panel.filter_left.connect(self.take_focus)
        self.documents.clicked.connect(self._read)
        self.documents.activated.connect(self._read)

    def commands(self) -> dict[str, Callable[[], object]]:
        """What each of the project's actions does."""
        session, panel = self.session, self.panel
        return {
            "export": self.transfers.export,
            "save-report": self.transfers.save_report,
            "undo": session.undo,
            "redo": session.redo,
            "accept": panel.accept,
            **{f"sense-{n}": partial(panel.choose, n - 1) for n in range(1, 10)},
            "no-sense": partial(session.decide, None),
            "withdraw": session.withdraw,
            "filter": panel.filter.setFocus,
            "copy": self._copy_sentence,
            "skip": partial(session.skip, 1),
            "skip-back": partial(session.skip, -1),
            "next": partial(session.step, 1),
            "previous": partial(session.step, -1),
            "sense-down": partial(panel.move_highlight, 1),
            "sense-up": partial(panel.move_highlight, -1),
            "next-document": partial(session.step_document, 1),
            "previous-document": partial(session.step_document, -1),
            "focus": lambda: self._read() if self.documents.hasFocus() else self.documents.setFocus(),
            "next-order": self.orders.choose_next,
            "settings": self.chooser.ask_settings,
            "suggest": partial(self.suggester.run, []),
            "baselines": self.chooser.run_baselines,
            "read": self._read,
            "report": partial(self.tabs.setCurrentWidget, self.report),
        }

    def conditions(self) -> set[str]:
        session = self.session
        holds = {
            "project": True,
            "documents": bool(session.documents),
            "reading": self.reading.isVisible() and not self.documents.hasFocus(),
            "undo": session.can_undo,
            "redo": session.can_redo,
        }
        return {name for name, value in holds.items() if value}

    def take_focus(self) -> None:
        (self.report if self.tabs.currentWidget() is self.report else self.read_view).setFocus()

    def _read(self) -> None:
        self.tabs.setCurrentWidget(self._pages)
        self.take_focus()

    def _show_page(self) -> None:
        if self.session.documents and self._pages.currentWidget() is not self.reading:
            self._pages.setCurrentWidget(self.reading)
            self.take_focus()

    def _copy_sentence(self) -> None:
        if self.session.sheet and self.session.place is not None:
            document = self.session.sheet.document
            _, first, stop = document.sentence_of(document.targets[self.session.place])
            text = document.text[document.tokens[first].start : document.tokens[stop - 1].end]
            QApplication.clipboard().setText(" ".join(text.split()))


def _column(*widgets: QWidget, centred: bool = False) -> QWidget:
    column = QWidget()
    layout = QVBoxLayout(column)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(12 if centred else 0)
    for widget in widgets:
        layout.addWidget(widget, alignment=Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag(0))
    if centred:
        layout.insertStretch(0, 2)
        layout.addStretch(3)
    return column
