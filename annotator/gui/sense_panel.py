"""The current target's senses, and the keys that choose among them."""

from collections import defaultdict
from typing import cast

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from annotator.corpus import CONTENT_POS, Word
from annotator.gui import deciding
from annotator.gui.alike_view import AlikeView
from annotator.gui.cursor import Cursor, Focus
from annotator.gui.sense_list import Candidate, SenseList, percent
from annotator.gui.widgets import ElidedLabel, Label, button, search_field
from annotator.project.decisions import FLAGS, NO_SENSE, Method
from annotator.systems.catalogue import SYSTEMS, title_of
from annotator.wording import counted

_MIXES = {info.name for info in SYSTEMS if info.parts}
_BASELINES = {info.name for info in SYSTEMS if not info.main}
_RANKS = {info.name: rank for rank, info in enumerate(SYSTEMS)}
_METHODS: dict[str, str] = {
    Method.BLIND: "decided blind",
    Method.BULK: "decided in bulk",
    Method.MAJORITY: "settled by vote",
}


class SensePanel(QWidget):
    """Senses are put in order when the cursor arrives, and stay so until it leaves."""

    filter_left = Signal()

    def __init__(self, cursors: list[Cursor]) -> None:
        super().__init__()
        self.source = cursors[0]
        self._session = session = self.source.session
        self._order: list[int] = []
        self._word: Word | None = None  # whose senses those are; it may be of another part of speech
        self._others: list[Word] = []  # the parts of speech still to be offered
        self._is_stale = False
        self.heading = Label(size=1.6, bold=True, wrap=True)
        self.about = Label(muted=True, wrap=True)
        self.note = Label(wrap=True)
        self.filter = search_field("Filter senses", "Press / and type to filter the senses")
        self.filter.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.filter.installEventFilter(self)
        self.filter.textEdited.connect(lambda: self._show(None))
        self.senses = SenseList(is_numbered=not session.is_shuffled)
        self.senses.clicked.connect(self._clicked)
        self._none = button("0  No sense fits", lambda: deciding.flag(self.source, NO_SENSE))
        self._none.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._none.installEventFilter(self)
        self.senses.viewport().installEventFilter(self)
        self._hint = ElidedLabel()
        self.alike = AlikeView(session)

        top, bottom = QVBoxLayout(), QHBoxLayout()
        for widget in (self.heading, self.about, self.note, self.filter):
            top.addWidget(widget)
        bottom.addWidget(self._none)
        bottom.addWidget(self._hint, 1)
        for part in (top, bottom):
            part.setContentsMargins(10, 6, 10, 6)
            part.setSpacing(4 if part is top else 10)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addWidget(self.senses, 1)
        layout.addLayout(bottom)
        layout.addWidget(self.alike)
        for cursor in cursors:
            cursor.moved.connect(lambda cursor=cursor: self._arrive() if cursor is self.source else None)
            cursor.marks_changed.connect(
                lambda cursor=cursor: self._refresh_soon() if cursor is self.source else None
            )

    def follow(self, cursor: Cursor) -> None:
        if cursor is not self.source:
            self.source = cursor
            self._arrive()

    @property
    def highlighted(self) -> Candidate | None:
        row = self.senses.highlighted
        return None if row is None else self.senses.candidates[row]

    # Keys

    def accept(self) -> None:
        focus, candidate = self.source.focus(), self.highlighted
        mine = self.source.mine(focus.case) if focus and self.source.is_single() else None
        if mine and (candidate.chosen if candidate else not self.filter.text()):
            deciding.confirm(self.source)  # as it stands, which may be several senses or none
        elif candidate:
            deciding.choose(self.source, candidate.sense.key)
        elif self.senses.candidates:
            self._session.said.emit(
                "No sense is highlighted. Press its digit, or go to it with the arrow keys."
            )

    def choose(self, row: int) -> None:
        if row < len(self.senses.candidates):
            deciding.choose(self.source, self.senses.candidates[row].sense.key)

    def toggle(self) -> None:
        if candidate := self.highlighted:
            deciding.toggle(self.source, candidate.sense.key)
        elif self.senses.candidates:
            self._session.said.emit("No sense is highlighted. Go to one with the arrow keys.")

    def move_highlight(self, step: int) -> None:
        row = self.senses.highlighted
        if self.senses.candidates:
            self.senses.highlight(
                0 if row is None else min(max(row + step, 0), len(self.senses.candidates) - 1)
            )

    def next_part_of_speech(self) -> None:
        """Offer the senses of the next that the word has, and at last its own again."""
        focus, span, inventory = self.source.focus(), self.source.span(), self._session.project.inventory
        if not (focus and span):
            return
        word = focus.case.word
        if self._word == word:
            form = "_".join(
                self._session.texts.of([span.document_id])[span.document_id][span[1] : span[2]]
                .lower()
                .split()
            )
            readings = (
                Word(lemma, pos)
                for pos in CONTENT_POS
                for lemma in [*inventory.lexicon.lemmas(form, pos), word.lemma]
            )
            self._others = [
                other for other in dict.fromkeys(readings) if other != word and inventory.candidates(*other)
            ]
            if not self._others:
                self._session.said.emit(f"“{word.written}” has no other part of speech. E changes its lemma.")
        self._list(focus, self._others.pop(0) if self._others else word)
        self._show(None)

    def show_alike(self, shown: bool) -> None:
        self.alike.setVisible(shown)
        self.refresh()

    def _clicked(self, index: QModelIndex) -> None:
        self.choose(index.row())

    # What it shows

    def _arrive(self) -> None:
        focus = self.source.focus()
        self._list(focus, focus and focus.case.word)
        self.filter.clear()
        if self.filter.hasFocus():
            self.filter_left.emit()
        self._show(None)

    def _list(self, focus: Focus | None, word: Word | None) -> None:
        self._is_stale, self._word = False, word
        self._order = (
            self.source.in_order(focus, self._session.project.inventory.candidates(*word))
            if focus and word
            else []
        )

    def _refresh_soon(self) -> None:
        """Most often the cursor moves on first, which saves the work."""
        self._is_stale = True
        QTimer.singleShot(0, self, lambda: self.refresh() if self._is_stale else None)

    def refresh(self) -> None:
        """Show what is new, with the order, the highlight and the scrolling as they are."""
        self._is_stale = False
        if self._word:  # own senses may have come or gone
            senses = self._session.project.inventory.candidates(*self._word)
            self._order = [sense for sense in dict.fromkeys([*self._order, *senses]) if sense in senses]
        candidate, scrolled = self.highlighted, self.senses.verticalScrollBar().value()
        self._show(candidate.sense.key if candidate else None)
        if candidate or self.senses.highlighted is None:
            self.senses.doItemsLayout()
            self.senses.verticalScrollBar().setValue(scrolled)

    def _backers(self, focus: Focus) -> dict[str, list[str]]:
        """Who says what, by key, or by flag. Of the baselines, only the one that is followed has a say.

        A mix that is followed has the bars, so only its parts are named.
        """
        session, backers = self._session, defaultdict(list)
        for label in sorted(focus.opinions, key=lambda label: _RANKS.get(label, len(_RANKS))):
            keys, confidence = focus.opinions[label]
            is_silent = label.partition(",")[0] in (_MIXES if label == session.system else _BASELINES)
            for key in () if is_silent or len(self._order) < 2 else keys:
                backers[key].append(title_of(label) + (f" {percent(confidence)}" if confidence else ""))
        for who, decision in self.source.others(focus.case).items():
            for key in decision.senses or [decision.flag or ""]:
                backers[key].append(session.name_of(who))
        return backers

    def _show(self, highlighted: str | None) -> None:
        session, focus, word = self._session, self.source.focus(), self._word
        inventory = session.project.inventory
        self.setEnabled(focus is not None)
        if not (focus and word):
            self.heading.clear()
            self.note.hide()
            self._hint.clear()
            self.about.setText(self.source.absence())
            self.senses.show_candidates([])
            self.alike.refresh(None, [])
            return
        decision = self.source.mine(focus.case)
        mine, backers, only = decision.senses if decision else (), self._backers(focus), len(self._order) == 1
        foreign = [s for key in mine if (s := inventory.find(key)) is not None and s not in self._order]
        candidates = [
            Candidate(
                sense,
                None if only else focus.probabilities.get(sense.key),
                "only sense" * only,
                backers.get(sense.key, []),
                sense.key in mine,
            )
            for sense in map(inventory.sense, self._order + foreign * (word == focus.case.word))
        ]
        words = self.filter.text().casefold().split()
        candidates = [c for c in candidates if all(each in c.description.casefold() for each in words)]
        self.senses.show_candidates(candidates)

        keys = [candidate.sense.key for candidate in candidates]
        self.alike.refresh(focus.case, keys)
        suggested = focus.case.said.keys if focus.case.said and session.showing else ()
        wanted = [
            highlighted,
            *(mine if decision else suggested),
            *(keys if words or (only and not decision) else ()),
        ]
        if key := next((key for key in wanted if key in keys), None):
            self.senses.highlight(keys.index(key))
        hint = (
            "Enter accepts"
            if key
            else "A digit chooses"
            if keys
            else "Escape clears the filter" * bool(words)
        )
        self._hint.setText(" · ".join(filter(None, [hint, "Tab skips"])))
        self._describe(focus, word, len(candidates) if words else None, backers)

    def _describe(
        self, focus: Focus, word: Word, filtered: int | None, backers: dict[str, list[str]]
    ) -> None:
        session, mine = self._session, self.source.mine(focus.case)
        total = (
            counted(len(self._order), "sense") if self._order else f"not in {session.project.lexicon.name}"
        )
        about = [word.kind, total if filtered is None else f"{filtered} of {total}"]
        if word != focus.case.word:
            about.append(
                f"choosing one changes it from the {focus.case.word.kind} “{focus.case.word.written}”"
            )
        elif mine:
            about.append(mine.flag or _METHODS.get(mine.method, mine.method))
        else:
            about.append(focus.remark)
        about += (f"{', '.join(backers[flag])}: {flag}" for flag in FLAGS if flag in backers)
        self.heading.setText(word.written)
        self.about.setText(" · ".join(filter(None, about)))
        named = [(session.name_of(who), each) for who, each in self.source.others(focus.case).items()]
        notes = [
            f"{name}: {each.note[:300]}" for name, each in [("Note", mine), *named] if each and each.note
        ]
        self.note.setText("\n".join(notes))
        self.note.setVisible(bool(notes))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the filter, digits still choose and Ctrl+Z still undoes a decision. Escape leaves it.

        The second half of a double click is dropped, or it would decide the next target unread.
        """
        if watched is not self.filter:
            return event.type() == QEvent.Type.MouseButtonDblClick
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        key = cast(QKeyEvent, event)
        if event.type() == QEvent.Type.ShortcutOverride:
            return key.text().isdigit() or key.matches(QKeySequence.StandardKey.Undo)
        if key.key() == Qt.Key.Key_Escape:
            self.filter.clear()
            self.filter_left.emit()
            self._show(None)
        return key.key() == Qt.Key.Key_Escape
