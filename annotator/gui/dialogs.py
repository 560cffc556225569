"""The dialogs for a project, a name, a note and a system's settings."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QLineEdit, QRadioButton, QSpinBox, QWidget

from annotator.choice import Choice
from annotator.errors import AnnotatorError, FileError
from annotator.gui.forms import Form, PathField
from annotator.project.annotators import blind_annotators, find_annotator, list_annotators
from annotator.project.file import Project, is_free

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
        self.assisted = QRadioButton("&Pre-annotating: show suggestions, for speed")
        self.assisted.setChecked(True)
        self.blind = QRadioButton("A &test set: hide suggestions, to label blind")
        self.fields.addRow("Your &name:", self.name)
        self.fields.addRow("Project &file:", self.file)
        self.fields.addRow("It is for:", self.assisted)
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


class NoteDialog(Form):
    def __init__(self, parent: QWidget, note: str, is_decided: bool, save: Callable[[str], None]) -> None:
        introduction = "" if is_decided else "A note belongs to a decision, so this flags the word as unsure."
        super().__init__(parent, "Note", "Save", introduction)
        self._save, self.note = save, QLineEdit(note)
        self.fields.addRow("&Note:", self.note)
        self.note.setFocus()

    def submit(self) -> None:
        self._save(self.note.text().strip())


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
