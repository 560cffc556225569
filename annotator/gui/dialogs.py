"""The dialogs for a project, a name, the owner of keys, a note, an export and a system's settings."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QHBoxLayout, QLineEdit, QSpinBox, QWidget

from annotator.choice import Choice
from annotator.errors import AnnotatorError, FileError
from annotator.formats.sources import plain_name
from annotator.gui.forms import Form, PathField
from annotator.gui.widgets import Label
from annotator.project.annotators import blind_annotators, find_annotator, list_annotators
from annotator.project.exporting import Options
from annotator.project.file import Project, is_free
from annotator.project.loading import Owner
from annotator.project.runs import list_runs
from annotator.project.scope import load_scope

PROJECTS = "Sense Annotator projects (*.senses);;All files (*)"
_BLIND = "&Hide suggestions, to label blind"
_Mode = QFileDialog.FileMode


def _name(text: str) -> str:
    if not text.strip():
        raise AnnotatorError("give your name: each decision records who made it.")
    return text.strip()


class NewProjectDialog(Form):
    def __init__(
        self, parent: QWidget, name: str, path: Path, create: Callable[[Path, str, bool], None]
    ) -> None:
        super().__init__(
            parent, "New project", "Create", "A project is one file, which holds your texts and decisions."
        )
        self._create = create
        self.name = QLineEdit(name)
        self.file = PathField(path, {"Browse…": _Mode.AnyFile}, PROJECTS)
        self.blind = QCheckBox(_BLIND)
        self.fields.addRow("Your &name:", self.name)
        self.fields.addRow("Project &file:", self.file)
        self.fields.addRow("", self.blind)
        self.name.setFocus()

    def submit(self) -> None:
        name, path = _name(self.name.text()), self.file.path
        if path is None or not path.name:
            raise AnnotatorError("say where to keep the project.")
        if path.suffix.lower() != ".senses":
            path = path.with_name(f"{path.name}.senses")
        if not is_free(path):
            raise FileError(path, "already exists. Open it, or choose another name.")
        self._create(path, name, self.blind.isChecked())


class NameDialog(Form):
    def __init__(
        self, parent: QWidget, project: Project, name: str, named: Callable[[str, bool], None]
    ) -> None:
        introduction = f"Who is working on {project.name}? Choose your name if it is listed, or type it."
        super().__init__(parent, "Annotator", "Continue", introduction)
        self._named = named
        self.name = QComboBox(editable=True)
        self.name.setCompleter(None)  # type: ignore[arg-type]  # or "Ann" would become "Anna"
        self.name.addItems([who.name for who in list_annotators(project)])
        self.name.setEditText(name)
        self.blind = QCheckBox(_BLIND)
        self.fields.addRow("Your &name:", self.name)
        self.fields.addRow("", self.blind)
        self.name.setFocus()
        blind = blind_annotators(project)

        def propose(name: str) -> None:
            """As that person last worked. A newcomer starts blind if anyone is: what is seen stays seen."""
            who = find_annotator(project, name)
            self.blind.setChecked(who in blind if who else bool(blind))

        propose(name)
        self.name.editTextChanged.connect(propose)
        self.blind.clicked.connect(lambda: self.name.blockSignals(True))  # the user's own choice stands

    def submit(self) -> None:
        self._named(_name(self.name.currentText()), self.blind.isChecked())


class KeysDialog(Form):
    _KINDS = ("Labels by the person", "Answers of the system", "Do not load")

    def __init__(self, parent: QWidget, files: list[Path], load: Callable[[dict[Path, Owner]], None]) -> None:
        introduction = (
            "Whose keys are these? A person's labels count towards gold. A system's are scored against it."
        )
        super().__init__(parent, "Key files", "Continue", introduction)
        self._load = load
        self.rows: dict[Path, tuple[QComboBox, QLineEdit]] = {}
        for file in files:
            is_gold = ".gold." in file.name.lower()
            kind, name = QComboBox(), QLineEdit("gold" if is_gold else plain_name(file))
            kind.addItems(self._KINDS)
            kind.setPlaceholderText("Choose…")
            kind.setCurrentIndex(0 if is_gold else -1)
            row = QHBoxLayout()
            row.addWidget(kind)
            row.addWidget(name, 1)
            self.fields.addRow(Label(file.name), row)
            self.rows[file] = kind, name

    def submit(self) -> None:
        owners = {}
        for file, (kind, name) in self.rows.items():
            if kind.currentIndex() < 0:
                raise FileError(file.name, "choose whether these are a person's keys or a system's.")
            if kind.currentIndex() < 2:
                owners[file] = Owner(name.text(), is_system=kind.currentIndex() == 1)
                owners[file].check()
        self._load(owners)


class NoteDialog(Form):
    def __init__(self, parent: QWidget, note: str, is_decided: bool, save: Callable[[str], None]) -> None:
        introduction = "" if is_decided else "A note belongs to a decision, so this flags the word as unsure."
        super().__init__(parent, "Note", "Save", introduction)
        self._save, self.note = save, QLineEdit(note)
        self.fields.addRow("&Note:", self.note)
        self.note.setFocus()

    def submit(self) -> None:
        self._save(self.note.text().strip())


class ExportDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        project: Project,
        prefix: Path,
        export: Callable[[str, str | None, str | None, Options], None],
    ) -> None:
        introduction = "Writes Raganato XML, a key file, and a list of the targets that the keys leave out."
        super().__init__(parent, "Export", "Export", introduction)
        self._export = export
        self._owners: list[tuple[str | None, str | None]] = [(None, None)]
        self._owners += [(who.name, None) for who in list_annotators(project)]
        self._owners += [(None, run.label) for run in list_runs(project)]
        self.prefix = PathField(prefix, {"Browse…": _Mode.AnyFile})
        self.keys = QComboBox()
        self.keys.addItem("Gold: what people decided and agree on")
        self.keys.addItems(
            [f"Annotator: {who}" if who else f"System: {run}" for who, run in self._owners[1:]]
        )
        self.options = {
            "labelled_only": QCheckBox("&Mark as instances only the targets that have keys"),
            "without_bulk": QCheckBox("Leave out decisions made in b&ulk"),
        }
        if project.inventory.own:
            self.options["wordnet_only"] = QCheckBox(
                "Leave out targets with an &own sense, for a pure WordNet set"
            )
        if load_scope(project):
            self.options["all_words"] = QCheckBox("&All words, not only the headwords")
        self.fields.addRow("File names &begin:", self.prefix)
        self.fields.addRow("&Keys:", self.keys)
        for box in self.options.values():
            self.fields.addRow("", box)
        self.prefix.setFocus()

    def submit(self) -> None:
        if self.prefix.path is None:
            raise AnnotatorError("say where to write the files.")
        folder = "/" * self.prefix.edit.text().rstrip().endswith(("/", os.sep))
        self._export(
            f"{self.prefix.path}{folder}",
            *self._owners[self.keys.currentIndex()],
            Options(**{name: box.isChecked() for name, box in self.options.items()}),
        )


class SystemDialog(Form):
    def __init__(self, parent: QWidget, choice: Choice, run: Callable[[Choice], None]) -> None:
        self._info, self._run = choice.info, run
        super().__init__(parent, self._info.title, "Run", f"{self._info.summary}.")
        self.settings: dict[str, QCheckBox | QLineEdit] = {}
        for setting, value in zip(
            self._info.settings, self._info.complete(choice.settings).values(), strict=True
        ):
            field = QCheckBox() if isinstance(value, bool) else QLineEdit(str(value))
            if isinstance(field, QCheckBox):
                field.setChecked(bool(value))
            self.settings[setting.name] = field
            self.fields.addRow(f"{setting.help}:", field)
        self.corpus = PathField(choice.corpus, {"File…": _Mode.ExistingFile, "Folder…": _Mode.Directory})
        if self._info.corpus:
            labelled = self._info.corpus == "labelled"
            self.fields.addRow("Labelled &corpus:" if labelled else "Domain &text:", self.corpus)
            hint = "SemCor, or Raganato XML with gold keys" if labelled else "The project's own texts"
            self.corpus.edit.setPlaceholderText(hint)
        self.seed = QSpinBox(maximum=2**31 - 1, value=choice.seed)
        self.fields.addRow("&Seed:", self.seed)

    def submit(self) -> None:
        given = {
            name: f.isChecked() if isinstance(f, QCheckBox) else f.text() for name, f in self.settings.items()
        }
        corpus = self.corpus.path
        if corpus is None and self._info.corpus == "labelled":
            raise AnnotatorError("name the labelled corpus to learn from.")
        if corpus and not corpus.exists():
            raise FileError(corpus, "no such file or folder.")
        self._run(Choice(self._info.name, self._info.complete(given), self.seed.value(), corpus))
