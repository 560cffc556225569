"""Accepting everything above a confidence: choose what, decide a random sample, then confirm."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from annotator.corpus import Word
from annotator.errors import AnnotatorError
from annotator.gui import messages
from annotator.gui.forms import Form
from annotator.gui.session import Session
from annotator.gui.widgets import Label
from annotator.project import bulk
from annotator.project.advice import Advice
from annotator.project.bulk import SpotCheck
from annotator.project.decisions import Step
from annotator.systems.ragged import Ints
from annotator.wording import counted


class BulkAcceptance:
    def __init__(self, parent: QWidget, session: Session, show: Callable[[str, Ints], None]) -> None:
        self._parent, self._session, self._show = parent, session, show
        self.check: SpotCheck | None = None  # under way, or finished and not yet accepted
        self._left = (0, 0)  # of its sample: undecided, and decided unseen
        self._documents: set[int] = set()  # the project's, when it was drawn
        session.counts_changed.connect(self._follow)
        for changed in (session.following, session.edited):
            changed.connect(self._drop_if_void)

    def _drop_if_void(self) -> None:
        if not (self._session.showing and self._documents <= self._session.rows.keys()):
            self.check = None

    def resume(self) -> None:
        """Show the sample again, and the result if there is one."""
        if check := self.check:
            more = f", and then accept {len(check.rest):,} more" * bool(len(check.rest))
            self._show(f"Spot check: decide these{more}", check.sample)
            self._left = (-1, -1)
            self._follow()

    def _follow(self) -> None:
        if check := self.check:
            earlier, self._left = self._left, check.left(self._session.counted())
            undecided, unseen = self._left
            if earlier[0] and unseen and not undecided:
                note = (
                    f"{counted(unseen, 'line')} of the sample got a label unseen. Go to each and decide it."
                )
                messages.inform(self._parent, [note])
            elif any(earlier) and not any(self._left):
                self._conclude(check)

    def ask(self, word: Word | None, document_id: int | None) -> None:
        session = self._session
        if not session.advice:
            raise AnnotatorError("Combined has no suggestions yet. Try again when it has run.")
        census = session.counted()
        scopes = {f"The {word.kind} “{word.written}”": census.targets([word])} if word else {}
        if document_id:
            scopes[f"The document {session.info(document_id).title}"] = np.flatnonzero(
                census.documents == document_id
            )
        scopes["The headwords" if session.scope else "The whole project"] = np.arange(len(census.mine))
        BulkDialog(self._parent, session, scopes, self._draw).open()

    def _draw(self, advice: Advice, targets: Ints, poor_fits: bool, size: int) -> None:
        def drawn(kept: Ints) -> None:
            if not len(kept):
                raise AnnotatorError(
                    "none of those targets fits any gloss well, so there is nothing to accept."
                )
            self.check = SpotCheck(advice, kept, size, np.random.default_rng())
            self._documents = set(self._session.rows)
            self.resume()

        if poor_fits:
            drawn(targets)
        else:
            self._session.tasks.start("Checking the glosses", partial(bulk.fitting, advice, targets), drawn)

    def _conclude(self, check: SpotCheck) -> None:
        session = self._session
        precision, changes = check.precision(session.census), check.acceptance(session.census)
        found = (
            f"{precision.right} of the {precision.checked} suggestions were right: a precision of "
            f"{precision.right / precision.checked:.0%}, "
            f"and with 95% confidence at least {int(100 * precision.lower_bound)}%."
        )
        if not changes:
            self.check = None
            messages.inform(self._parent, [found, "There are no others to accept."])
            return
        count = counted(len(changes), "suggestion")
        question = f"{found}\n\nAccept the other {count} unread? Each will be marked as decided in bulk."
        question += " If you cancel, Ctrl+Shift+B asks again."

        def accept() -> None:
            self.check = None
            session.perform(Step(check.acceptance(session.counted()), []), f"Accepted {count} in bulk")

        messages.confirm(self._parent, question, "&Accept", accept)


class BulkDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        scopes: dict[str, Ints],
        draw: Callable[[Advice, Ints, bool, int], None],
    ) -> None:
        introduction = (
            "First you decide a random sample. Then you see how often it was right, and say whether to go on."
        )
        super().__init__(parent, "Accept in bulk", "Draw the sample", introduction)
        self._session, self._scopes, self._draw = session, scopes, draw
        self.scope = QComboBox()
        self.scope.addItems(list(scopes))
        self.least = QSpinBox(minimum=0, maximum=99, value=90, suffix="%")
        self.size_ = QSpinBox(minimum=10, maximum=500, value=bulk.SAMPLE)
        self.one_sense = QCheckBox("Include words with &one sense")
        self.poor_fits = QCheckBox("Include occurrences that &fit no gloss well")
        self.count = Label(muted=True)
        self.fields.addRow("&In:", self.scope)
        self.fields.addRow("&Confidence at least:", self.least)
        self.fields.addRow("&Sample:", self.size_)
        for widget in (self.one_sense, self.poor_fits, self.count):
            self.fields.addRow("", widget)
        for changed in (self.scope.currentIndexChanged, self.least.valueChanged, self.one_sense.toggled):
            changed.connect(self._count)
        self._count()
        self.scope.setFocus()

    def _targets(self) -> Ints:
        session, among = self._session, self._scopes[self.scope.currentText()]
        assert session.advice
        return bulk.confident(
            session.counted(), session.advice, among, self.least.value() / 100, self.one_sense.isChecked()
        )

    def _count(self) -> None:
        self.count.setText(f"{counted(len(self._targets()), 'undecided target')} with that confidence")

    def submit(self) -> None:
        if not len(targets := self._targets()):
            raise AnnotatorError("no undecided target there has that confidence.")
        assert self._session.advice
        self._draw(self._session.advice, targets, self.poor_fits.isChecked(), self.size_.value())
