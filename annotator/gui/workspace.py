"""An open project's page: the lists of documents and words, the views, and the sense panel."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSplitter, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from annotator.corpus import Word
from annotator.gui.adjudicate_view import AdjudicateView
from annotator.gui.adjudication import Adjudication
from annotator.gui.agreement_view import AgreementView
from annotator.gui.browser_view import BrowserView
from annotator.gui.bulk_acceptance import BulkAcceptance
from annotator.gui.concordance import Concordance
from annotator.gui.concordance_view import ConcordanceView
from annotator.gui.cursor import Cursor
from annotator.gui.document_list import DocumentList
from annotator.gui.gaps_view import GapsView
from annotator.gui.guidelines import Guidelines
from annotator.gui.marks import Legend
from annotator.gui.order_chooser import OrderChooser
from annotator.gui.profile_view import ProfileView
from annotator.gui.read_view import ReadView
from annotator.gui.reading import Reading
from annotator.gui.report_saving import save_report
from annotator.gui.report_view import ReportView
from annotator.gui.sense_panel import SensePanel
from annotator.gui.session import Session
from annotator.gui.suggester import SharedSystems, Suggester
from annotator.gui.system_chooser import SystemChooser
from annotator.gui.task_desk import TaskDesk
from annotator.gui.transfers import Transfers
from annotator.gui.widgets import Label, button
from annotator.gui.word_list import WordList
from annotator.project.decisions import Step
from annotator.project.documents import DocumentInfo, Spot
from annotator.systems.ragged import Ints


class Workspace(QSplitter):
    view_changed = Signal()

    def __init__(self, session: Session, systems: SharedSystems, menus: dict[str, QMenu]) -> None:
        super().__init__()
        self.session = session
        self.reading, self.concordance = Reading(session), Concordance(session)
        self.suggester = Suggester(self.reading, systems)
        self.chooser = SystemChooser(session, self.suggester, menus["system"])
        self.orders = OrderChooser(self.reading, menus["order"])
        self.transfers = Transfers(self, self.reading)
        self.bulk = BulkAcceptance(self, session, self.show_targets)
        self.documents, self.words = DocumentList(self.reading), WordList(session)
        self.read_view, self.lines = ReadView(self.reading), ConcordanceView(self.concordance)
        self.desk = TaskDesk(self, session, self.transfers, menus["task"])
        self.adjudication = Adjudication(session)
        self.panel = SensePanel([self.reading, self.concordance, self.adjudication])
        self.adjudicate = AdjudicateView(self.adjudication, self.vote)
        self.save_report = partial(save_report, self, session, self.transfers)
        self.report = ReportView(session, self.save_report, self.chooser.run_baselines)
        self.agreement = AgreementView(session, self.save_report)
        self.guidelines = Guidelines(session.task.terms.guidelines if session.task else "")
        self._wants_guidelines = True
        self.profile, self.browser, self.gaps = (
            ProfileView(session, self.transfers),
            BrowserView(session),
            GapsView(session),
        )
        self._lay_out()

        for changed in (session.documents_added, session.edited):
            changed.connect(self._show_page)
        session.replayed.connect(self._reveal)
        session.following.connect(self._guard)
        for view in (self.report, self.agreement):
            self.suggester.finished.connect(view.refresh)
            for table in (view.overall, view.details):
                table.chosen.connect(self._show_behind)
        self.tabs.currentChanged.connect(self._switch)
        self.panel.filter_left.connect(self.take_focus)
        for chosen in (self.documents.clicked, self.documents.activated):
            chosen.connect(self._document_chosen)
        self.words.chosen.connect(self._word_chosen)
        self.browser.example_chosen.connect(self.read_at)
        self.gaps.string_chosen.connect(self.show_string)
        self.gaps.cluster_chosen.connect(self.show_targets)

    def _lay_out(self) -> None:
        self._empty = _column(
            Label("This project has no documents yet", size=1.4, bold=True),
            Label("Drop files here, or a folder or zip archive of them.", muted=True),
            button("Add documents…", self.transfers.choose_files),
            centred=True,
        )
        proceed = button("Show it", self._begin_review)
        proceed.setAutoDefault(True)
        self._gate = _column(
            Label("Hidden while you label blind", size=1.4, bold=True),
            Label(
                "This view shows other people's labels, or how far the systems agree with them.", muted=True
            ),
            Label("Wherever you see those, your later decisions no longer count as blind.", muted=True),
            proceed,
            centred=True,
        )
        self._gate.setFocusProxy(proceed)
        self.page = _column(self.read_view, Legend(self.session))
        self.page.setFocusProxy(self.read_view)
        self._views = {
            "Read": self.page,
            "Report": self.report,
            "Concordance": self.lines,
            "Profile": self.profile,
            "Senses": self.browser,
            "Gaps": self.gaps,
            "Adjudicate": self.adjudicate,
            "Agreement": self.agreement,
        }
        self._reviews = self.report, self.adjudicate, self.agreement
        self._cursors = {
            self.page: self.reading,
            self.lines: self.concordance,
            self.adjudicate: self.adjudication,
        }
        self.tabs, self._stack = QTabBar(documentMode=True, expanding=False, drawBase=False), QStackedWidget()
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setAccessibleName("Views")
        self._stack.addWidget(self._empty)
        self._stack.addWidget(self._gate)
        for title, view in self._views.items():
            self.tabs.setTabVisible(
                self.tabs.addTab(title), not (self.session.handout and view in self._reviews)
            )
            self._stack.addWidget(view)
        self.middle = _splitter(
            Qt.Orientation.Horizontal, {_column(self._stack, self.guidelines): 740, self.panel: 360}
        )
        self.panel.hide()
        self.guidelines.hide()
        top, right = QHBoxLayout(), QWidget()
        top.addWidget(self.tabs, 1)
        top.addWidget(self.orders)
        top.addWidget(self.chooser)
        layout = QVBoxLayout(right)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.middle, 1)
        lists = {_headed("Documents", self.documents): 200, _headed("Words", self.words): 400}
        self.side = _splitter(Qt.Orientation.Vertical, lists)
        self.addWidget(_column(self.desk, self.side))
        self.desk.setVisible(self.desk.is_needed)
        self.chooser.setVisible(not self.session.is_blind_task)
        self.addWidget(right)
        self.setStretchFactor(1, 1)
        self.setCollapsible(1, False)
        self.setSizes([200, 1100])

    # What is current

    @property
    def view(self) -> QWidget:
        return self._stack.currentWidget() or self._empty

    @property
    def source(self) -> Cursor:
        """Of the views that decide, the one last in front."""
        return self.panel.source

    @property
    def word(self) -> Word | None:
        """The word that the user is looking at, in whatever view."""
        if self.focusWidget() in (self.words.table, self.words.search):
            return self.words.word
        if self.view in (self.profile, self.browser, self.gaps):
            return self.view.word
        listing, focus = self.concordance.listing, self.source.focus()
        if self.source is self.concordance and listing and listing.word:
            return listing.word
        return focus.case.word if focus else None

    @property
    def chosen_documents(self) -> list[DocumentInfo]:
        """Those selected in the list, or in the concordance that of the current line."""
        if self.view is not self.lines or self.documents.hasFocus():
            return self.documents.selected()
        return [self.session.info(span.document_id)] if (span := self.concordance.span()) else []

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape goes back to the view from either list."""
        if event.key() == Qt.Key.Key_Escape:
            self.take_focus()
        else:
            super().keyPressEvent(event)

    def conditions(self) -> set[str]:
        session, view, focused = self.session, self.view, self.focusWidget()
        is_aside = focused in (self.documents, self.words.table, self.words.search, *self.lines.controls)
        deciding = view in (self.page, self.lines) and not is_aside
        adjudicating = view is self.adjudicate and not is_aside
        holds = {
            "project": True,
            "documents": bool(session.documents),
            "own": not session.handout,
            "shelving": bool(session.documents) and not session.handout,
            "whole": not session.task,
            "task": bool(session.task) and not session.handout,
            "guided": bool(self.guidelines.toPlainText()),
            "systems": bool(session.documents) and not session.is_blind_task,
            "following": not session.is_blind_task,
            "reviewing": bool(session.documents) and session.may_review,
            "suggesting": bool(session.documents) and session.showing and not session.task,
            "choosing": deciding or adjudicating,
            "adjudicating": adjudicating,
            "deciding": deciding,
            "reading": deciding and view is self.page,
            "accepting": deciding and view is self.page and session.showing and not session.task,
            "lines": deciding and view is self.lines,
            "senses": (deciding and view is self.page) or focused is self.panel.filter,
            "checking": self.bulk.check is not None,
            "profile": view is self.profile,
            "undo": session.can_undo,
            "redo": session.can_redo,
        }
        return {name for name, value in holds.items() if value}

    # Going to a view

    def go_to(self, view: QWidget) -> None:
        """It opens on the current word. The concordance keeps what it lists, if it lists anything."""
        self.tabs.setCurrentIndex(list(self._views.values()).index(view))
        self.take_focus()

    def _switch(self) -> None:
        view, word, sense = (
            list(self._views.values())[self.tabs.currentIndex()],
            self.word,
            self.panel.highlighted,
        )
        if view in self._reviews and not self.session.may_review:
            view = self._gate
        self._stack.setCurrentWidget(view if self.session.documents or view is not self.page else self._empty)
        self.panel.setVisible(self.view in self._cursors)
        self.orders.setVisible(view is self.page and not self.session.is_blind_task)
        self._show_guidelines()
        if self.view in self._cursors:
            self.panel.follow(self._cursors[view])
        if view is self.profile:
            self.profile.show_word(word)
        elif view is self.browser and word:
            self.browser.look_up(
                word.written, self.session.project.inventory.find(sense.sense.key if sense else "")
            )
        elif view is self.lines and word and not self.concordance.listing:
            self.concordance.show_word(word)
        self.take_focus()
        self.view_changed.emit()

    def _guard(self) -> None:
        if self.view in (self._gate, *self._reviews):
            self._switch()

    def _begin_review(self) -> None:
        self.session.begin_review()
        self._switch()

    def _show_behind(self, title: str, targets: Ints) -> None:
        """The lines of a row of the report. Their order alone tells where people disagree."""
        self.session.exposure.record_targets("labels", targets.tolist())
        self.show_targets(title, targets)

    def toggle_guidelines(self) -> None:
        self._wants_guidelines = not self._wants_guidelines
        self._show_guidelines()

    def _show_guidelines(self) -> None:
        has_any = bool(self.guidelines.toPlainText())
        self.guidelines.setVisible(has_any and self._wants_guidelines and self.view in self._cursors)

    def vote(self) -> None:
        self.desk.vote(self.adjudicate.reload)

    def take_focus(self) -> None:
        view = self.view
        view.take_focus() if isinstance(view, ConcordanceView | BrowserView) else view.setFocus()

    def next_pane(self) -> None:
        """The view, the documents, the words, and round again."""
        if self.documents.hasFocus():
            self.words.table.setFocus()
        elif self.focusWidget() in (self.words.table, self.words.search):
            self.take_focus()
        else:
            self.documents.setFocus()

    def show_word(self, word: Word | None) -> None:
        if word:
            focus = self.source.focus()
            self.concordance.show_word(
                word, at=focus.case.spot.target_id if focus and self.read_view.hasFocus() else 0
            )
        self.go_to(self.lines)

    def show_string(self, string: str, meant: Word) -> None:
        self.go_to(self.lines)
        self.concordance.show_string(string, meant)
        self.lines.table.setFocus()

    def show_targets(self, title: str, targets: Ints) -> None:
        self.concordance.show_targets(title, targets)
        self.go_to(self.lines)
        self.view_changed.emit()

    def read_at(self, spot: Spot) -> None:
        self.reading.reveal(spot)
        self.go_to(self.page)

    def _word_chosen(self, word: Word) -> None:
        if self.view is self.profile:
            self.profile.show_word(word)
        elif self.view is self.browser:
            self.browser.look_up(word.written)
        else:
            self.show_word(word)

    def _document_chosen(self) -> None:
        if len(self.documents.selectedIndexes()) == 1:
            self.go_to(self.page)

    def _show_page(self) -> None:
        if self.view is (self._empty if self.session.documents else self.page):
            self._switch()

    def _reveal(self, step: Step) -> None:
        """Go to what was undone or redone, if it was in one document."""
        census = self.session.census
        spots = [Spot(*change[:2]) for change in step.changes]
        spots += (census.spot(edit.row_id) for edit in step.edits if edit.subject == "target")
        if spots and (self.source is not self.reading or len({spot.document_id for spot in spots}) == 1):
            self.source.reveal(spots[0])

    def restyle(self) -> None:
        for table in (self.documents, self.words.table, self.lines.table, self.adjudicate.table):
            table.restyle()
        for view in (self.panel, self.report, self.agreement, self.adjudicate, self.profile):
            view.refresh()


def _headed(title: str, widget: QWidget) -> QWidget:
    heading = Label(title, bold=True)
    heading.setContentsMargins(10, 6, 10, 6)
    return _column(heading, widget)


def _splitter(orientation: Qt.Orientation, sizes: dict[QWidget, int]) -> QSplitter:
    splitter = QSplitter(orientation, childrenCollapsible=False)
    for at, (widget, size) in enumerate(sizes.items()):
        splitter.addWidget(widget)
        splitter.setStretchFactor(at, size // 100)
    splitter.setSizes(list(sizes.values()))
    return splitter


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
