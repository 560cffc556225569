"""The main window: the lexicon, then a project at a time."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMainWindow, QMenu, QStackedWidget

from annotator import workers
from annotator.errors import AnnotatorError, NoLexiconError
from annotator.formats.files import is_project
from annotator.formats.sources import plain_name
from annotator.gui import messages
from annotator.gui.actions import Actions, show_keys
from annotator.gui.appearance import Appearance
from annotator.gui.commands import commands_of
from annotator.gui.dialogs import PROJECTS, NameDialog, NewProjectDialog
from annotator.gui.forms import pick
from annotator.gui.inventories import InventoriesDialog, InventoryChooser
from annotator.gui.mishaps import Mishaps
from annotator.gui.palette import Palette
from annotator.gui.preferences import Preferences
from annotator.gui.safekeeping import Safekeeping
from annotator.gui.session import Session
from annotator.gui.start_page import StartPage
from annotator.gui.status_bar import StatusBar
from annotator.gui.suggester import SharedSystems
from annotator.gui.tasks import Tasks
from annotator.gui.transfers import choose_documents
from annotator.gui.widgets import as_menu_text
from annotator.gui.workspace import Workspace
from annotator.lexicon import Lexicon, is_installed, open_lexicon
from annotator.progress import Progress
from annotator.project.annotators import enrol, set_blind
from annotator.project.demo import demo_path, open_demo
from annotator.project.file import Project
from annotator.project.loaded import Systems
from annotator.project.opening import added_lexicon_of
from annotator.project.tasks import handout_of

_SWITCHES = ("several-only", "alike")  # actions that stay as they were left
_ABOUT = [
    "Sense Annotator labels the words of texts with their senses, from WordNet or another inventory. "
    "It works offline.",
    "",
    "It is free software, under the MIT licence. It uses WordNet 3.0 (© 2006 Princeton University) "
    "and Qt (LGPL 3). THIRD-PARTY-NOTICES.md has the full list.",
]


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.appearance = Appearance(self, self.preferences)
        self.tasks = Tasks(self)  # the open project's
        self._own_tasks = Tasks(self)  # those that outlive it
        self.lexicon: Lexicon | None = None  # WordNet 3.0
        self._lacks_wordnet = False  # projects with other inventories do without it
        self.workspace: Workspace | None = None
        self._systems = SharedSystems()
        self._when_ready: Callable[[], None] = lambda: None
        self.keeping = Safekeeping(self, self._close_for_good, self.open_project, self._move_to)

        self.commands = Actions(self, self.run)
        self.commands.submenu("recent", self, self._fill_recent)
        self.commands.submenu("theme", self, self.appearance.fill_theme_menu)
        self._menus = {
            id: self.commands.submenu(id, self, partial(self._fill_menu, id))
            for id in ("system", "order", "task")
        }
        for id in _SWITCHES:
            self.commands[id].setChecked(bool(self.preferences.text(id)))
        self.start_page = StartPage(self.run)
        self.start_page.recent_chosen.connect(self.open_project)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.start_page)
        self.setCentralWidget(self._pages)
        self.status = StatusBar([self.keeping.tasks, self._own_tasks, self.tasks])
        self._mishaps = Mishaps(self, self.keeping, self.status.message.setText)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * 0.93).boundedTo(QSize(1360, 860)))
        self.restoreGeometry(self.preferences.state("geometry"))
        for tasks in (self.tasks, self._own_tasks):
            tasks.changed.connect(self._enable)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._enable)
        self._show_start()

    def start(self, paths: list[Path], demo: bool = False) -> None:
        """Open the demo, the files given, or else the project that was open last time."""
        last = Path(self.preferences.text("open"))
        self._when_ready = (
            self.open_demo if demo else partial(self.open_paths, paths or [last] * last.is_file())
        )
        self._open_lexicon()

    def run(self, id: str) -> None:
        if self.workspace and (command := commands_of(self.workspace).get(id)):
            self.workspace.session.courtesy.hush()
            command()
            return
        commands: dict[str, Callable[[], object]] = {
            "new": partial(self._ask_new, []),
            "open": partial(
                self._pick, "Open a project", QFileDialog.FileMode.ExistingFile, PROJECTS, self.open_project
            ),
            "wordnet": partial(
                self._pick, "WordNet 3.0", QFileDialog.FileMode.Directory, "", self._open_lexicon
            ),
            "inventories": lambda: InventoriesDialog(self, self._own_tasks).open(),
            "demo": self.open_demo,
            "import": partial(choose_documents, self, self._folder(), False, self.open_paths),
            "import-folder": partial(choose_documents, self, self._folder(), True, self.open_paths),
            "annotator": self._change_annotator,
            "restore": self.keeping.ask_restore,
            "continue-in-copy": self.keeping.ask_copy,
            "close": self._close_for_good,
            "quit": self.close,
            **dict.fromkeys(_SWITCHES, self._set_switches),
            "cancel": self.status.cancel,
            "larger": partial(self.appearance.zoom, 1),
            "smaller": partial(self.appearance.zoom, -1),
            "palette": lambda: Palette(self, self.commands.available()).open(),
            "keys": partial(show_keys, self),
            "about": partial(messages.inform, self, _ABOUT),
        }
        commands[id]()

    # The lexicon

    def _open_lexicon(self, source: Path | None = None) -> None:
        def failed(error: Exception) -> None:
            if not isinstance(error, AnnotatorError):
                raise error
            self._lacks_wordnet = True
            self.start_page.show_state(self._recent(), True, str(error), needs_wordnet=True)
            self._enable()
            with suppress(NoLexiconError):  # the page says so already
                self._when_ready()

        if is_installed():
            self._lexicon_opened(open_lexicon())
            return
        self.start_page.show_state(
            [], False, "Preparing WordNet. This happens only once, and takes under a minute."
        )
        work = partial(open_lexicon, source=source)
        self._own_tasks.start("Preparing WordNet", work, self._lexicon_opened, failed, self.close)

    def _lexicon_opened(self, lexicon: Lexicon) -> None:
        self.lexicon, self._systems = lexicon, SharedSystems(Systems(lexicon, workers.background()))
        self._show_start()
        self._own_tasks.start("Preparing the systems", self._systems.warm_up, lambda result: None)
        self._when_ready()

    @property
    def _is_ready(self) -> bool:
        return self.lexicon is not None or self._lacks_wordnet

    def _wordnet(self) -> Lexicon:
        if not self.lexicon:
            raise NoLexiconError("this needs WordNet 3.0. Choose its folder on the start page.")
        return self.lexicon

    # Projects

    def open_paths(self, paths: list[Path]) -> None:
        """A project among them is opened, and the rest go into it, or the open one, or a new one."""
        projects = [path for path in paths if is_project(path)]
        files = [path for path in paths if path not in projects]
        if len(projects) > 1:
            raise AnnotatorError("only one project can be open at a time.")
        if projects:
            self.open_project(projects[0], files)
        elif files and self.workspace and self.workspace.session.task:
            raise AnnotatorError("documents and keys are added to the whole project, not to a task.")
        elif files and self.workspace:
            self.workspace.transfers.add(files)
        elif files:
            self._ask_new(files)

    def open_project(self, path: Path, files: list[Path] | None = None) -> None:
        project = Project(path, added_lexicon_of(path) or self._wordnet()).claim()
        given = handout_of(project)
        if name := given.who.name if given else self.preferences.annotator_of(project):
            self._enter(project, name, files)
        else:
            dialog = self._ask_name(project, lambda name, blind: self._enter(project, name, files, blind))
            dialog.rejected.connect(project.close)

    def open_demo(self) -> None:
        def opened(project: Project) -> None:
            self._enter(project, self.preferences.annotator_of(project) or "You")

        self._own_tasks.start("Opening the demo", partial(open_demo, self._wordnet()), opened)

    def _ask_new(self, files: list[Path]) -> None:
        def create(path: Path, name: str, blind: bool) -> None:
            open_chosen = chooser.opener()

            def work(progress: Progress) -> Project:
                project = Project.create(path, open_chosen(progress))
                set_blind(project, enrol(project, name), blind)
                return project

            self.preferences.set("name", name)
            self._own_tasks.start(
                "Creating the project", work, lambda project: self._enter(project, name, files)
            )

        folder = files[0].absolute().parent if files else self._folder()
        stem = plain_name(files[0].absolute()) if len(files) == 1 else "project"
        names = (folder / f"{stem}{f'-{n}' * (n > 1)}.senses" for n in count(1))
        path = next(name for name in names if not name.exists())
        dialog = NewProjectDialog(self, self.preferences.text("name"), path, create)
        dialog.fields.addRow("&Inventory:", chooser := InventoryChooser(self._own_tasks, files))
        dialog.open()

    def _ask_name(self, project: Project, named: Callable[[str, bool], None]) -> NameDialog:
        def remember(name: str, blind: bool) -> None:
            named(name, blind)
            self.preferences.set("name", name)

        dialog = NameDialog(self, project, self.preferences.text("name"), remember)
        dialog.open()
        return dialog

    def _change_annotator(self) -> None:
        assert self.workspace
        project = self.workspace.session.project
        self._ask_name(
            project,
            lambda name, blind: self._enter(Project(project.path, project.lexicon), name, blind=blind),
        )

    def _reopen(self, lines: list[str]) -> None:
        """In another task, or after a change to more than the views follow."""
        assert self.workspace
        session = self.workspace.session
        self._enter(Project(session.project.path, session.project.lexicon), session.who.name)
        if lines:
            messages.inform(self, lines)

    def _enter(
        self, project: Project, name: str, files: list[Path] | None = None, blind: bool | None = None
    ) -> None:
        who = enrol(project.claim(), name)
        self._leave()
        self.keeping.follow(project)
        if blind is not None:
            set_blind(project, who, blind)
        self.preferences.opened(project, who.name)
        session = Session(self, project, who, self.tasks)
        workspace = self.workspace = Workspace(session, self._systems, self._menus)
        workspace.restoreState(self.preferences.state("columns"))
        workspace.middle.restoreState(self.preferences.state("reading"))
        workspace.side.restoreState(self.preferences.state("lists"))
        for signal in (
            session.counts_changed,
            session.documents_added,
            session.edited,
            session.census_grew,
            session.following,
            workspace.view_changed,
        ):
            signal.connect(self._show_counts)
        workspace.desk.outdated.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        session.said.connect(self.status.message.setText)
        self.appearance.changed.connect(workspace.restyle)
        self._pages.setCurrentIndex(self._pages.addWidget(workspace))
        self.setWindowTitle(project.name.replace("[*]", "[*][*]"))
        self._set_switches()
        session.refresh()
        if files:
            workspace.transfers.add(files)

    def _leave(self) -> None:
        workspace, self.workspace = self.workspace, None
        if workspace:
            self.preferences.set("columns", workspace.saveState())
            self.preferences.set("reading", workspace.middle.saveState())
            self.preferences.set("lists", workspace.side.saveState())
            self.tasks.abandon()
            workspace.reading.close()
            workspace.session.close()
            self.keeping.let_go()
            self._pages.removeWidget(workspace)
            workspace.deleteLater()
            workspace.session.deleteLater()
            self.status.show_count(None)

    def _move_to(self, copy: Path) -> None:
        cases = self.workspace.reading.cases() if self.workspace else []
        self.open_project(copy)
        if self.workspace and cases:
            self.workspace.reading.reveal(cases[0].spot)

    def _close_for_good(self) -> None:
        self._leave()
        self.preferences.set("open", "")
        self._show_start()

    def _show_start(self) -> None:
        self.setWindowTitle("")
        hint = "Or drop documents, a folder, a zip file or a project onto this window."
        self.start_page.show_state(self._recent(), self._is_ready, hint, self._is_ready and not self.lexicon)
        self._enable()

    # Menus

    def _recent(self) -> list[Path]:
        return [path for path in self.preferences.recent if path.is_file()]

    def _folder(self) -> Path:
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        folders = [path.parent for path in self.preferences.recent if path != demo_path().resolve()]
        return next(folder for folder in [*folders, documents, Path.home(), Path()] if folder.is_dir())

    def _pick(
        self, title: str, mode: QFileDialog.FileMode, kinds: str, picked: Callable[[Path], None]
    ) -> None:
        pick(self, title, self._folder(), mode, kinds, lambda paths: picked(paths[0]))

    def _fill_recent(self, menu: QMenu) -> None:
        for path in self._recent():
            menu.addAction(as_menu_text(str(path)), partial(self.open_project, path))
        if menu.isEmpty():
            menu.addAction("None yet").setEnabled(False)

    def _fill_menu(self, id: str, menu: QMenu) -> None:
        if space := self.workspace:
            fill = {"system": space.chooser.fill, "order": space.orders.fill, "task": space.desk.fill}
            fill[id](menu)

    def _set_switches(self) -> None:
        on = {id: self.commands[id].isChecked() for id in _SWITCHES}
        for id in _SWITCHES:
            self.preferences.set(id, "yes" * on[id])
        if self.workspace:
            self.workspace.reading.several_senses_only = on["several-only"]
            self.workspace.panel.show_alike(on["alike"])

    def _show_counts(self) -> None:
        self.status.show_count(self.workspace.session if self.workspace else None)
        self._enable()

    def _enable(self) -> None:
        holding = self.workspace.conditions() if self.workspace else set()
        self.commands.enable(
            holding
            | {name for name, holds in [("lexicon", self._is_ready), ("busy", self.status.task)] if holds}
        )

    # Events

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._is_ready and any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)  # a move would have the sender delete its files
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.open_paths([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.set("geometry", self.saveGeometry())
        self._leave()
        self._own_tasks.abandon()
        self._mishaps.stop()

    def wait(self) -> None:
        """After closing: until every task has stopped."""
        self.tasks.wait()
        self._own_tasks.wait()
        self.keeping.tasks.wait()
