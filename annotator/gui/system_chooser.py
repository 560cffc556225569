"""The choice of the system whose suggestions are shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton

from annotator.choice import Choice
from annotator.gui.dialogs import SystemDialog
from annotator.gui.session import Session
from annotator.gui.suggester import Suggester
from annotator.gui.widgets import as_menu_text
from annotator.project.runs import find_run, list_runs
from annotator.systems.catalogue import SYSTEMS, title_of
from annotator.systems.serving import obstacle


class SystemChooser(QPushButton):
    def __init__(self, session: Session, suggester: Suggester, menu: QMenu) -> None:
        super().__init__()
        self._session, self._suggester = session, suggester
        self.setFlat(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMenu(menu)
        self._name_system()

    def fill(self, menu: QMenu) -> None:
        """The main systems first, and the baselines one step away."""
        session = self._session

        def add(to: QMenu, label: str | None, title: str, chosen: Callable[[], object]) -> QAction:
            action = to.addAction(as_menu_text(title))
            action.setCheckable(True)
            action.setChecked(label == (session.system if session.showing else None))
            action.triggered.connect(lambda: chosen())
            return action

        baselines = QMenu("&Baselines", menu)
        menu.aboutToShow.connect(baselines.deleteLater)
        for info in SYSTEMS:
            choice, asks = Choice(info.name), info.corpus == "labelled"
            chosen = partial(self._ask if asks else self.follow, choice)
            cause = obstacle(info, session.project.lexicon)
            title = f"{info.title}: {cause}" if cause else info.title + "…" * asks
            add(menu if info.main else baselines, info.name, title, chosen).setEnabled(not cause)
        menu.addMenu(baselines)
        menu.addSeparator()
        for run in list_runs(session.project):
            if run.label != run.system:
                add(menu, run.label, run.label, partial(self.follow, run.choice or run.label))
        menu.addSeparator()
        add(menu, None, "None: label blind", partial(self.follow, None))

    def follow(self, system: Choice | str | None) -> None:
        """A built-in system, the label of an outside one, or none."""
        self._session.follow(system.label if isinstance(system, Choice) else system)
        if isinstance(system, Choice):
            self._suggester.run([system])
        self._name_system()

    def run_baselines(self) -> None:
        """Those that need a labelled corpus join in once the user has named one for any of them."""
        choices = [run.choice for run in list_runs(self._session.project) if run.choice]
        corpus = next((c.corpus for c in reversed(choices) if c.info.corpus == "labelled"), None)
        unlabelled = [Choice(info.name) for info in SYSTEMS if info.corpus != "labelled"]
        labelled = [Choice(info.name, corpus=corpus) for info in SYSTEMS if info.corpus == "labelled"]
        self._suggester.run(unlabelled + (labelled if corpus else []))
        if not corpus:
            titles = " and ".join(choice.info.title for choice in labelled)
            self._session.said.emit(f"{titles} need a labelled corpus: choose one of them under Baselines.")

    def ask_settings(self) -> None:
        label = self._session.system
        run = find_run(self._session.project, label)
        choice = run.choice if run else Choice(label.partition(",")[0])
        if choice:
            self._ask(choice)
        else:
            self._session.said.emit(f"{label} was loaded from key files, and has no settings.")

    def _ask(self, choice: Choice) -> None:
        SystemDialog(self, choice, self.follow).open()

    def _name_system(self) -> None:
        title = title_of(self._session.system) if self._session.showing else "hidden"
        self.setText(as_menu_text(f"Suggestions: {title[:60]}"))
