"""Every action, as data. The menus and the sheet of keys are made from this list."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMainWindow,
    QMenu,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

_Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Action:
    id: str
    title: str
    keys: tuple[str | _Key, ...] = ()
    when: str = "project"  # what must hold for it to be enabled: see Actions.enable
    repeats: bool = False  # while its key is held; never so for a decision
    checkable: bool = False
    listed: bool = True


MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("new", "&New Project…", (_Key.New,), "lexicon"),
        Action("open", "&Open Project…", (_Key.Open,), "lexicon"),
        Action("recent", "Open &Recent", (), "lexicon"),
        Action("demo", "Open the &Demo", (), "lexicon"),
        None,
        Action("import", "&Add Documents or Keys…", ("Ctrl+I",), "lexicon"),
        Action("import-folder", "Add a &Folder…", ("Ctrl+Shift+I",), "lexicon"),
        Action("export", "&Export…", ("Ctrl+E",), "documents"),
        Action("save-report", "Save Report as &HTML…", ("Ctrl+Shift+E",), "documents"),
        None,
        Action("annotator", "Change Anno&tator…"),
        Action("close", "&Close Project", (_Key.Close,)),
        Action("quit", "&Quit", ("Ctrl+Q",), "always"),
    ],
    "&Edit": [
        Action("undo", "&Undo", (_Key.Undo,), "undo"),
        Action("redo", "&Redo", (_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
        None,
        Action("accept", "&Accept the Highlighted Sense", ("Return", "Enter"), "reading"),
        *(
            Action(f"sense-{n}", f"Choose Sense {n}", (str(n),), "reading", listed=False)
            for n in range(1, 10)
        ),
        Action("no-sense", "&No Sense Fits", ("0",), "reading"),
        Action("withdraw", "C&lear the Decision", ("Del", "Backspace"), "reading"),
        Action("filter", "&Filter the Senses", ("/", _Key.Find), "reading"),
        None,
        Action("copy", "&Copy the Sentence", (_Key.Copy,), "reading"),
    ],
    "&Go": [
        Action("skip", "&Next Undecided Word", ("Tab",), "reading", repeats=True),
        Action("skip-back", "&Previous Undecided Word", ("Shift+Tab",), "reading", repeats=True),
        Action("next", "Next &Word", ("Right",), "reading", repeats=True),
        Action("previous", "Previous W&ord", ("Left",), "reading", repeats=True),
        Action("sense-down", "Next &Sense", ("Down",), "reading", repeats=True),
        Action("sense-up", "Previous S&ense", ("Up",), "reading", repeats=True),
        None,
        Action("next-document", "Next &Document", ("Ctrl+PgDown", "]"), "documents", repeats=True),
        Action("previous-document", "Previous Do&cument", ("Ctrl+PgUp", "["), "documents", repeats=True),
        Action("focus", "Document &List, and Back", ("F6",), "documents"),
        None,
        Action("order", "Review Orde&r"),
        Action("next-order", "Next Review Order", ("O",), "reading"),
        Action("several-only", "Pass Over Words with One Sense", (), "always", checkable=True),
    ],
    "&Suggestions": [
        Action("system", "&Show Suggestions From"),
        Action("settings", "S&ettings of This System…"),
        None,
        Action("suggest", "Suggest for &All Documents", ("F5",), "documents"),
        Action("baselines", "Run All &Baselines", (), "documents"),
        Action("cancel", "&Cancel", ("Ctrl+.",), "busy"),
    ],
    "&View": [
        Action("read", "&Read", ("Ctrl+1",)),
        Action("report", "Re&port", ("Ctrl+2",)),
        Action("alike", "&Decided Sentences Like This One", ("L",), "reading", checkable=True),
        None,
        Action("larger", "&Larger Text", (_Key.ZoomIn, "Ctrl+="), "always", repeats=True),
        Action("smaller", "&Smaller Text", (_Key.ZoomOut,), "always", repeats=True),
        Action("theme", "&Theme", (), "always"),
    ],
    "&Help": [
        Action("keys", "&Keys", ("F1",), "always"),
        Action("about", "&About Sense Annotator", (), "always"),
    ],
}


class Actions:
    def __init__(self, window: QMainWindow, run: Callable[[str], None]) -> None:
        self._made: dict[str, tuple[Action, QAction]] = {}
        for title, entries in MENUS.items():
            menu = window.menuBar().addMenu(title)
            for entry in entries:
                if entry is None:
                    menu.addSeparator()
                    continue
                action = QAction(entry.title, window, checkable=entry.checkable, autoRepeat=entry.repeats)
                action.setShortcuts(_sequences(entry))
                action.triggered.connect(lambda checked=False, id=entry.id: run(id))
                (menu if entry.listed else window).addAction(action)
                self._made[entry.id] = entry, action

    def __getitem__(self, id: str) -> QAction:
        return self._made[id][1]

    def enable(self, holding: set[str]) -> None:
        for entry, action in self._made.values():
            action.setEnabled(entry.when == "always" or entry.when in holding)

    def submenu(self, id: str, parent: QWidget, fill: Callable[[QMenu], None]) -> QMenu:
        """Make the action a submenu, which is filled each time that it opens."""
        menu = QMenu(parent)

        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)
        self[id].setMenu(menu)
        return menu


def _sequences(action: Action) -> list[QKeySequence]:
    """Each once: Qt ignores a key that is bound twice."""
    found = [
        s
        for key in action.keys
        for s in ([QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key))
    ]
    return list({sequence.toString(): sequence for sequence in found}.values())


def show_keys(parent: QWidget) -> None:
    rows = []
    for title, entries in MENUS.items():
        rows.append(f"<tr><td colspan=2><h3>{title.replace('&', '')}</h3></td></tr>")
        for entry in entries:
            if entry and entry.keys and (entry.listed or entry.id == "sense-1"):
                keys = (
                    _sequences(entry)[0].toString(QKeySequence.SequenceFormat.NativeText)
                    if entry.listed
                    else "1 to 9"
                )
                name = entry.title.replace("&", "").removesuffix("…") if entry.listed else "Choose That Sense"
                rows.append(f"<tr><td><b>{escape(keys)}</b></td><td>{name}</td></tr>")
    dialog, text = QDialog(parent), QTextBrowser()
    dialog.setWindowTitle("Keys")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    text.setHtml(f"<table cellpadding=3>{''.join(rows)}</table>")
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    layout = QVBoxLayout(dialog)
    layout.addWidget(text)
    layout.addWidget(buttons)
    dialog.resize(28 * dialog.fontMetrics().height(), round(0.85 * parent.height()))
    dialog.open()
