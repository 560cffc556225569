"""The Concordance view: a word or string to look up, the filters, and the lines."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from annotator.gui.concordance import Concordance
from annotator.gui.line_table import LineTable
from annotator.gui.widgets import ElidedLabel, Label, search_field
from annotator.project.concordance import Sort, State, View
from annotator.wording import counted

_BY_SYSTEM = (Sort.CONFIDENCE, Sort.LIKENESS)
_EVERYWHERE = "All documents"
_HINT = "Look up a word above, choose one from the list of words, or press C on a word in the Read view."


class ConcordanceView(QWidget):
    def __init__(self, concordance: Concordance) -> None:
        super().__init__()
        self._concordance, self._session = concordance, concordance.session
        self.query = search_field("Word to look up", "A word, or any “string”; * stands for any letters")
        self.text = search_field("Text near the word", "Text near the word")
        self.sort, self.state, self.place = QComboBox(), QComboBox(), QComboBox()
        for box, name in [(self.sort, "Sort by"), (self.state, "State"), (self.place, "Documents")]:
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.setMinimumContentsLength(8)
            box.activated.connect(self._arrange)
        self.sort.addItems(list(Sort))
        self.state.addItems(list(State))
        self.grouped, self.related = QCheckBox("Group"), QCheckBox()
        self.grouped.setToolTip("By suggested sense (G)")
        self.grouped.setAccessibleName("Group by suggested sense")
        self.related.setToolTip("I includes them, or leaves them out")
        self.heading, self.source, self.table = (
            Label(bold=True, wrap=True),
            ElidedLabel(),
            LineTable(concordance),
        )
        self._places: list[set[int] | None] = [None]  # the documents of each entry of `place`
        self._typing = QTimer(self, singleShot=True, interval=200)
        self.place.installEventFilter(self)
        self.query.returnPressed.connect(self._look_up)
        self.text.textEdited.connect(lambda: self._typing.start())
        self._typing.timeout.connect(self._arrange)
        self.grouped.clicked.connect(self._arrange)
        self.related.clicked.connect(concordance.toggle_related)

        rows: list[list[tuple[QWidget, int]]] = [
            [(self.query, 3), (self.text, 2)],
            [(self.sort, 1), (self.state, 1), (self.place, 1), (self.grouped, 0)],
            [(self.heading, 1), (self.related, 0)],
        ]
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 6, 0, 4)
        layout.setSpacing(5)
        for widgets in rows:
            layout.addLayout(row := QHBoxLayout())
            row.setContentsMargins(8, 0, 8, 0)
            for widget, stretch in widgets:
                row.addWidget(widget, stretch)
        self.source.setContentsMargins(8, 0, 8, 0)
        layout.addWidget(self.table, 1)
        self.described = ElidedLabel()
        self.described.setContentsMargins(8, 0, 8, 0)
        layout.addWidget(self.described)
        layout.addWidget(self.source)
        concordance.arranged.connect(self._show_view)
        for changed in (
            concordance.moved,
            concordance.marks_changed,
            self.table.selectionModel().selectionChanged,
        ):
            changed.connect(self._show_counts)
        self._show_view()

    @property
    def controls(self) -> list[QWidget]:
        return [self.query, self.text, self.sort, self.state, self.place, self.grouped, self.related]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The documents to choose from, which may be thousands, are listed only when they are wanted."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.MouseButtonPress, QEvent.Type.KeyPress):
            self._offer_places()
        return False

    def take_focus(self) -> None:
        (self.table if self._concordance.listing else self.query).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """From any of the controls, Enter and Escape go to the lines."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape):
            super().keyPressEvent(event)
            return
        if self._typing.isActive():
            self._arrange()
        self.table.setFocus()

    def _look_up(self) -> None:
        if self.query.text().strip():
            self._concordance.look_up(self.query.text())

    def sort_by(self, sort: Sort) -> None:
        self.sort.setCurrentText(sort)
        self._arrange(again=True)

    def toggle_groups(self) -> None:
        self.grouped.toggle()
        self._arrange()

    def _arrange(self, *_: object, again: bool = False) -> None:
        """Likeness is to the line that is current when it is asked for."""
        self._typing.stop()
        concordance, sort = self._concordance, Sort(self.sort.currentText())
        view, grouped = concordance.view, self.grouped.isChecked()
        if not self._session.showing and (sort in _BY_SYSTEM or grouped):
            self._session.said.emit("While you label blind, no system can put the lines in order.")
            sort, grouped = Sort.READING if sort in _BY_SYSTEM else sort, False
        if sort == Sort.LIKENESS and (again or view.sort != sort):
            view = replace(view, like=concordance.target(concordance.row))
        documents, state = self._places[self.place.currentIndex()], State(self.state.currentText())
        concordance.arrange(
            View(sort, view.like, grouped, documents, state, self.text.text()),
            view.like * (sort == Sort.LIKENESS),
        )
        if any(
            box.hasFocus() and box.underMouse() for box in (self.sort, self.state, self.place, self.grouped)
        ):
            self.table.setFocus()

    def _show_view(self) -> None:
        view, listing = self._concordance.view, self._concordance.listing
        self.sort.setCurrentText(view.sort)
        self.state.setCurrentText(view.state)
        self.grouped.setChecked(view.grouped)
        if self.text.text() != view.text:
            self.text.setText(view.text)
        if view.documents is None:
            self._places = [None]
            self.place.clear()
            self.place.addItem(_EVERYWHERE)
        self.related.setVisible(bool(listing and listing.related))
        if listing:
            self.related.setChecked(listing.includes_related)
            self.related.setText(f"Include {listing.related:,} in multiwords or other parts of speech")
            if not self.query.hasFocus():
                is_string = not (listing.word or listing.is_picked)
                self.query.setText(listing.word.written if listing.word else listing.title * is_string)
        self._show_counts()

    def _offer_places(self) -> None:
        """The collections, and then the documents, that have any of the lines."""
        session, listing = self._session, self._concordance.listing
        if len(self._places) > 1:
            return
        ids = dict.fromkeys(listing.lines.places.documents.tolist() if listing else ())
        infos = [session.info(id) for id in sorted(ids.keys() & session.rows.keys())]
        collections: dict[str, set[int]] = {}
        for info in infos:
            collections.setdefault(info.collection, set()).add(info.id)
        self._places = [None, *collections.values(), *({info.id} for info in infos)]
        self.place.clear()
        self.place.addItems(
            [
                _EVERYWHERE,
                *(f"Collection: {name}" for name in collections),
                *(info.title for info in infos),
            ]
        )

    def _show_counts(self) -> None:
        concordance, session = self._concordance, self._session
        listing, span = concordance.listing, concordance.span()
        self.described.setText(self.table.descriptions.of(span.document_id) if span else "")
        self.described.setVisible(bool(self.described.text()))
        if not listing:
            self.heading.setText(_HINT)
            return
        shown, total = len(concordance.lines), counted(len(listing.lines), "line")
        parts = [listing.title, total if shown == len(listing.lines) else f"{shown:,} of {total}"]
        parts += [f"{session.census.mine[concordance.targets].sum():,} decided"] * bool(shown)
        parts += [f"{len(concordance.selected):,} selected"] * (len(concordance.selected) > 1)
        self.heading.setText(" · ".join(parts))
        info = session.info(span.document_id) if span and span.document_id in session.rows else None
        keys = "W widens · R reads · Shift selects"
        self.source.setText(f"{info.title}, in {info.collection}   ·   {keys}" if info else "")
