"""Pasting or loading the headword list."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QWidget

from annotator.formats.headwords import parse_headwords, read_headwords
from annotator.gui import messages
from annotator.gui.forms import Form, pick
from annotator.gui.session import Session
from annotator.gui.widgets import button
from annotator.project.scope import set_headwords
from annotator.wording import counted

_INTRODUCTION = (
    "A word on each line, with a part of speech and a quota if you wish. Navigation, suggestions, progress "
    "and exports then keep to these words. Empty the list to work on every word again. Ctrl+Enter saves."
)


class HeadwordDialog(Form):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Headword list", "Save", _INTRODUCTION)
        self._parent, self._session, self._known = parent, session, session.project.inventory.has
        self.text = QPlainTextEdit(
            tabChangesFocus=True, placeholderText="interest, noun, 100\nshare\ninterest rate"
        )
        self.text.setPlainText("\n".join(map(str, session.scope.entries)))
        self.text.setAccessibleName("Headwords")
        load = button("&Load a file…", self._pick)
        load.setAutoDefault(False)
        self.fields.addRow(self.text)
        self.fields.addRow(load)
        self.text.setFocus()

    def _pick(self) -> None:
        folder, kinds = self._session.project.path.parent, "Word lists (*.txt *.csv *.tsv);;All files (*)"
        pick(self, "Load a headword list", folder, QFileDialog.FileMode.ExistingFile, kinds, self._load)

    def _load(self, paths: list[Path]) -> None:
        self.text.setPlainText("\n".join(map(str, read_headwords(paths[0], self._known))))
        self.text.setFocus()

    def submit(self) -> None:
        session, parent, entries = (
            self._session,
            self._parent,
            parse_headwords(self.text.toPlainText(), self._known),
        )

        def report() -> None:
            if unmatched := session.counted().unmatched():
                lines = [
                    f"{len(unmatched):,} of the {counted(len(entries), 'headword')} match no target:",
                    *unmatched,
                ]
                QTimer.singleShot(0, parent, lambda: messages.inform(parent, lines))  # once this has closed

        message = f"Working on {counted(len(entries), 'headword')}" if entries else "Working on every word"
        session.perform(set_headwords(entries), message, report)
