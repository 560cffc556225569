"""The Read view's cursor: the open document, the current target, and the order in which targets come up."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QTimer, Signal

from annotator.errors import FileError
from annotator.gui.cursor import Cursor, Focus, Span
from annotator.gui.paragraphs import Setting
from annotator.gui.session import LONG, Session
from annotator.gui.tasks import Task
from annotator.project import annotators
from annotator.project.advice import Advice
from annotator.project.annotators import Place
from annotator.project.decisions import Step
from annotator.project.documents import Spot
from annotator.project.judging import Case
from annotator.project.packing import Suggestions
from annotator.project.worksheet import Worksheet
from annotator.systems.catalogue import DEFAULT_SYSTEM, title_of
from annotator.systems.learning import Order

_STAND_IN = "wsd-tm"  # for the default system in a long document, which that takes a while to read


class Reading(Cursor):
    sheet_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.document_id: int | None = None  # open, or being opened
        self.sheet: Worksheet | None = None
        self.setting: Setting | None = None
        self.place: int | None = None
        self.several_senses_only = False  # pass over one-sense words when moving on
        self._revision = ""  # of the document, when it was opened
        self._offset = 0  # of the last current target in it
        self._order = Order.READING
        self._trail: list[Spot] = []  # the targets that the review queue has left behind
        self._loading: Task | None = None
        self._saver = QTimer(self, singleShot=True, interval=700)
        self._saver.timeout.connect(self.save_place)
        self.moved.connect(self._saver.start)
        session.documents_added.connect(self._follow_documents)
        session.edited.connect(self._follow_documents)
        session.reloaded.connect(self._reload)
        session.stepped.connect(self._take_step)
        session.following.connect(self._follow_system)
        session.suggestions_stored.connect(self._take_suggestions)
        session.advised.connect(lambda: self.sheet and self._show_more(self.sheet, {}))

    # The current target

    @property
    def speaker(self) -> str:
        """The run whose suggestions count in this document: the one followed, or for now its stand-in."""
        sheet, system = self.sheet, self.session.system
        if sheet and system == DEFAULT_SYSTEM and len(sheet.target_ids) > LONG:
            return next((label for label in (system, _STAND_IN) if label in sheet.suggestions), system)
        return system

    @property
    def shown_suggestions(self) -> Suggestions | Advice | None:
        return self.sheet.suggestions.get(self.speaker) if self.sheet and self.session.showing else None

    def cases(self) -> list[Case]:
        return [self.sheet.case(self.place, self.speaker)] if self.sheet and self.place is not None else []

    def focus(self) -> Focus | None:
        sheet, place, session = self.sheet, self.place, self.session
        if not sheet or place is None:
            return None
        [case], shown = self.cases(), self.shown_suggestions
        if not session.showing:
            return Focus(case, {}, {})
        said = (sheet.said(place, label) for label in sheet.suggestions)
        opinions = {each.system: (each.keys, each.confidence) for each in said if each}
        if isinstance(shown, Advice):
            opinions |= shown.opinions(case.spot.target_id)
        followed = title_of(session.system)
        if not shown:
            return Focus(case, {}, opinions, f"nothing from {followed} yet")
        probabilities = (
            shown.of(case.spot.target_id) if case.said and case.said.confidence is not None else {}
        )
        remark = f"from {title_of(self.speaker)} until {followed} is ready" * (self.speaker != session.system)
        return Focus(case, probabilities, opinions, remark)

    def span(self) -> Span | None:
        if not self.sheet or not self.sheet.document.tokens:
            return None
        document = self.sheet.document
        tokens = (0,) if self.place is None else document.targets[self.place].tokens
        return Span(self.sheet.id, document.tokens[tokens[0]].start, document.tokens[tokens[-1]].end)

    def absence(self) -> str:
        return "This document has no words to label. T adds a target." if self.sheet else ""

    def in_order(self, focus: Focus, senses: Sequence[int]) -> list[int]:
        """Likeliest first."""
        key = self.session.project.inventory.key
        return sorted(
            self.session.in_order(senses), key=lambda sense: -focus.probabilities.get(key(sense), 0)
        )

    # Documents

    def _follow_documents(self) -> None:
        session, id = self.session, self.document_id
        if id in session.rows and session.info(id).revision != self._revision:
            self.open_at(id, self._offset)
        elif id in session.rows:
            self.marks_changed.emit()
        elif not session.documents:
            self.document_id = None
            self._set_sheet(None, None, None)
        elif id is None and (last := session.stopped_at.document_id) in session.rows:
            self.open(last, lambda sheet: sheet.places.get(session.stopped_at.target_id or 0))
        else:
            self.open(next((d for d in session.documents if d.id > (id or 0)), session.documents[-1]).id)

    def _reload(self) -> None:
        if self.sheet:
            self.open_at(self.sheet.id, self._offset)

    def open(self, document_id: int, where: Callable[[Worksheet], int | None] | None = None) -> None:
        """Open a document at the target that `where` picks, or else at its first undecided one."""
        session = self.session
        session.courtesy.hush()
        is_long = session.info(document_id).target_count > LONG

        def load() -> tuple[Worksheet, Setting]:
            first = [session.system] if is_long else None
            sheet = Worksheet(session.project, session.who, document_id, session.exposure, first)
            sheet.stored = sheet.stored or sheet.read_suggestions([_STAND_IN])
            return sheet, Setting(sheet.document, sheet.offsets)

        def show(loaded: tuple[Worksheet, Setting]) -> None:
            sheet = loaded[0]
            sheet.advice = session.advice
            if session.showing:
                sheet.expose()
            place = where(sheet) if where else None
            if place is None and sheet.target_ids:
                places, targets = range(len(sheet.target_ids)), sheet.document.targets
                held = (at for at in places if session.holds(sheet.target_ids[at], targets[at].word))
                waiting = self._first_waiting(sheet, places)
                place = next(held, 0) if waiting is None else waiting
            self._set_sheet(*loaded, place)
            if is_long:
                QTimer.singleShot(50, self, lambda: self._take_suggestions([document_id]))

        if self._loading:
            self._loading.cancel()
        self.document_id, self._revision = document_id, session.info(document_id).revision
        self._loading = session.read(document_id, load, show)
        if self._loading:
            self._set_sheet(None, None, None)

    def open_at(self, document_id: int, offset: int) -> None:
        self.open(document_id, lambda sheet: _nearest(sheet, offset))

    def step_document(self, step: int) -> None:
        documents = self.session.documents
        if self.document_id and 0 <= (row := self.session.rows[self.document_id] + step) < len(documents):
            self.open(documents[row].id)

    def _set_sheet(self, sheet: Worksheet | None, setting: Setting | None, place: int | None) -> None:
        self.sheet, self.setting, self.place = sheet, setting, place
        self.sheet_changed.emit()
        self.go_to(place)

    def _take_step(self, step: Step) -> None:
        if self.sheet:
            self.sheet.apply(step.changes)
            if self.session.showing:
                self.sheet.expose()
            self.marks_changed.emit()
        elif self.document_id in {change.document_id for change in step.changes}:  # it is being read
            self.open_at(self.document_id, self._offset)

    # Suggestions

    def _follow_system(self) -> None:
        if self.session.showing and self.sheet:
            self.sheet.expose()
        self.moved.emit()
        self.save_place()

    def _take_suggestions(self, document_ids: list[int]) -> None:
        if self.document_id not in document_ids:
            return
        if sheet := self.sheet:
            self.session.read(sheet.id, sheet.read_suggestions, partial(self._show_more, sheet))
        else:  # still being read, perhaps from before these were stored
            QTimer.singleShot(50, self, lambda: self._take_suggestions(document_ids))

    def _show_more(self, sheet: Worksheet, stored: dict[str, Suggestions]) -> None:
        """Nothing new shows unless it could be recorded that it was seen."""
        earlier = sheet.stored, sheet.advice
        sheet.stored, sheet.advice = sheet.stored | stored, self.session.advice
        try:
            if self.session.showing and sheet is self.sheet:
                sheet.expose()
        except FileError:
            sheet.stored, sheet.advice = earlier
            raise
        self.marks_changed.emit()

    # Moving

    def go_to(self, place: int | None) -> None:
        self.place = place
        if place is not None and (span := self.span()):
            self._offset = span.start
        self.moved.emit()

    def reveal(self, spot: Spot) -> None:
        """Or the place where it was, if it has been removed."""
        session = self.session

        def find(sheet: Worksheet) -> int | None:
            place = sheet.places.get(spot.target_id)
            return _nearest(sheet, session.listed().spans[spot.target_id, 0]) if place is None else place

        if self.sheet and self.sheet.id == spot.document_id:
            self.go_to(find(self.sheet))
        elif spot.document_id in session.rows:
            self.open(spot.document_id, find)

    def step(self, step: int) -> None:
        """To the neighbouring target, decided or not, among those to work on."""
        if self.sheet and self.place is not None:
            ahead = range(self.place + step, len(self.sheet.target_ids) if step > 0 else -1, step)
            if (place := next(filter(self.holds, ahead), None)) is not None:
                self.go_to(place)

    def holds(self, place: int) -> bool:
        assert self.sheet
        return self.session.holds(self.sheet.target_ids[place], self.sheet.document.targets[place].word)

    @property
    def order(self) -> Order:
        """Any other order would tell someone who labels blind what the systems think."""
        return self._order if self.session.showing else Order.READING

    def review(self, order: Order) -> None:
        """From now on targets come up in this order."""
        self._order, self._trail = order, []
        if spot := self._head_of_queue():
            self.reveal(spot)

    def _head_of_queue(self) -> Spot | None:
        session = self.session
        if self.order == Order.READING or not session.advice:
            return None
        among = np.flatnonzero(session.listed().waiting()) if session.is_confined else None
        return session.advice.next_in(self.order, session.who.id, (s.target_id for s in self._trail), among)

    def skip(self, step: int = 1) -> None:
        """Through the other documents, and round again. What a queue leaves out comes in reading order."""
        sheet = self.sheet
        if not sheet:
            return
        if self.order != Order.READING and step < 0:
            if self._trail:
                self.reveal(self._trail.pop())
            return
        self._trail += (case.spot for case in self.cases() if self.order != Order.READING)
        if spot := self._head_of_queue():
            self.reveal(spot)
            return
        everywhere = range(len(sheet.target_ids))[::step]
        ahead = everywhere[everywhere.index(self.place) + 1 :] if self.place is not None else everywhere
        place = self._first_waiting(sheet, ahead)
        if place is None and (other := self._next_unfinished(sheet.id, step)):
            self.open(other, lambda new: self._first_waiting(new, range(len(new.target_ids))[::step]))
            return
        if place is None:
            place = self._first_waiting(sheet, everywhere)
        if place is not None:
            self.go_to(place)
        else:
            self.marks_changed.emit()
            note = "Nothing is left to decide. Export the gold keys from the File menu, or see the Report."
            if self.session.task:
                back = "Send this file back." if self.session.handout else "The Task menu has the next steps."
                note = f"You have finished the task. {back}"
            self.session.said.emit(note)

    def _first_waiting(self, sheet: Worksheet, places: Iterable[int]) -> int | None:
        if self.session.is_confined:
            waiting = self.session.listed().waiting(self.several_senses_only)
            return next((place for place in places if waiting[sheet.target_ids[place]]), None)
        undecided = (place for place in places if sheet.target_ids[place] not in sheet.decided)
        return next(
            (p for p in undecided if not self.several_senses_only or len(sheet.candidates(p)) > 1), None
        )

    def _next_unfinished(self, document_id: int, step: int) -> int | None:
        session = self.session
        row, total = session.rows[document_id], len(session.documents)
        others = (session.documents[(row + step * distance) % total] for distance in range(1, total))
        if session.is_confined or self.several_senses_only:
            census = session.listed()
            waiting = np.bincount(
                census.documents[census.waiting(self.several_senses_only)], minlength=max(session.rows) + 1
            )
            return next((info.id for info in others if waiting[info.id]), None)
        return next((info.id for info in others if session.decided.get(info.id, 0) < info.target_count), None)

    def save_place(self) -> None:
        self._saver.stop()
        session = self.session
        stopped_at = session.stopped_at
        if self.sheet:
            target_id = None if self.place is None else self.sheet.target_ids[self.place]
            stopped_at = Place(self.sheet.id, target_id, stopped_at.system)
        with suppress(FileError):  # no work is at stake, and the next decision will say what is wrong
            annotators.save_place(session.project, session.who, stopped_at)

    def close(self) -> None:
        self.save_place()
        self.document_id = None


def _nearest(sheet: Worksheet, offset: int) -> int | None:
    """The last target that starts no later than this character, or else the first."""
    tokens, targets = sheet.document.tokens, sheet.document.targets
    after = bisect_right(targets, offset, key=lambda target: tokens[target.tokens[0]].start)
    return max(after - 1, 0) if targets else None
