"""The dialog that makes a document of pasted text."""

from collections.abc import Callable

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from annotator.errors import AnnotatorError
from annotator.gui.forms import Form

_SHOWN = 100_000  # characters: a longer text cannot be edited, as laying it out would stall the window


class PasteDialog(Form):
    """It opens with what the clipboard holds."""

    def __init__(self, parent: QWidget, add: Callable[[str, str], object]) -> None:
        self._add, self._pasted = add, QApplication.clipboard().text()
        is_long = len(self._pasted) > _SHOWN
        introduction = f"This is the start of {len(self._pasted):,} characters. All of them will be added."
        super().__init__(parent, "Paste text", "Add", introduction * is_long)
        self.title = QLineEdit(placeholderText="Its first words", maxLength=100)
        self.text = QPlainTextEdit(
            readOnly=is_long, tabChangesFocus=True, placeholderText="Paste or type here"
        )
        self.text.setPlainText(self._pasted[: _SHOWN // 20 if is_long else None])
        self.text.setMinimumHeight(14 * self.fontMetrics().height())
        self.fields.addRow("&Title:", self.title)
        self.fields.addRow("Te&xt:", self.text)
        (self.title if self._pasted.strip() else self.text).setFocus()

    def submit(self) -> None:
        """Qt changes line ends, so the widget is read only if the text was edited there."""
        shown = self.text.document()
        text = shown.toRawText().replace("\u2029", "\n") if shown.isModified() else self._pasted
        if not text.strip():
            raise AnnotatorError("there is no text to add.")
        self._add(self.title.text().strip() or " ".join(text.lstrip()[:60].split()[:5]), text)
