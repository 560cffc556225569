"""The current target's senses, and the keys that choose among them."""

from collections import defaultdict
from typing import cast

from PySide6.QtCore import QEvent, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from annotator.gui.alike_view import AlikeView
from annotator.gui.sense_list import Candidate, SenseList, percent
from annotator.gui.session import Session
from annotator.gui.widgets import ElidedLabel, Label, button
from annotator.project.worksheet import Worksheet
from annotator.systems.catalogue import SYSTEMS
from annotator.wording import counted

_POS = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}
_TITLES = {info.name: info.title for info in SYSTEMS}
_MIXES = {info.name for info in SYSTEMS if info.parts}
_BASELINES = {info.name for info in SYSTEMS if not info.main}


def system_title(label: str) -> str:
    return _TITLES.get(label, label)


class SensePanel(QWidget):
    """Senses are put in order, likeliest first, when the cursor arrives, and stay so until it leaves."""

    filter_left = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._order: list[int] = []
        self.heading = Label(size=1.6, bold=True, wrap=True)
        self.about = Label(muted=True, wrap=True)
        self.filter = QLineEdit(
            placeholderText="Press / and type to filter the senses", clearButtonEnabled=True
        )
        self.filter.setAccessibleName("Filter senses")
        self.filter.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.filter.installEventFilter(self)
        self.filter.textEdited.connect(self._filtered)
        self.senses = SenseList()
        self.senses.clicked.connect(self._clicked)
        self._none = button("0  No sense fits", lambda: session.decide(None))
        self._none.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._none.installEventFilter(self)
        self.senses.viewport().installEventFilter(self)
        self._hint = ElidedLabel()
        self.alike = AlikeView(session)

        top, bottom = QVBoxLayout(), QHBoxLayout()
        for widget in (self.heading, self.about, self.filter):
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
        session.moved.connect(self._arrive)
        session.marks_changed.connect(self.refresh)

    def accept(self) -> None:
        session, row = self._session, self.senses.highlighted
        decision = (
            session.sheet.decision(session.place) if session.sheet and session.place is not None else None
        )
        if decision and (self.senses.candidates[row].chosen if row is not None else not self.filter.text()):
            session.skip()  # as it stands, which may be several senses or none
        elif row is not None:
            self.choose(row)
        elif self.senses.candidates:
            session.said.emit("No sense is highlighted. Press its digit, or go to it with the arrow keys.")

    def choose(self, row: int) -> None:
        if row < len(self.senses.candidates):
            self._session.decide(self.senses.candidates[row].sense.key)

    def move_highlight(self, step: int) -> None:
        row = self.senses.highlighted
        if self.senses.candidates:
            self.senses.highlight(
                0 if row is None else min(max(row + step, 0), len(self.senses.candidates) - 1)
            )

    def show_alike(self, shown: bool) -> None:
        self.alike.setVisible(shown)
        self.refresh()

    def _clicked(self, index: QModelIndex) -> None:
        self.choose(index.row())

    def _arrive(self) -> None:
        sheet, place = self._session.sheet, self._session.place
        self._order = []
        if sheet and place is not None:
            keys, probabilities = sheet.project.lexicon.keys, self._probabilities(sheet, place)
            self._order = sorted(
                sheet.candidates(place), key=lambda sense: -probabilities.get(keys[sense], 0)
            )
        self.filter.clear()
        if self.filter.hasFocus():
            self.filter_left.emit()
        self._show(None)

    def refresh(self) -> None:
        """Show what is new, with the order, the highlight and the scrolling as they are."""
        row, scrolled = self.senses.highlighted, self.senses.verticalScrollBar().value()
        self._show(None if row is None else self.senses.candidates[row].sense.key)
        if row is not None or self.senses.highlighted is None:
            self.senses.doItemsLayout()
            self.senses.verticalScrollBar().setValue(scrolled)

    def _filtered(self) -> None:
        self._show(None)

    def _probabilities(self, sheet: Worksheet, place: int) -> dict[str, float]:
        shown, id = self._session.shown_suggestions, sheet.target_ids[place]
        return shown.of(id) if shown and shown.confidence(id) is not None else {}

    def _backers(self, sheet: Worksheet, place: int) -> dict[str, list[str]]:
        """Who says what, by key, or by flag. Of the baselines, only the one that is followed has a say.

        A mix that is followed has the bars, so only its parts are named.
        """
        session, id = self._session, sheet.target_ids[place]
        backers = defaultdict(list)
        if session.showing:
            for label, suggestions in sheet.suggestions.items() if len(self._order) > 1 else ():
                name = label.partition(",")[0]
                if name in (_MIXES if label == session.system else _BASELINES):
                    continue
                confidence = suggestions.confidence(id)
                for key in suggestions.answer(id):
                    backers[key].append(
                        system_title(label) + (f" {percent(confidence)}" if confidence else "")
                    )
            for annotator_id, decision in sheet.decisions(place).items():
                for key in (
                    (decision.senses or [decision.flag or ""]) if annotator_id != session.who.id else ()
                ):
                    backers[key].append(session.names.get(annotator_id, "another annotator"))
        return backers

    def _show(self, highlighted: str | None) -> None:
        session = self._session
        sheet, place, lexicon = session.sheet, session.place, session.project.lexicon
        self.setEnabled(place is not None)
        if not sheet or place is None:
            self.heading.clear()
            self.about.setText("This document has no words to label." if sheet else "")
            self.senses.show_candidates([])
            self.alike.refresh([])
            return
        target, decision = sheet.document.targets[place], sheet.decision(place)
        mine = decision.senses if decision else ()
        probabilities, backers = self._probabilities(sheet, place), self._backers(sheet, place)
        only = len(self._order) == 1
        foreign = [
            sense for key in mine if (sense := lexicon.find(key)) is not None and sense not in self._order
        ]
        candidates = [
            Candidate(
                sense,
                None if only else probabilities.get(sense.key),
                "only sense" * only,
                backers.get(sense.key, []),
                sense.key in mine,
            )
            for sense in map(lexicon.sense, self._order + foreign)
        ]
        words = self.filter.text().casefold().split()
        candidates = [c for c in candidates if all(word in c.description.casefold() for word in words)]
        self.senses.show_candidates(candidates)

        shown = session.shown_suggestions
        suggested = shown.answer(sheet.target_ids[place]) if shown else ()
        keys = [candidate.sense.key for candidate in candidates]
        self.alike.refresh(keys)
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

        about = [_POS.get(target.pos, target.pos)]
        total = counted(len(self._order), "sense") if self._order else f"not in {lexicon.name}"
        about.append(f"{len(candidates)} of {total}" if words else total)
        if decision:
            about.append(
                decision.flag or ("decided blind" if decision.method == "blind" else decision.method)
            )
        elif session.showing and session.speaker != session.system:
            about.append(
                f"from {system_title(session.speaker)} until {system_title(session.system)} is ready"
            )
        elif session.showing and not shown:
            about.append(f"nothing from {system_title(session.system)} yet")
        about += (f"{', '.join(names)}: {flag}" for flag, names in backers.items() if " " in flag)
        self.heading.setText(target.lemma.replace("_", " "))
        self.about.setText(" · ".join(about))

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
