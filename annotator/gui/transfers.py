"""Files in and out of the open project: imports and exports."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.errors import ExistsError
from annotator.formats.sources import FORMATS, gold_keys_beside, is_key_file
from annotator.gui import messages
from annotator.gui.export_dialog import ExportDialog
from annotator.gui.forms import pick
from annotator.gui.keys_dialog import KeysDialog
from annotator.gui.paste_dialog import PasteDialog
from annotator.gui.reading import Reading
from annotator.progress import Progress
from annotator.project.exporting import Exported, Options, export
from annotator.project.importing import import_text
from annotator.project.loading import Loaded, Owner, load_files
from annotator.wording import counted

T = TypeVar("T")

_ENDINGS = dict.fromkeys(
    " ".join([".txt", *(each.endings for each in FORMATS.values()), ".zip .key"]).split()
)
_DOCUMENTS = f"All files (*);;Documents and keys ({' '.join('*' + ending for ending in _ENDINGS)})"


def choose_documents(
    parent: QWidget, start: Path | None, folder: bool, picked: Callable[[list[Path]], object]
) -> None:
    if folder:
        pick(parent, "Add a folder of documents", start, QFileDialog.FileMode.Directory, "", picked)
    else:
        pick(parent, "Add documents or keys", start, QFileDialog.FileMode.ExistingFiles, _DOCUMENTS, picked)


def _outcome(loaded: Loaded) -> list[str]:
    heading = [f"{counted(len(loaded.failures), 'file')} could not be read:"] * bool(loaded.failures)
    parts = loaded.summary, heading + [f"• {failure}" for failure in loaded.failures], loaded.notes
    return [line for part in parts if part for line in ["", *part]][1:]


class Transfers:
    def __init__(self, parent: QWidget, reading: Reading) -> None:
        session = reading.session
        self._parent, self._reading, self._session = parent, reading, session
        self._imports: list[Callable[[Progress], Loaded]] = []  # one runs at a time: the first
        self._prefix = session.project.path.absolute().with_suffix("")

    def choose_files(self, folder: bool = False) -> None:
        choose_documents(self._parent, self._session.project.path.parent, folder, self.add)

    def add(self, paths: list[Path]) -> None:
        """Asks about the key files among them, and about gold keys that lie beside their XML."""
        files = [path for path in paths if not is_key_file(path)]
        beside = [gold_keys_beside(file) for file in files if file.suffix.lower() == ".xml"]
        keys = list(dict.fromkeys([*filter(is_key_file, paths), *filter(Path.is_file, beside)]))
        if keys:
            KeysDialog(self._parent, keys, partial(self._load, files)).open()
        else:
            self._load(files, {})

    def paste(self) -> None:
        def work(title: str, text: str, progress: Progress) -> Loaded:
            imported = import_text(self._session.project, title, text, progress)
            added = [f"Added {title}, with {counted(imported.targets, 'target')}."] * imported.documents
            return Loaded(added, imported.repeats, imported.failures, False)

        PasteDialog(self._parent, lambda title, text: self._queue(partial(work, title, text))).open()

    def _load(self, files: list[Path], keys: dict[Path, Owner]) -> None:
        session = self._session
        saved = partial(session.tasks.post, session.add_documents)
        self._queue(lambda progress: load_files(session.project, files, keys, progress, saved, session.who))

    def _queue(self, work: Callable[[Progress], Loaded]) -> None:
        self._imports.append(work)
        if len(self._imports) == 1:
            self._import()

    def _import(self) -> None:
        session, work = self._session, self._imports[0]
        known = len(session.documents)

        def ended(has_labels: bool = True) -> None:
            session.refresh() if has_labels else session.list_again()
            del self._imports[0]
            if self._imports:
                self._import()

        def done(loaded: Loaded) -> None:
            ended(loaded.has_labels)
            if known and len(session.documents) == known + 1:
                self._reading.open(session.documents[-1].id)
            session.said.emit(" ".join(loaded.summary))
            if loaded.failures or loaded.notes or loaded.has_labels:
                (messages.warn if loaded.failures else messages.inform)(self._parent, _outcome(loaded))

        def failed(error: Exception) -> None:
            ended()
            raise error

        def stopped() -> None:
            ended()
            added = counted(len(session.documents) - known, "document")
            session.said.emit(f"Stopped after {added}. Add the same files again for the rest.")

        session.tasks.start("Importing", work, done, failed, stopped)

    def export(self) -> None:
        project = self._session.project

        def chosen(prefix: str, annotator: str | None, system: str | None, options: Options) -> None:
            self.write("Exporting", partial(export, project, prefix, annotator, system, options), done)

        def done(exported: Exported) -> None:
            self._prefix = exported.prefix
            messages.inform(self._parent, [exported.summary, "", *map(str, exported.files)])

        ExportDialog(self._parent, project, self._prefix, chosen).open()

    def write(
        self,
        what: str,
        work: Callable[[bool, Progress], T],
        done: Callable[[T], object],
        replace: bool = False,
    ) -> None:
        """`work` is told whether it may replace files. The user is asked if it has to."""

        def failed(error: Exception) -> None:
            if not isinstance(error, ExistsError):
                raise error
            again = partial(self.write, what, work, done, replace=True)
            messages.confirm(self._parent, f"{error}, with other content.", "&Replace", again)

        self._session.tasks.start(what, partial(work, replace), done, failed)
