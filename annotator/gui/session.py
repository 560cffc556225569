"""One annotator at work in one project: the open document, the cursor, and what the keys do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from annotator.errors import FileError
from annotator.gui.paragraphs import Setting
from annotator.gui.tasks import Task, Tasks
from annotator.project import annotators, decisions
from annotator.project.advice import Advice, Spot
from annotator.project.annotators import Annotator, Place
from annotator.project.decisions import WITHDRAWAL, Change, Decision
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.file import Project
from annotator.project.packing import Suggestions
from annotator.project.worksheet import Worksheet, has_open_choice
from annotator.systems.catalogue import DEFAULT_SYSTEM
from annotator.systems.learning import Order
from annotator.wording import counted

T = TypeVar("T")

_QUICK = 3000  # targets: a shorter document is read at once, so that no key press falls between two
_STAND_IN = "wsd-tm"  # for the default system in a longer one, which that takes a while to read


class Session(QObject):
    documents_changed = Signal()
    counts_changed = Signal()
    sheet_changed = Signal()
    moved = Signal()  # the sense list may be put in a new order
    marks_changed = Signal()  # it may not
    advice_outdated = Signal()  # by more decisions than can be learned at once
    said = Signal(str)

    def __init__(self, parent: QObject, project: Project, who: Annotator, tasks: Tasks) -> None:
        super().__init__(parent)
        self.project, self.who, self.tasks = project, who, tasks
        self.documents: list[DocumentInfo] = []
        self.target_total = 0
        self.rows: dict[int, int] = {}  # of the documents, by id
        self.decided: dict[int, int] = {}  # by document
        self.names: dict[int, str] = {}  # of the annotators, by id
        self.can_undo = self.can_redo = False
        self.document_id: int | None = None  # open, or being opened
        self.sheet: Worksheet | None = None
        self.setting: Setting | None = None
        self.place: int | None = None
        self.several_senses_only = False  # pass over one-sense words when moving on
        self._stopped_at = annotators.last_place(project, who)
        self.system = self._stopped_at.system or DEFAULT_SYSTEM  # a run's label
        self.showing = self._stopped_at.system != ""
        self.advice: Advice | None = None
        self.is_advice_outdated = False
        self._order = Order.READING
        self._trail: list[Spot] = []  # the targets that the review queue has left behind
        self._closed = False
        self._loading: Task | None = None
        self._saver = QTimer(self, singleShot=True, interval=700)
        self._saver.timeout.connect(self.save_place)
        self.moved.connect(self._saver.start)

    @property
    def speaker(self) -> str:
        """The run whose suggestions count in this document: the one followed, or for now its stand-in."""
        sheet = self.sheet
        if sheet and self.system == DEFAULT_SYSTEM and len(sheet.target_ids) > _QUICK:
            return next(
                (label for label in (self.system, _STAND_IN) if label in sheet.suggestions), self.system
            )
        return self.system

    @property
    def shown_suggestions(self) -> Suggestions | Advice | None:
        return self.sheet.suggestions.get(self.speaker) if self.sheet and self.showing else None

    @property
    def order(self) -> Order:
        """Any other order would tell someone who labels blind what the systems think."""
        return self._order if self.showing else Order.READING

    # Documents

    def refresh(self) -> None:
        """Read the project again, after an import or on opening it."""
        self.names = {who.id: who.name for who in annotators.list_annotators(self.project)}
        self._count()
        self._learn()
        self.add_documents()
        if self.sheet:
            place = self.place
            self.open(self.sheet.id, lambda sheet: place)

    def add_documents(self) -> None:
        if self._closed:  # the last word of an import that was cut short
            return
        new = list_documents(self.project, after=self.documents[-1].id if self.documents else 0)
        self.rows |= {info.id: row for row, info in enumerate(new, len(self.documents))}
        self.documents += new
        self.target_total += sum(info.target_count for info in new)
        self.documents_changed.emit()
        if self.document_id is None and new:
            document_id, target_id, _ = self._stopped_at
            if document_id is None:
                self.open(new[0].id)
            else:
                self.open(document_id, lambda sheet: sheet.places.get(target_id or 0))

    def open(self, document_id: int, where: Callable[[Worksheet], int | None] | None = None) -> None:
        """Open a document at the target that `where` picks, or else at its first undecided one."""

        def load() -> tuple[Worksheet, Setting]:
            sheet = Worksheet(self.project, self.who, document_id)
            return sheet, Setting(sheet.document)

        def show(loaded: tuple[Worksheet, Setting]) -> None:
            sheet = loaded[0]
            sheet.advice = self.advice
            if self.showing:
                sheet.expose()
            place = where(sheet) if where else None
            if place is None and sheet.target_ids:
                place = sheet.first_undecided(range(len(sheet.target_ids)), self.several_senses_only) or 0
            self._set_sheet(*loaded, place)

        if self._loading:
            self._loading.cancel()
        self.document_id = document_id
        self._loading = self._read(load, show)
        if self._loading:
            self._set_sheet(None, None, None)

    def step_document(self, step: int) -> None:
        if self.document_id is not None and 0 <= (row := self.rows[self.document_id] + step) < len(
            self.documents
        ):
            self.open(self.documents[row].id)

    def _set_sheet(self, sheet: Worksheet | None, setting: Setting | None, place: int | None) -> None:
        self.sheet, self.setting, self.place = sheet, setting, place
        self.sheet_changed.emit()
        self.moved.emit()

    def _read(self, work: Callable[[], T], done: Callable[[T], None]) -> Task | None:
        """Read from the current document: in the background if it is long."""
        assert self.document_id is not None
        if self.documents[self.rows[self.document_id]].target_count > _QUICK:
            return self.tasks.start("", lambda progress: work(), done)
        done(work())
        return None

    # Suggestions

    def follow(self, system: str | None) -> None:
        """Show this run's suggestions, or none."""
        if system and self.sheet:
            self.sheet.expose()
        self.system, self.showing = system or self.system, system is not None
        self._stopped_at = self._stopped_at._replace(system=system or "")
        self.moved.emit()
        self.save_place()

    def take_suggestions(self, document_ids: list[int]) -> None:
        if self.document_id not in document_ids:
            return
        sheet = self.sheet
        if sheet is None:  # still being read, perhaps from before these were stored
            QTimer.singleShot(50, self, lambda: self.take_suggestions(document_ids))
            return

        self._read(sheet.read_suggestions, partial(self._show_more, sheet))

    def _show_more(self, sheet: Worksheet, stored: dict[str, Suggestions]) -> None:
        """Nothing new shows unless it could be recorded that it was seen."""
        earlier = sheet.stored, sheet.advice
        sheet.stored, sheet.advice = sheet.stored | stored, self.advice
        try:
            if self.showing and sheet is self.sheet:
                sheet.expose()
        except FileError:
            sheet.stored, sheet.advice = earlier
            raise
        self.marks_changed.emit()

    def take_advice(self, advice: Advice) -> None:
        if self._closed:
            return
        self.advice = advice
        self._learn()
        if self.sheet:
            self._show_more(self.sheet, {})

    def _learn(self) -> None:
        if self.advice and not self.advice.catch_up():
            self.is_advice_outdated = True
            self.advice_outdated.emit()

    # The cursor

    def go_to(self, place: int) -> None:
        self.place = place
        self.moved.emit()

    def step(self, step: int) -> None:
        if self.sheet and self.place is not None and 0 <= self.place + step < len(self.sheet.target_ids):
            self.go_to(self.place + step)

    def jump(self, spot: Spot) -> None:
        if self.sheet and self.sheet.id == spot.document_id:
            self.go_to(self.sheet.places[spot.target_id])
        else:
            self.open(spot.document_id, lambda sheet: sheet.places[spot.target_id])

    def review(self, order: Order) -> None:
        """From now on targets come up in this order."""
        self._order, self._trail = order, []
        if order != Order.READING and (spot := self.advice and self.advice.next_in(order, self.who.id, ())):
            self.jump(spot)

    def _step_in_queue(self, step: int) -> bool:
        """False if the queue has nowhere to go. What it leaves out is then taken in reading order."""
        if self.order == Order.READING or not (self.advice and self.sheet and self.place is not None):
            return False
        if step < 0:
            spot = self._trail.pop() if self._trail else None
        else:
            self._trail.append(Spot(self.sheet.id, self.sheet.target_ids[self.place]))
            spot = self.advice.next_in(self.order, self.who.id, (left.target_id for left in self._trail))
        if spot:
            self.jump(spot)
        return bool(spot) or step < 0

    def skip(self, step: int = 1) -> None:
        """Go to the next undecided target, or the previous: through the other documents, and round again."""
        sheet, several = self.sheet, self.several_senses_only
        if not sheet or self._step_in_queue(step):
            return
        everywhere = range(len(sheet.target_ids))[::step]
        ahead = everywhere[everywhere.index(self.place) + 1 :] if self.place is not None else everywhere
        place = sheet.first_undecided(ahead, several)
        if place is None and (other := self._next_unfinished(step)):
            self.open(other, lambda new: new.first_undecided(range(len(new.target_ids))[::step], several))
            return
        if place is None:
            place = sheet.first_undecided(everywhere, several)
        if place is not None:
            self.go_to(place)
        else:
            self.marks_changed.emit()
            self.said.emit(
                "Nothing is left to decide. Export the gold keys from the File menu, or see the Report."
            )

    def _next_unfinished(self, step: int) -> int | None:
        assert self.sheet
        row, total = self.rows[self.sheet.id], len(self.documents)
        for info in (self.documents[(row + step * distance) % total] for distance in range(1, total)):
            if self.decided.get(info.id, 0) < info.target_count and (
                not self.several_senses_only or has_open_choice(self.project, self.who, info.id)
            ):
                return info.id
        return None

    def save_place(self) -> None:
        self._saver.stop()
        stopped_at = self._stopped_at
        if self.sheet:
            target_id = None if self.place is None else self.sheet.target_ids[self.place]
            stopped_at = Place(self.sheet.id, target_id, stopped_at.system)
        with suppress(FileError):  # no work is at stake, and the next decision will say what is wrong
            annotators.save_place(self.project, self.who, stopped_at)

    # Decisions

    def decide(self, key: str | None) -> None:
        """Choose a sense, or with None say that none fits. The cursor moves on once that is on disk."""
        if self.sheet and self.place is not None:
            self._record(self.sheet.choose(self.place, key, self.speaker, self.showing))
            self.skip()

    def withdraw(self) -> None:
        self._record(WITHDRAWAL)
        self.moved.emit()

    def _record(self, decision: Decision) -> None:
        sheet, place = self.sheet, self.place
        if not sheet or place is None:
            return
        earlier = sheet.decision(place) or WITHDRAWAL
        if earlier.label == decision.label:
            return
        change = Change(sheet.id, sheet.target_ids[place], self.who.id, decision)
        decisions.record(self.project, self.who, [change])
        sheet.apply([change])
        self._learn()
        self.decided[sheet.id] = (
            self.decided.get(sheet.id, 0) + (decision != WITHDRAWAL) - (earlier != WITHDRAWAL)
        )
        self.can_undo, self.can_redo = True, False
        self.counts_changed.emit()
        self.said.emit(f"{sheet.document.words(sheet.document.targets[place])}: {self._describe(decision)}")

    def _describe(self, decision: Decision) -> str:
        lexicon = self.project.lexicon
        sense = lexicon.find(decision.senses[0]) if decision.senses else None
        return decision.flag or ("decision cleared" if sense is None else lexicon.sense(sense).gloss)

    def undo(self) -> None:
        self._replayed("Undone", decisions.undo(self.project, self.who))

    def redo(self) -> None:
        self._replayed("Redone", decisions.redo(self.project, self.who))

    def _replayed(self, what: str, changes: list[Change] | None) -> None:
        self._count()
        self._learn()
        if not changes:
            return
        if self.sheet:
            self.sheet.apply(changes)
            if self.showing:
                self.sheet.expose()
        self.jump(Spot(changes[0].document_id, changes[0].target_id))
        self.said.emit(f"{what}: {counted(len(changes), 'decision')}")

    def _count(self) -> None:
        self.decided = decisions.decided_counts(self.project, self.who)
        self.can_undo, self.can_redo = decisions.can_undo_and_redo(self.project, self.who)
        self.counts_changed.emit()

    def close(self) -> None:
        self.save_place()
        self._closed = True
        self.document_id = None
        self.project.close()
