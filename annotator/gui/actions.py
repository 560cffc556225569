"""Every action, as data. The menus, the palette and the sheet of keys are made from this list."""

import re
from collections.abc import Callable, Iterator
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

from annotator.gui.adjudicate_view import LETTERS
from annotator.gui.palette import Command
from annotator.project.concordance import Sort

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


_SORT_KEYS = {
    "READING": "Ctrl+Down",
    "LEFT": "Ctrl+Left",
    "RIGHT": "Ctrl+Right",
    "SENSE": "Shift+S",
    "CONFIDENCE": "Shift+C",
    "LIKENESS": "Shift+L",
}

_SERIES = {  # of unlisted actions, under the first of each
    "sense-1": ("1 to 9", "Choose That Sense"),
    "take-A": (f"A to {LETTERS[-1]}", "Take That Choice, When Adjudicating"),
}

MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("new", "&New Project…", (_Key.New,), "lexicon"),
        Action("open", "&Open Project…", (_Key.Open,), "lexicon"),
        Action("recent", "Open &Recent", (), "lexicon"),
        Action("demo", "Open the &Demo", (), "lexicon"),
        Action("inventories", "&Inventories…", (), "lexicon"),
        None,
        Action("import", "&Add Documents or Keys…", ("Ctrl+I",), "lexicon"),
        Action("import-folder", "Add a &Folder…", ("Ctrl+Shift+I",), "lexicon"),
        Action("paste", "Add Pasted Te&xt…", (_Key.Paste,), "whole"),
        Action("headwords", "Head&word List…", ("Ctrl+Shift+H",), "whole"),
        None,
        Action("export", "&Export…", ("Ctrl+E",), "documents"),
        Action("save-report", "Save Report as &HTML, JSON or CSV…", ("Ctrl+Shift+E",), "reviewing"),
        Action("save-profile-html", "Save &Profile as HTML…", (), "profile"),
        Action("save-profile-csv", "Save Profile as CS&V…", (), "profile"),
        None,
        Action("restore", "Restore a &Backup…", (), "lexicon"),
        Action("continue-in-copy", "Continue in a Cop&y…"),
        None,
        Action("annotator", "Change Anno&tator…", (), "own"),
        Action("close", "&Close Project", (_Key.Close,)),
        Action("quit", "&Quit", ("Ctrl+Q",), "always"),
    ],
    "&Edit": [
        Action("undo", "&Undo", (_Key.Undo,), "undo"),
        Action("redo", "&Redo", (_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"), "redo"),
        Action("copy", "&Copy the Sentence", (_Key.Copy,), "reading"),
        None,
        Action("edit-target", "&Edit the Target…", ("E",), "deciding"),
        Action("join", "&Join with the Next Word", ("J",), "deciding"),
        Action("split", "&Split the Multiword", ("S",), "deciding"),
        Action("add-target", "Add a &Target…", ("T",), "deciding"),
        Action("remove-target", "Re&move the Target", ("X",), "deciding"),
        None,
        Action("add-sense", "&Add a Sense or a Word…", ("+", "Ctrl+Shift+N")),
        Action("edit-sense", "Edit, Merge or Retire an &Own Sense…", ("F4",)),
        None,
        Action("document-details", "Re&name Document or Set Collection…", ("F2",), "shelving"),
        Action("remove-document", "Remove &Document", ("Ctrl+Shift+Del",), "shelving"),
    ],
    "&Decide": [
        Action("accept", "&Accept the Highlighted Sense", ("Return", "Enter"), "choosing"),
        *(
            Action(f"sense-{n}", f"Choose Sense {n}", (str(n),), "choosing", listed=False)
            for n in range(1, 10)
        ),
        Action("toggle", "Add or Take Away the &Highlighted Sense", ("Space",), "choosing"),
        Action("filter", "&Filter the Senses", ("/", _Key.Find), "choosing"),
        Action("other-pos", "Senses of Another &Part of Speech", ("P",), "deciding"),
        None,
        Action("no-sense", "&No Sense Fits", ("0",), "choosing"),
        Action("name", "Flag as a Na&me", ("N",), "choosing"),
        Action("defective", "Flag as &Defective Text", ("D",), "deciding"),
        Action("unsure", "Flag as &Unsure", ("U",), "choosing"),
        Action("note", "Write a N&ote…", ("M",), "choosing"),
        Action("withdraw", "C&lear the Decision", ("Del", "Backspace"), "choosing"),
        None,
        Action("accept-sentence", "Accept the &Sentence", ("A",), "accepting"),
        Action("accept-bulk", "Accept in &Bulk…", ("Ctrl+B",), "suggesting"),
        Action("spot-check", "&Return to the Spot Check", ("Ctrl+Shift+B",), "checking"),
        Action("list-bulk", "L&ist Bulk Decisions", (), "documents"),
    ],
    "&Go": [
        Action("skip", "&Next Undecided Word", ("Tab",), "choosing", repeats=True),
        Action("skip-back", "&Previous Undecided Word", ("Shift+Tab",), "choosing", repeats=True),
        Action("next", "Next &Word", ("Right",), "reading", repeats=True),
        Action("previous", "Previous W&ord", ("Left",), "reading", repeats=True),
        Action("sense-down", "Next &Sense", ("Down",), "senses", repeats=True),
        Action("sense-up", "Previous S&ense", ("Up",), "senses", repeats=True),
        None,
        Action("next-document", "Next &Document", ("Ctrl+PgDown", "]"), "documents", repeats=True),
        Action("previous-document", "Previous Do&cument", ("Ctrl+PgUp", "["), "documents", repeats=True),
        Action("focus", "Documents, Words, and &Back", ("F6",), "documents"),
        Action("search-words", "Searc&h the List of Words", ("F3",), "documents"),
        Action("look-up", "&Look Up a Word or String", ("Ctrl+L",)),
        None,
        Action("order", "Review Orde&r"),
        Action("next-order", "Next Review Order", ("O",), "reading"),
        Action("several-only", "Pass Over Words with One Sense", (), "always", checkable=True),
    ],
    "&Lines": [
        Action("word-lines", "&Concordance of This Word", ("C",), "deciding"),
        Action("read-line", "&Read This Line in Its Document", ("R",), "lines"),
        Action("widen", "&Widen the Context", ("W",), "lines"),
        Action("line-sense-down", "&Next Sense for This Line", ("Right",), "lines", repeats=True),
        Action("line-sense-up", "&Previous Sense for This Line", ("Left",), "lines", repeats=True),
        None,
        *(
            Action(f"sort-{s.name.lower()}", f"Sort by {s.capitalize()}", (_SORT_KEYS[s.name],), "lines")
            for s in Sort
        ),
        Action("group", "&Group by Suggested Sense", ("G",), "lines"),
        Action("related", "&Include Multiwords and Other Parts of Speech", ("I",), "lines"),
    ],
    "&Suggestions": [
        Action("system", "&Show Suggestions From", (), "following"),
        Action("settings", "S&ettings of This System…", (), "following"),
        None,
        Action("suggest", "Suggest for &All Documents", ("F5",), "systems"),
        Action("baselines", "Run All &Baselines", (), "systems"),
        Action("cancel", "&Cancel", ("Ctrl+.",), "busy"),
    ],
    "&Task": [
        Action("new-task", "&New Task…", ("Ctrl+T",), "shelving"),
        Action("task", "&Work On", (), "own"),
        Action("top-up", "&Top Up…", (), "task"),
        Action("terms", "&Guidelines and Settings…", (), "task"),
        Action("guidelines", "&Show or Hide the Guidelines", ("Ctrl+G",), "guided"),
        Action("delete-task", "&Delete the Task…", (), "task"),
        None,
        Action("hand-out", "&Hand Out…", (), "task"),
        Action("merge", "&Merge Files…", ("Ctrl+M",)),
        None,
        *(
            Action(f"take-{key}", f"Take Choice {key}", (key,), "adjudicating", listed=False)
            for key in LETTERS
        ),
        Action("next-list", "Next &List to Adjudicate", ("L",), "adjudicating"),
        Action("vote", "Majority &Vote…", (), "reviewing"),
        None,
        Action("publish", "&Publish…", (), "task"),
    ],
    "&View": [
        Action("read", "&Read", ("Ctrl+1",)),
        Action("report", "Re&port", ("Ctrl+2",), "own"),
        Action("concordance", "&Concordance", ("Ctrl+3",)),
        Action("profile", "&Word Profile", ("Ctrl+4",)),
        Action("browser", "Sense &Browser", ("Ctrl+5",)),
        Action("gaps", "&Gaps in the Inventory", ("Ctrl+6",)),
        Action("adjudicate", "&Adjudicate", ("Ctrl+7",), "own"),
        Action("agreement", "Agree&ment", ("Ctrl+8",), "own"),
        Action("alike", "&Decided Sentences Like This One", ("L",), "deciding", checkable=True),
        None,
        Action("larger", "&Larger Text", (_Key.ZoomIn, "Ctrl+="), "always", repeats=True),
        Action("smaller", "&Smaller Text", (_Key.ZoomOut,), "always", repeats=True),
        Action("theme", "&Theme", (), "always"),
    ],
    "&Help": [
        Action("palette", "&Commands…", ("Ctrl+K", "Ctrl+Shift+P"), "always"),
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
                if entry.id not in ("about", "quit"):  # or macOS takes "Settings…" for the app's own
                    action.setMenuRole(QAction.MenuRole.NoRole)
                action.triggered.connect(lambda checked=False, id=entry.id: run(id))
                (menu if entry.listed else window).addAction(action)
                self._made[entry.id] = entry, action

    def __getitem__(self, id: str) -> QAction:
        return self._made[id][1]

    def enable(self, holding: set[str]) -> None:
        for entry, action in self._made.values():
            action.setEnabled(entry.when == "always" or entry.when in holding)

    def available(self) -> list[Command]:
        """The actions that are enabled now, with each entry of their submenus."""
        return [
            command
            for entry, action in self._made.values()
            if entry.listed and entry.id != "palette"
            for command in _commands(action, "")
        ]

    def submenu(self, id: str, parent: QWidget, fill: Callable[[QMenu], None]) -> QMenu:
        """Make the action a submenu, which is filled each time that it opens."""
        menu = QMenu(parent)

        def refill() -> None:
            menu.clear()
            fill(menu)

        menu.aboutToShow.connect(refill)
        self[id].setMenu(menu)
        return menu


def _commands(action: QAction, above: str) -> Iterator[Command]:
    title, menu = above + re.sub("&(.)", r"\1", action.text()), action.menu()
    if not action.isEnabled() or action.isSeparator():
        return
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()
        for entry in menu.actions():
            yield from _commands(entry, f"{title}: ")
    else:
        yield Command(
            title, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action.trigger
        )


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
            if entry and entry.keys and (entry.listed or entry.id in _SERIES):
                first = _sequences(entry)[0].toString(QKeySequence.SequenceFormat.NativeText)
                keys, name = _SERIES.get(entry.id, (first, entry.title.replace("&", "").removesuffix("…")))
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
