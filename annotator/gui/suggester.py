"""Keeps systems running in the background until every document has their suggestions."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QObject, Signal

from annotator.choice import Choice
from annotator.gui.adviser import Adviser
from annotator.gui.reading import Reading
from annotator.gui.tasks import Task
from annotator.lexicon import Lexicon
from annotator.progress import Progress
from annotator.project.loaded import Systems
from annotator.project.runs import covered, find_run
from annotator.project.suggesting import suggest
from annotator.systems.catalogue import DEFAULT_SYSTEM, SYSTEMS
from annotator.systems.serving import obstacle

SUGGESTING = "Suggesting"
_MAIN = [Choice(info.name) for info in SYSTEMS if info.main]


class SharedSystems:
    """A cancelled run may take a moment to stop, so the next one waits its turn."""

    def __init__(self, systems: Systems | None = None) -> None:
        self._systems, self._lock = systems, threading.Lock()

    @contextmanager
    def borrowed(self, progress: Progress, lexicon: Lexicon) -> Iterator[Systems]:
        """Those of another lexicon are let go."""
        while not self._lock.acquire(timeout=0.02):
            progress("", 0)
        try:
            if not self._systems or self._systems.lexicon.folder != lexicon.folder:
                self._systems = Systems(lexicon, self._systems.workers if self._systems else None)
            yield self._systems
        finally:
            self._lock.release()

    def warm_up(self, progress: Progress) -> None:
        """Load the default system while the user is still choosing what to open."""
        assert self._systems
        with self.borrowed(progress, self._systems.lexicon) as systems:
            for choice in Choice(DEFAULT_SYSTEM).parts_for(systems.lexicon):
                systems.load(choice, choice.setup(systems.lexicon), progress)


class Suggester(QObject):
    """The system that the annotator follows goes first, then the other main ones, so that the sense panel
    can show what each says. All of them do the open document before any does the rest."""

    finished = Signal()

    def __init__(self, reading: Reading, systems: SharedSystems) -> None:
        session = reading.session
        super().__init__(session)
        self._session, self._reading, self._systems = session, reading, systems
        self._asked: list[Choice] = []  # beyond the main systems
        self._failed: set[str] = set()
        self._whole_project = True  # until the user cancels
        self._task: Task | None = None
        self._current_label = ""
        self._plan: tuple[list[Choice], int | None] = ([], None)  # read by the running task
        self._adviser = Adviser(session)
        run = find_run(session.project, session.system)
        self._asked += [run.choice] if run and run.choice else []
        self._asked += [Choice(info.name) for info in SYSTEMS if info.name == session.system and not run]
        reading.sheet_changed.connect(self._opened)
        for changed in (session.documents_added, session.edited, session.advice_outdated):
            changed.connect(self._replan)

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.cancelled

    def run(self, choices: list[Choice]) -> None:
        """Suggest for the whole project, with these systems too."""
        self._asked += choices
        self._failed.clear()
        self._whole_project = True
        self._replan()

    def _choices(self) -> list[Choice]:
        followed = self._session.system
        asked = [choice for choice in self._asked if self._whole_project or choice.label == followed]
        able = (
            choice for choice in _MAIN + asked if not obstacle(choice.info, self._session.project.lexicon)
        )
        choices = {choice.label: choice for choice in able if choice.label not in self._failed}
        return sorted(choices.values(), key=lambda choice: choice.label != followed)

    def _opened(self) -> None:
        sheet = self._reading.sheet
        if sheet and any(choice.label not in sheet.suggestions for choice in self._choices()):
            self._replan()

    def _replan(self) -> None:
        """A running task takes up the new plan when it next saves."""
        self._plan = self._choices(), self._reading.document_id
        if self._session.documents and self._session.may_suggest and not self.is_running:
            self._task = self._session.tasks.start(
                SUGGESTING, self._work, self._done, self._gave_up, self._stopped
            )

    def _work(self, progress: Progress) -> object:
        """Returns the plan that it saw through."""
        progress = self._session.courtesy.giving_way(progress)
        with self._systems.borrowed(progress, self._session.project.lexicon) as systems:
            while True:
                plan = self._plan
                if all(self._plan is plan for _ in self._steps(*plan, systems, progress)):
                    return plan

    def _steps(
        self, choices: list[Choice], current: int | None, systems: Systems, progress: Progress
    ) -> Iterator[None]:
        """Yields wherever it can be left for a new plan with no work lost."""
        session = self._session
        mix = next((choice for choice in choices if choice.info.parts), None)
        first = (
            [c for c in choices if c is choices[0] or c.info.parts or not c.info.pooled] if current else []
        )
        for choice, only in [(c, [current or 0]) for c in first] + [
            (c, None) for c in choices if self._whole_project
        ]:
            self._current_label = choice.label
            pool = self._adviser.pool_for(choice) if choice is mix else None
            for saved in suggest(session.project, choice, progress, systems, current, only, pool):
                session.tasks.post(partial(session.suggestions_stored.emit, saved))
                if pool and not only and self._adviser.is_due:
                    yield from self._adviser.advise(systems, progress)
                if choice.info.parts or not choice.info.pooled:
                    yield
            if pool and not (only and self._whole_project and self._is_stored(choice, only[0])):
                yield from self._adviser.advise(systems, progress, only)
            yield

    def _is_stored(self, choice: Choice, document_id: int) -> bool:
        """What was pooled over the whole project is better than advice from a part of it."""
        run = find_run(self._session.project, choice.label)
        return run is not None and document_id in covered(self._session.project, run)

    def _done(self, plan: object) -> None:
        self._task = None
        if plan is self._plan:
            self.finished.emit()
        else:
            self._replan()

    def _gave_up(self, error: Exception) -> None:
        """Go on with the other systems, unless it is the project that failed."""
        self._task = None
        self._failed.add(self._current_label)
        if str(self._session.project.path) not in str(error):
            self._replan()
        raise error

    def _stopped(self) -> None:
        self._whole_project = False
        self._session.said.emit("Stopped. From now on only the documents that you open get suggestions.")
        self.finished.emit()
