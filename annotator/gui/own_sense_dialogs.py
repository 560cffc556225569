"""Asking for a new own sense, and for changes to one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from annotator.corpus import POS_NAMES, OwnSense, Word
from annotator.errors import AnnotatorError
from annotator.gui.forms import Form, PartOfSpeech
from annotator.gui.session import Session
from annotator.project import own_senses
from annotator.project.own_senses import Added, Entry
from annotator.wording import counted


def _sense_choice() -> QComboBox:
    choice = QComboBox()
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return choice


class _EntryForm(Form):
    def __init__(self, parent: QWidget, session: Session, title: str, verb: str, introduction: str) -> None:
        super().__init__(parent, title, verb, introduction)
        self._session = session

    def _add_fields(self, pos: Callable[[], str]) -> None:
        self._pos = pos
        self.gloss, self.examples = (
            QLineEdit(),
            QPlainTextEdit(tabChangesFocus=True, placeholderText="One on each line"),
        )
        self.examples.setFixedHeight(4 * self.fontMetrics().height())
        self.broader, self.hypernym = (
            QLineEdit(placeholderText="A broader word, if you wish"),
            _sense_choice(),
        )
        self.broader.textChanged.connect(self._offer_hypernyms)
        self.fields.addRow("&Gloss:", self.gloss)
        self.fields.addRow("&Examples:", self.examples)
        self.fields.addRow("A &kind of:", self.broader)
        self.fields.addRow("In the &sense:", self.hypernym)
        self._offer_hypernyms()
        self.gloss.setFocus()

    def _offer_hypernyms(self) -> None:
        inventory = self._session.project.inventory
        self.hypernym.clear()
        for sense in map(inventory.sense, inventory.candidates(self.broader.text().strip(), self._pos())):
            self.hypernym.addItem(sense.gloss[:120], sense.key)
        self.hypernym.setEnabled(bool(self.hypernym.count()))

    def _entry(self) -> Entry:
        if (broader := self.broader.text().strip()) and not self.hypernym.count():
            raise AnnotatorError(f"there is no {POS_NAMES[self._pos()]} “{broader}”. Name another, or none.")
        return Entry(self.gloss.text(), self.examples.toPlainText().splitlines(), self.hypernym.currentData())


class AddSenseDialog(_EntryForm):
    def __init__(self, parent: QWidget, session: Session, word: Word | None) -> None:
        introduction = (
            "For a sense that the inventory lacks. If the word is new too, its occurrences become targets."
        )
        super().__init__(parent, session, "Add a sense or a word", "Add", introduction)
        self.lemma, self.pos_ = QLineEdit(word.written if word else ""), PartOfSpeech()
        self.pos_.choose(word.pos if word else "NOUN")
        self.fields.addRow("&Word:", self.lemma)
        self.fields.addRow("&Part of speech:", self.pos_)
        self._add_fields(self.pos_.currentData)
        self.pos_.currentIndexChanged.connect(self._offer_hypernyms)
        self.lemma.textEdited.connect(self._guess_part_of_speech)
        if not word:
            self.lemma.setFocus()

    def _guess_part_of_speech(self, lemma: str) -> None:
        candidates = partial(self._session.project.inventory.candidates, lemma.strip())
        self.pos_.choose(next(filter(candidates, POS_NAMES), "NOUN"))

    def submit(self) -> None:
        session = self._session
        lemma, entry = own_senses.checked_lemma(self.lemma.text()), self._entry().checked(session.project)

        def found(added: Added) -> None:
            message = f"Added a sense of “{lemma}”" + f", and {counted(added.targets, 'target')}" * bool(
                added.targets
            )
            if added.passed_over:
                message += f". Left as they are, being decided: {counted(added.passed_over, 'occurrence')}"
            session.perform(added.step, message)

        work = partial(own_senses.add, session.project, lemma, self.pos_.currentData(), entry)
        session.tasks.start("Adding the sense", work, found)


class EditSenseDialog(_EntryForm):
    def __init__(self, parent: QWidget, session: Session, sense: OwnSense) -> None:
        introduction = f"An own sense of the {sense.word.kind} “{sense.lemma}”. Its key stays {sense.key}"
        super().__init__(parent, session, "Edit the sense", "Save", introduction)
        self._sense, inventory = sense, session.project.inventory
        self._add_fields(lambda: sense.pos)
        self.gloss.setText(sense.gloss)
        self.examples.setPlainText("\n".join(sense.examples))
        if sense.hypernym and (above := inventory.find(sense.hypernym)) is not None:
            self.broader.setText(inventory.word(above).written)
            if self.hypernym.findData(sense.hypernym) < 0:  # it is retired
                self.hypernym.addItem(inventory.gloss(sense.hypernym), sense.hypernym)
            self.hypernym.setCurrentIndex(self.hypernym.findData(sense.hypernym))
        self.into = _sense_choice()
        self.into.addItem("Keep it apart")
        for other in map(inventory.sense, inventory.candidates(*sense.word)):
            if other.key != sense.key:
                self.into.addItem(other.gloss[:120], other.key)
        self.retired = QCheckBox("&Retired: no longer offered, though its decisions stand")
        self.retired.setChecked(sense.retired)
        self.fields.addRow("&Merge into:", self.into)
        self.fields.addRow("", self.retired)

    def submit(self) -> None:
        session, sense = self._session, self._sense
        step = own_senses.change(session.project, sense, self._entry())
        if into := self.into.currentData():
            step += own_senses.merge(session.project, sense, into)
            session.perform(step, f"Merged the sense, with {counted(len(step.changes), 'decision')}")
        else:
            session.perform(step + own_senses.retire(sense, self.retired.isChecked()), "Saved the sense")
