"""One annotator at work in one project: what every view shares, and the one way to change it."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from annotator.corpus import Word
from annotator.errors import AnnotatorError, FileError, NotSavedError
from annotator.gui.courtesy import Courtesy
from annotator.gui.tasks import Task, Tasks
from annotator.project import annotators, decisions, undoing
from annotator.project.advice import Advice
from annotator.project.annotators import Annotator, Exposure
from annotator.project.census import Census
from annotator.project.decisions import Step
from annotator.project.documents import PAGE, DocumentInfo, Texts, list_documents
from annotator.project.file import Project
from annotator.project.sampling import lot
from annotator.project.scope import Scope, load_scope
from annotator.project.tasks import current_task, documents_of, handout_of, share_of
from annotator.project.usage import Use
from annotator.systems.catalogue import DEFAULT_SYSTEM
from annotator.wording import counted

T = TypeVar("T")

LONG = 3000  # targets: a shorter document is read at once, so that no key press falls between two
_LARGE = 6000  # decisions: a larger step is made in the background
_EDIT_COST = 30  # decisions


class Session(QObject):
    documents_added = Signal()
    edited = Signal()  # documents, targets, own senses or the headword list have changed
    reloaded = Signal()  # decisions may have come from elsewhere
    stepped = Signal(Step)  # made, undone or redone
    replayed = Signal(Step)  # then also this, for the last two
    counts_changed = Signal()
    census_grew = Signal()
    following = Signal()  # another system, or none
    suggestions_stored = Signal(list)  # for these documents
    advised = Signal()
    advice_outdated = Signal()  # by more decisions than can be learned at once
    said = Signal(str)

    def __init__(self, parent: QObject, project: Project, who: Annotator, tasks: Tasks) -> None:
        super().__init__(parent)
        self.project, self.who, self.tasks = project, who, tasks
        self.courtesy = Courtesy(self)
        project.before_turn = self.courtesy.wait
        self.documents: list[DocumentInfo] = []
        self.target_total = self._decided_total = 0
        self.rows: dict[int, int] = {}  # of the documents, by id
        self.decided: dict[int, int] = {}  # by document
        self.names: dict[int, str] = {}  # of the annotators, by id
        self.can_undo = self.can_redo = False
        self.task, self.handout = current_task(project, who), handout_of(project)
        self.items: dict[int, int] | None = None  # this person's in the task, each with its document
        self._asked: Counter[int] = Counter()  # their number, by document
        self.scope, self.exposure, self.texts = Scope(), Exposure(project, who), Texts(project)
        self.stopped_at = annotators.last_place(project, who)
        self.system = self.stopped_at.system or DEFAULT_SYSTEM  # a run's label
        self.showing = self.stopped_at.system != "" and not self.is_blind_task
        self._is_reviewing = False
        self.advice: Advice | None = None
        self.is_advice_outdated = False
        self.census = Census(project, who)  # as far as it has been read; see `counted`
        self._counter = QTimer(self, interval=0)
        self._counter.timeout.connect(self._count_on)
        self._settler = QTimer(self, interval=4)
        self._settler.timeout.connect(self._settle)
        self._stepping = self._closed = self._has_news = False

    @property
    def shown_advice(self) -> Advice | None:
        return self.advice if self.showing else None

    @property
    def is_blind_task(self) -> bool:
        return self.task is not None and self.task.terms.blind

    @property
    def may_suggest(self) -> bool:
        """A blind file that was handed out never holds a suggestion."""
        return not (self.handout and self.is_blind_task)

    @property
    def may_review(self) -> bool:
        """Whether the views of others' labels and of the systems' scores may show."""
        return not self.handout and (self.showing or self._is_reviewing)

    def begin_review(self) -> None:
        self._is_reviewing = True

    def sees_labels(self, target_id: int) -> bool:
        return self.showing or (self._is_reviewing and target_id in self.exposure.targets["labels"])

    @property
    def is_confined(self) -> bool:
        return self.task is not None or bool(self.scope)

    def holds(self, target_id: int, word: Word) -> bool:
        """Whether the target is among those to work on."""
        return word in self.scope if self.items is None else target_id in self.items

    @property
    def is_shuffled(self) -> bool:
        return self.task is not None and self.task.terms.shuffled

    def in_order(self, senses: Sequence[int]) -> Sequence[int]:
        """As they come when no system orders them."""
        key, name = self.project.inventory.key, annotators.folded(self.who.name)
        return sorted(senses, key=lambda sense: lot(name, key(sense))) if self.is_shuffled else senses

    def counted(self) -> Census:
        """The whole census, which is otherwise read a page at a time between other work."""
        return self.census.finish()

    def listed(self) -> Census:
        """With every target, but perhaps not yet every decision."""
        return self.census.finish_targets()

    def info(self, document_id: int) -> DocumentInfo:
        return self.documents[self.rows[document_id]]

    def name_of(self, annotator_id: int) -> str:
        return self.names.get(annotator_id, "another annotator")

    def read(self, document_id: int, work: Callable[[], T], done: Callable[[T], object]) -> Task | None:
        """Read from a document: in the background if it is long."""
        if self.info(document_id).target_count > LONG:
            return self.tasks.start("", lambda progress: self.courtesy.urgently(work), done)
        done(work())
        return None

    # Documents

    def refresh(self) -> None:
        """Read the project again, after an import or on opening it."""
        if self._closed:
            return
        self.names = {who.id: who.name for who in annotators.list_annotators(self.project, adjudicators=True)}
        self._has_news = True
        self.list_again()
        self._count()
        self._learn()
        self.reloaded.emit()

    def add_documents(self) -> None:
        """Take in those that an import has saved so far."""
        if not (self._closed or self.task):  # or the last word of an import that was cut short
            self._list(self.documents + list_documents(self.project, max(self.rows, default=0)))
            self.documents_added.emit()

    def list_again(self) -> None:
        if self._closed:
            return
        if self.task:
            self.items = share_of(self.project, self.task, self.who)
            self._asked = Counter(self.items.values())
        else:
            self.scope = load_scope(self.project)
        self._list(documents_of(self.project, self.task))
        self.edited.emit()

    def _list(self, documents: list[DocumentInfo]) -> None:
        self.documents, self.rows = documents, {info.id: row for row, info in enumerate(documents)}
        self.target_total = sum(info.target_count for info in documents)
        self._sum()
        self.census.follow(documents, self.scope, self.items)
        if self._has_news:
            self._has_news = False
            self.census.look_ahead()
        self._counter.start()

    def _count_on(self) -> None:
        if self._closed or not self.census.read_on():
            self._counter.stop()
            self.census_grew.emit()

    # Suggestions

    def follow(self, system: str | None) -> None:
        """Show this run's suggestions, or none."""
        if system and self.is_blind_task:
            raise AnnotatorError("this task is blind, so no suggestions can be shown in it.")
        self.system, self.showing, self._is_reviewing = system or self.system, system is not None, False
        self.stopped_at = self.stopped_at._replace(system=system or "")
        self.following.emit()

    def expose_uses(self, uses: Sequence[Use]) -> None:
        """To be called before they are shown, as examples or in a chart."""
        self.exposure.record("labels", (use.spot.document_id for use in uses if use.is_others))
        self.exposure.record("suggestions", (use.spot.document_id for use in uses if self.showing))

    def take_advice(self, advice: Advice) -> None:
        if not self._closed:
            self.advice, self.is_advice_outdated = advice, False
            self._learn()
            self.advised.emit()

    def _learn(self) -> None:
        if self.advice and not self.is_advice_outdated and not self.advice.catch_up():
            self.is_advice_outdated = True
            self.advice_outdated.emit()
        self._settler.start()

    def _settle(self) -> None:
        if not (self.advice and self.advice.settle_some()):
            self._settler.stop()

    # Steps

    def perform(self, step: Step, message: str, then: Callable[[], object] = lambda: None) -> None:
        """Record it as one step to undo. Views change, and `then` is called, once it is on disk."""

        def done(made: Step) -> None:
            self._took(made)
            self.can_undo, self.can_redo = True, False
            self.counts_changed.emit()
            self.said.emit(message)
            then()

        if step:
            self.courtesy.hush()
            size = len(step.changes) + _EDIT_COST * len(step.edits)
            self._write(
                size, lambda: decisions.record(self.project, self.who, step.changes, step.edits), done
            )
        else:
            then()

    def undo(self) -> None:
        self._replay("Undone", forward=False)

    def redo(self) -> None:
        self._replay("Redone", forward=True)

    def _replay(self, what: str, forward: bool) -> None:
        def done(step: Step | None) -> None:
            self.can_undo, self.can_redo = undoing.can_undo_and_redo(self.project, self.who)
            if step:
                self._took(step)
                self.replayed.emit(step)
                parts = {"decision": len(step.changes), "edit": len(step.edits)}
                self.said.emit(f"{what}: {' and '.join(counted(n, noun) for noun, n in parts.items() if n)}")
            self.counts_changed.emit()

        if not self._stepping:
            changes, edits = undoing.next_step_size(self.project, self.who, forward)
            replay = undoing.redo if forward else undoing.undo
            self._write(changes + _EDIT_COST * edits, lambda: replay(self.project, self.who), done)

    def _write(self, size: int, work: Callable[[], T], done: Callable[[T], None]) -> None:
        """A large step cannot be cancelled, so its task is not one of those that Cancel sees."""

        def ended(result: T) -> None:
            self._stepping = False
            done(result)

        def failed(error: Exception) -> None:
            self._stepping = False
            if is_long := size > PAGE // 4:  # it may have been saved in pieces
                with suppress(FileError):
                    self.refresh()
            if isinstance(error, FileError):
                raise NotSavedError(error, lambda: self._write(size, work, done), is_long) from error
            raise error

        if size > _LARGE:
            self._stepping = True
            self.said.emit("Saving…")
            self.tasks.start("", lambda progress: work(), ended, failed)
            return
        try:
            result = work()
        except FileError as error:
            failed(error)
        done(result)

    def _took(self, step: Step) -> None:
        gained = self.census.take(step)
        if len(step.changes) <= _LARGE and not self._counter.isActive():
            self.census.finish()
        else:
            self._counter.start()
        touched = {change.document_id for change in step.changes}
        if len(touched) == 1:
            [id] = touched
            self.decided[id] = self.decided.get(id, 0) + gained
            self._decided_total += gained * (id in self.rows)
        elif touched:
            self._recount()
        self._learn()
        self.stepped.emit(step)
        if step.edits:
            self.list_again()

    def _count(self) -> None:
        self._recount()
        self.can_undo, self.can_redo = undoing.can_undo_and_redo(self.project, self.who)
        self.counts_changed.emit()

    def _recount(self) -> None:
        self.decided = decisions.decided_counts(self.project, self.who)
        self._sum()

    def _sum(self) -> None:
        self._decided_total = sum(count for id, count in self.decided.items() if id in self.rows)

    def progress(self) -> tuple[int, int]:
        """The decisions made, and those asked for."""
        if self.items is not None:
            return int(self.census.done[1:].sum()), len(self.items)
        if self.scope:
            done, wanted = self.census.tallies()
            return int(done.sum()), int(wanted.sum())
        return self._decided_total, self.target_total

    def progress_in(self, info: DocumentInfo) -> tuple[int, int]:
        if self.items is None:
            return self.decided.get(info.id, 0), info.target_count
        census = self.census
        done = np.flatnonzero(census.mine)
        return int(((census.documents[done] == info.id) & (census.words_of[done] > 0)).sum()), self._asked[
            info.id
        ]

    def close(self) -> None:
        """A large step is seen through first."""
        self._closed = True
        self._counter.stop()
        if self._stepping:
            self.tasks.wait()
        self.project.close()
