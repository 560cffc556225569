"""Editing targets, from the Read view or a concordance."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListView, QListWidget, QListWidgetItem, QWidget

from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.gui.cursor import Cursor
from annotator.gui.deciding import perform_asking
from annotator.gui.forms import Form, PartOfSpeech
from annotator.gui.session import Session
from annotator.gui.widgets import Label
from annotator.project import targets
from annotator.project.decisions import Step
from annotator.project.documents import Spot, Stored, load_document
from annotator.project.own_senses import checked_lemma
from annotator.wording import counted, one_line

_REACH = 40  # tokens offered on either side


def _here(cursor: Cursor, act: Callable[[Stored, int | None, tuple[int, ...]], None]) -> None:
    """Call `act` with the document, the current target if there is one, and its tokens or the line's."""
    session, span, focus = cursor.session, cursor.span(), cursor.focus()
    if not span:
        return

    def loaded(stored: Stored) -> None:
        if focus and focus.case.spot.target_id in stored.target_ids:
            act(stored, focus.case.spot.target_id, stored.target(focus.case.spot.target_id).tokens)
            return
        tokens = stored.document.tokens
        within = [at for at, token in enumerate(tokens) if token.start < span.stop and token.end > span.start]
        if within:
            stop = stored.document.sentence_at(within[0]).stop
            act(stored, None, tuple(at for at in within if at < stop))

    session.read(span.document_id, partial(load_document, session.project, span.document_id), loaded)


def edit(parent: QWidget, cursor: Cursor, adding: bool) -> None:
    def ask(stored: Stored, target_id: int | None, tokens: tuple[int, ...]) -> None:
        ticked = () if adding and target_id else tokens
        make = partial(_reshape, cursor, stored, None if adding else target_id)
        TargetDialog(
            parent, cursor.session, stored, None if adding else target_id, tokens[0], ticked, make
        ).open()

    _here(cursor, ask)


def _reshape(
    cursor: Cursor, stored: Stored, target_id: int | None, tokens: Sequence[int], word: Word
) -> None:
    session = cursor.session
    step = targets.reshape(session.project, stored, [(tokens, word)], target_id)
    lacking = "" if session.project.inventory.candidates(*word) else ". It has no senses yet; + adds one"

    def show() -> None:
        if step.edits:
            cursor.reveal(Spot(stored.id, step.edits[-1].row_id))

    perform_asking(session, step, f"The target is now the {word.kind} “{word.written}”{lacking}", show)


def join_next(cursor: Cursor) -> None:
    """With the next word, and with all of any target that begins there. A hyphen between comes along."""

    def join(stored: Stored, target_id: int | None, tokens: tuple[int, ...]) -> None:
        document, at = stored.document, tokens[-1] + 1
        stop = document.sentence_at(tokens[0]).stop
        added = range(at, at + 1 + (at < stop and document.tokens[at].lemma == "-"))
        if added.stop > stop or document.tokens[added[-1]].pos in ("PUNCT", "."):
            raise AnnotatorError("no word follows this one. E joins words that are further apart.")
        following = next((t.tokens for t in document.targets if t.tokens[0] == added[-1]), ())
        joined = sorted({*tokens, *added, *following})
        _reshape(
            cursor,
            stored,
            target_id,
            joined,
            targets.propose(cursor.session.project.inventory, document, joined),
        )

    _here(cursor, join)


def split(cursor: Cursor) -> None:
    def apart(stored: Stored, target_id: int | None, tokens: tuple[int, ...]) -> None:
        if target_id:
            message = f"Split “{stored.document.words(stored.target(target_id))}”"
            perform_asking(cursor.session, targets.split(cursor.session.project, stored, target_id), message)

    _here(cursor, apart)


def remove(cursor: Cursor) -> None:
    session, cases = cursor.session, cursor.cases()
    step = Step.of(
        targets.remove(session.project, case.spot.document_id, [case.spot.target_id]) for case in cases
    )
    perform_asking(session, step, f"Removed {counted(len(cases), 'target')}")


class TargetDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        stored: Stored,
        target_id: int | None,
        near: int,
        ticked: Sequence[int],
        make: Callable[[Sequence[int], Word], None],
    ) -> None:
        introduction = (
            "Tick its words with Space. They need not be adjacent. Targets that they overlap are replaced."
        )
        super().__init__(parent, "Edit the target" if target_id else "Add a target", "Save", introduction)
        self._inventory, self._document, self._make = session.project.inventory, stored.document, make
        document = stored.document
        sentence = document.sentence_at(near)
        last = max([near, *ticked])
        self._offered = range(max(sentence.first, near - _REACH), min(sentence.stop, last + _REACH))
        self.words = QListWidget()
        self.words.setFlow(QListView.Flow.LeftToRight)
        self.words.setWrapping(True)
        self.words.setSpacing(2)
        self.words.setResizeMode(QListView.ResizeMode.Adjust)
        self.words.setFixedHeight(9 * self.fontMetrics().height())
        for at in self._offered:
            item = QListWidgetItem(one_line(document.text[slice(*document.tokens[at][:2])]), self.words)
            item.setCheckState(Qt.CheckState.Checked if at in ticked else Qt.CheckState.Unchecked)
        self.words.setCurrentRow(self._offered.index(near))
        self.lemma, self.pos_, self.senses = QLineEdit(), PartOfSpeech(), Label(muted=True)
        self.fields.addRow("&Words:", self.words)
        self.fields.addRow("&Lemma:", self.lemma)
        self.fields.addRow("&Part of speech:", self.pos_)
        self.fields.addRow("", self.senses)
        self.lemma.textChanged.connect(self._count_senses)
        self.pos_.currentIndexChanged.connect(self._count_senses)
        self.words.itemChanged.connect(self._propose)
        if target_id:
            self._fill(stored.target(target_id).word)
        else:
            self._propose()
        self.words.setFocus()

    def _ticked(self) -> list[int]:
        return [
            at
            for row, at in enumerate(self._offered)
            if self.words.item(row).checkState() == Qt.CheckState.Checked
        ]

    def _propose(self) -> None:
        if tokens := self._ticked():
            self._fill(targets.propose(self._inventory, self._document, tokens))

    def _fill(self, word: Word) -> None:
        self.lemma.setText(word.written)
        self.pos_.choose(word.pos)

    def _count_senses(self) -> None:
        count = len(self._inventory.candidates(self.lemma.text().strip(), self.pos_.currentData()))
        self.senses.setText(
            counted(count, "sense") if count else "No senses yet: you can add one afterwards."
        )

    def submit(self) -> None:
        if not self._ticked():
            raise AnnotatorError("tick at least one word.")
        self._make(self._ticked(), Word.of(checked_lemma(self.lemma.text()), self.pos_.currentData()))
