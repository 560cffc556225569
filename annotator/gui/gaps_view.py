"""The Gaps view: words and phrases that the inventory lacks, and uses of known words that fit no sense."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QTreeWidget, QTreeWidgetItem, QWidget

from annotator.corpus import Word
from annotator.gui import widgets
from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.gui.widgets import Label
from annotator.progress import Progress
from annotator.project.concordance import Lines, Places
from annotator.project.gaps import Misfit, Missing, misfits, missing_words, unsettled
from annotator.systems.catalogue import find_system
from annotator.systems.ragged import Ints
from annotator.systems.serving import obstacle

T = TypeVar("T")

_KEYS = "Enter shows the lines. + adds the word or the sense. Tab goes to the other list."


class GapsView(QWidget):
    """Each list is made when the view is opened, unless nothing that it depends on has changed."""

    string_chosen = Signal(str, object)
    cluster_chosen = Signal(str, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.missing: list[Missing] = []
        self.clusters: list[tuple[Word, Ints]] = []
        self._made: dict[QTreeWidget, object] = {}  # what each list was made from
        self._tasks: dict[QTreeWidget, tuple[object, Task]] = {}  # and the last that was started for it
        self.words = widgets.tree("Missing words", ["Word or phrase", "Kind", "Times"])
        self.senses = widgets.tree("Missing senses", ["Word", "Lines", "Fit", "The most typical line"])
        self._notes = {self.words: Label(muted=True, wrap=True), self.senses: Label(muted=True, wrap=True)}
        self.words.header().setDefaultSectionSize(3 * self.fontMetrics().height())
        layout = QGridLayout(self)
        titles = {self.words: "Words and phrases with no entry", self.senses: "Uses that fit no gloss well"}
        for column, (tree, title) in enumerate(titles.items()):
            for row, widget in enumerate([Label(title, size=1.15, bold=True), self._notes[tree], tree]):
                layout.addWidget(widget, row, column)
            tree.itemDoubleClicked.connect(self._open)
            layout.setColumnStretch(column, 2 + column)
        layout.addWidget(Label(_KEYS, muted=True, wrap=True), 3, 0, 1, 2)
        self.setFocusProxy(self.words)
        for changed in (session.edited, session.following, session.advised):
            changed.connect(self.refresh)

    @property
    def word(self) -> Word | None:
        if self.focusWidget() is self.senses:
            return self.clusters[self.senses.currentIndex().row()][0] if self.clusters else None
        return self.missing[self.words.currentIndex().row()].word if self.missing else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open()
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        if (word := self.word) and self.focusWidget() is self.senses:
            targets = self.clusters[self.senses.currentIndex().row()][1]
            self.cluster_chosen.emit(f"{word.written} ({word.kind}), fitting no gloss well", targets)
        elif word:
            self.string_chosen.emit(f"{word.written.removesuffix('y' if word.pos != 'ADV' else '')}*", word)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        while self._tasks and not event.spontaneous():
            self._tasks.popitem()[1][1].cancel()

    def refresh(self) -> None:
        session = self._session
        if not self.isVisible():
            return
        documents, advice = session.documents, session.shown_advice
        self._make(
            self.words,
            (documents, session.project.inventory),
            partial(missing_words, session.project, documents),
            self._show_words,
        )
        cause = obstacle(find_system("encoder"), session.project.lexicon)
        if advice and not cause:
            census = session.counted()
            self._make(
                self.senses,
                (advice, census.standing.last, session.scope),
                partial(misfits, advice, unsettled(census)),
                self._show_senses,
            )
        else:
            if self.senses in self._tasks:
                self._tasks.pop(self.senses)[1].cancel()
            self._show_senses([])
            self._made.pop(self.senses, None)
            note = "It shows once Combined has run." if session.showing else "Hidden while you label blind."
            self._notes[self.senses].setText(f"This takes the encoder, and {cause}." if cause else note)

    def _make(
        self, tree: QTreeWidget, source: object, work: Callable[[Progress], T], show: Callable[[T], None]
    ) -> None:
        def done(found: T) -> None:
            show(found)
            self._made[tree] = source

        started, task = self._tasks.get(tree, (None, None))
        if source not in (self._made.get(tree), started):
            if task:
                task.cancel()
            self._notes[tree].setText("Looking…")
            self._tasks[tree] = source, self._session.tasks.start("Looking for gaps", work, done)

    def _show_words(self, missing: list[Missing]) -> None:
        self.missing = missing
        note = "The commonest first, among those in lower case." if missing else "None occurs often enough."
        self._fill(self.words, [[word.written, word.kind, f"{count:,}"] for word, count in missing], note)

    def _show_senses(self, found: list[Misfit]) -> None:
        session = self._session
        census = session.counted()
        session.exposure.record("suggestions", (int(census.documents[each.targets[0]]) for each in found))
        self.clusters = [(census.word(each.targets[0]), each.targets) for each in found]
        places = Places.of(census, np.array([each.targets[0] for each in found], np.int64))
        lines = Lines(places, session.texts)
        rows = [
            [
                f"{word.written} ({word.kind})",
                f"{len(targets):,}",
                f"{each.fit:.2f}",
                "…{}[{}]{}…".format(*lines.context(at, 32)),
            ]
            for at, ((word, targets), each) in enumerate(zip(self.clusters, found, strict=True))
        ]
        note = (
            "For each word, a cluster of like occurrences. The worst fit comes first."
            if found
            else "None found."
        )
        self._fill(self.senses, rows, note)

    def _fill(self, tree: QTreeWidget, rows: list[list[str]], note: str) -> None:
        current = max(tree.currentIndex().row(), 0)
        tree.clear()
        tree.addTopLevelItems([QTreeWidgetItem(row) for row in rows])
        for column in range(tree.columnCount() - 1):
            tree.resizeColumnToContents(column)
            tree.setColumnWidth(column, min(tree.columnWidth(column), 10 * self.fontMetrics().height()))
        if item := tree.topLevelItem(min(current, len(rows) - 1)):
            tree.setCurrentItem(item)
            item.setSelected(tree is self.focusWidget())
        self._notes[tree].setText(note)
