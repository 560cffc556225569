"""The Task menu: from a sample to a release. Its button names the task that is being worked on."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton, QSizePolicy, QWidget

from annotator.errors import AnnotatorError
from annotator.formats.ids import free_id
from annotator.gui import messages
from annotator.gui.dialogs import PROJECTS
from annotator.gui.forms import pick
from annotator.gui.sample_dialog import SampleDialog
from annotator.gui.session import Session
from annotator.gui.task_dialogs import HandoutDialog, PublishDialog, TermsDialog
from annotator.gui.transfers import Transfers
from annotator.gui.widgets import as_menu_text
from annotator.progress import Progress
from annotator.project import adjudication, backups, merging, sampling, tasks
from annotator.project.annotators import adjudicator
from annotator.project.documents import DocumentInfo
from annotator.project.handouts import hand_out
from annotator.project.ledger import Ledger
from annotator.project.returns import loose_ends
from annotator.project.tasks import Task, Terms
from annotator.report.edition import Edition


class TaskDesk(QPushButton):
    outdated = Signal(list)  # the project has to be opened again, and then these lines shown

    def __init__(self, space: QWidget, session: Session, transfers: Transfers, menu: QMenu) -> None:
        super().__init__(as_menu_text(f"Task: {session.task.name}" if session.task else "Whole project"))
        self._space, self._session, self._project, self._transfers = (
            space,
            session,
            session.project,
            transfers,
        )
        self._folder, self._edition = session.project.path.absolute().parent, Edition()
        self.setFlat(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if not session.handout:
            self.setMenu(menu)

    @property
    def is_needed(self) -> bool:
        return bool(tasks.list_tasks(self._project))

    @property
    def _task(self) -> Task:
        assert self._session.task
        return tasks.named_task(self._project, self._session.task.name)

    def fill(self, menu: QMenu) -> None:
        current = self._session.task
        for task in [None, *tasks.list_tasks(self._project)]:
            action = menu.addAction(as_menu_text(task.name) if task else "The whole project")
            action.setCheckable(True)
            action.setChecked((task and task.id) == (current and current.id))
            action.triggered.connect(lambda checked=False, task=task: self._enter(task, []))

    def _enter(self, task: Task | None, lines: list[str]) -> None:
        tasks.enter_task(self._project, self._session.who, task)
        self.outdated.emit(lines)

    def sample(self, selected: list[DocumentInfo], top_up: bool) -> None:
        def chosen(name: str, terms: Terms, draw: sampling.Draw) -> None:
            work = partial(sampling.sample, self._project, name, terms, draw)
            self._session.tasks.start("Sampling", work, lambda s: self._enter(s.task, [s.summary, *s.notes]))

        SampleDialog(self._space, self._session, self._task if top_up else None, selected, chosen).open()

    def change(self) -> None:
        task = self._task
        TermsDialog(
            self._space, task, lambda terms: self._enter(tasks.save_task(self._project, task.name, terms), [])
        ).open()

    def delete(self) -> None:
        def agreed() -> None:
            tasks.delete_task(self._project, self._task)
            self.outdated.emit([])

        question = f"Delete the task “{self._task.name}” and its guidelines? Its decisions stay."
        messages.confirm(self._space, question, "&Delete", agreed)

    def hand_out(self) -> None:
        project, task = self._project, self._task

        def chosen(names: list[str], folder: Path, overlap: int, per_item: int) -> None:
            work = partial(hand_out, project, task, names, folder, overlap, per_item)
            self._session.tasks.start(
                "Handing out", work, lambda done: self.outdated.emit(list(map(str, done)))
            )

        names = list(map(self._session.name_of, sorted(tasks.assignments(project, task))))
        HandoutDialog(self._space, task, names, self._folder, chosen).open()

    def choose_files(self) -> None:
        pick(
            self._space, "Merge files", self._folder, QFileDialog.FileMode.ExistingFiles, PROJECTS, self.merge
        )

    def merge(self, paths: list[Path]) -> None:
        project, start = self._project, self._session.tasks.start

        def work(progress: Progress) -> merging.Merged:
            backups.back_up(project, progress)
            return merging.merge(project, paths, progress)

        def stopped() -> None:
            self.outdated.emit(["Stopped. Merge the same files again for the rest."])

        def agreed() -> None:
            start(
                "Merging",
                work,
                lambda done: self.outdated.emit(["Merged.", *done.summary]),
                on_cancel=stopped,
            )

        def ask(expected: merging.Merged) -> None:
            if expected.is_empty:
                start("Merging", partial(merging.merge, project, paths), self._say_merged)
            else:
                messages.confirm(
                    self._space, "\n".join([*expected.summary, "", "Merge these?"]), "&Merge", agreed
                )

        start("Reading the files", partial(merging.preview, project, paths), ask)

    def _say_merged(self, done: merging.Merged) -> None:
        """Even a file with no new work may say what its annotator has been shown."""
        self.outdated.emit(done.summary)

    def _with_ledger(self, use: Callable[[Ledger], object]) -> None:
        self._session.tasks.start(
            "Reading decisions", partial(Ledger, self._project, self._session.task), use
        )

    def vote(self, then: Callable[[], object]) -> None:
        session = self._session

        def ask(ledger: Ledger) -> None:
            judge = adjudicator(self._project, session.who.name)
            session.names[judge.id], result = judge.name, adjudication.vote(ledger, judge)
            if not result.step:
                raise AnnotatorError("no dispute has a majority, so the vote would settle nothing.")
            agreed = partial(session.perform, result.step, result.summary[1], then)
            messages.confirm(self._space, "\n".join([*result.summary, "", "Settle them?"]), "&Settle", agreed)

        self._with_ledger(ask)

    def publish(self) -> None:
        task = self._task

        def work(folder: Path, edition: Edition, replace: bool, progress: Progress) -> str:
            from annotator.report.release import publish

            return publish(self._project, task, folder, edition, True, replace, progress).summary

        def chosen(folder: Path, edition: Edition) -> None:
            self._edition = edition
            self._transfers.write(
                "Publishing",
                partial(work, folder, edition),
                lambda said: messages.inform(self._space, [said]),
            )

        folder = self._folder / f"{free_id(task.name, ())}-release"
        self._with_ledger(
            lambda ledger: PublishDialog(
                self._space, task, loose_ends(ledger), folder, self._edition, chosen
            ).open()
        )
