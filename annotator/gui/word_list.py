"""The project's words, each with its frequency, its progress and a bar of its senses."""

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QVBoxLayout, QWidget

from annotator.corpus import Word
from annotator.gui.row_table import RowTable
from annotator.gui.session import Session
from annotator.gui.theme import colours
from annotator.gui.widgets import Index, as_tooltip, search_field
from annotator.project.decisions import Step
from annotator.project.usage import shares

_KINDS = {"NOUN": "n", "VERB": "v", "ADJ": "adj", "ADV": "adv"}


class WordList(QWidget):
    """Commonest first. With a headword list, only its words."""

    chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.numbers: list[int] = []  # of each row's word, in the census
        self._shares: dict[Word, list[tuple[int, int]]] = {}
        self._changed: set[Word] = set()
        self._stale: set[Word] = set()
        self._wanted: dict[Word, None] = {}
        self._counter = QTimer(self, interval=1)
        self._counter.timeout.connect(self._count)
        self.search, self.table = search_field("Search the words", "Search"), RowTable("Words", 2.2)
        self._model = _Model(self)
        self.table.setModel(self._model)
        self.table.setItemDelegate(_Delegate(self))
        layout, margin = QVBoxLayout(self), QVBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(4)
        margin.setContentsMargins(8, 0, 8, 0)
        margin.addWidget(self.search)
        layout.addLayout(margin)
        layout.addWidget(self.table)
        self._soon = QTimer(self, singleShot=True, interval=400)  # so that no key press waits for the bars
        self._soon.timeout.connect(self._repaint)
        self.search.textChanged.connect(self._fill)
        self.table.clicked.connect(self._choose)
        session.census_grew.connect(self._renew)
        session.advised.connect(self._renew)
        session.following.connect(lambda: self._shares.clear())
        session.following.connect(self._renew)
        session.stepped.connect(self._take_step)

    @property
    def word(self) -> Word | None:
        row = max(self.table.currentIndex().row(), 0)
        return self.session.census.words[self.numbers[row]] if self.numbers else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter chooses, from the search field too, and Down goes from there into the list."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() == Qt.Key.Key_Down and self.search.hasFocus():
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def _choose(self) -> None:
        if self.word:
            self.chosen.emit(self.word)

    def _renew(self) -> None:
        self._stale.update(self._shares)
        self._fill(keep=True)

    def _fill(self, *_: object, keep: bool = False) -> None:
        census, wanted = self.session.census, "_".join(self.search.text().lower().split())
        shown = (census.frequencies > 0) & (np.arange(len(census.words)) > 0)
        if census.scope:
            shown &= census.entries >= 0
        found = np.flatnonzero(shown)
        numbers = found[np.argsort(-census.frequencies[found], kind="stable")].tolist()
        if wanted:
            lemmas = {n: census.words[n].lemma for n in numbers if wanted in census.words[n].lemma}
            numbers = sorted(lemmas, key=lambda n: (lemmas[n] != wanted, not lemmas[n].startswith(wanted)))
        if numbers != self.numbers:
            row, scrolled = self.table.currentIndex().row(), self.table.verticalScrollBar().value()
            current = self.numbers[row] if keep and row >= 0 else None
            self._model.beginResetModel()
            self.numbers = numbers
            self._model.endResetModel()
            if current in numbers:
                self.table.setCurrentIndex(self._model.index(numbers.index(current)))
            self.table.verticalScrollBar().setValue(scrolled * keep)
        self.table.viewport().update()

    def _take_step(self, step: Step) -> None:
        census = self.session.census
        self._changed.update(census.word(c.target_id) for c in step.changes if c.target_id < len(census.mine))
        if not self._soon.isActive():
            self._soon.start()

    def _repaint(self) -> None:
        self._stale |= self._changed
        self._changed.clear()
        self.table.viewport().update()

    def shares(self, word: Word) -> list[tuple[int, int]]:
        """As last counted. A common word takes a while, so each is counted in a turn of its own."""
        if word not in self._shares or word in self._stale:
            self._wanted[word] = None
            self._counter.start()
        return self._shares.get(word, [])

    def _count(self) -> None:
        session = self.session
        if self._wanted:
            word, _ = self._wanted.popitem()
            self._stale.discard(word)
            self._shares[word] = shares(
                session.census, word, session.shown_advice, session.showing, session.exposure
            )
        if not self._wanted:
            self._counter.stop()
            self.table.viewport().update()

    def progress(self, row: int) -> tuple[int, int]:
        """Decided, out of its occurrences or its quota."""
        census, number = self.session.census, self.numbers[row]
        quota = (
            census.scope.entries[census.entries[number]].quota
            if census.scope and census.entries[number] >= 0
            else None
        )
        return int(census.done[number]), int(min(census.frequencies[number], quota or len(census.mine)))


class _Model(QAbstractListModel):
    def __init__(self, words: WordList) -> None:
        super().__init__(words)
        self._words = words

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return len(self._words.numbers)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        census, number = self._words.session.census, self._words.numbers[index.row()]
        word, (done, wanted) = census.words[number], self._words.progress(index.row())
        text = f"{word.written}, {word.kind}\n{census.frequencies[number]:,} in all"
        text += f"; {done:,} of {wanted:,} decided"
        roles = {Qt.ItemDataRole.DisplayRole: word.written, Qt.ItemDataRole.AccessibleTextRole: text}
        return as_tooltip(text) if role == Qt.ItemDataRole.ToolTipRole else roles.get(Qt.ItemDataRole(role))


class _Delegate(QStyledItemDelegate):
    def __init__(self, words: WordList) -> None:
        super().__init__(words)
        self._words = words

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        """The bar has a colour for each sense: strong where it is decided, and pale where it is suggested."""
        census, number, palette = self._words.session.census, self._words.numbers[index.row()], colours()
        word, (done, wanted) = census.words[number], self._words.progress(index.row())
        painter.save()
        bar = self._words.table.paint_entry(
            painter, option, word.written, _KINDS.get(word.pos, ""), f"{done:,}/{wanted:,}", done >= wanted
        )
        painter.fillRect(bar, palette.faint)
        left, each = bar.x(), bar.width() / max(census.frequencies[number], 1)
        for place, counts in enumerate(self._words.shares(word)):
            for count, share in zip(counts, (1, 0.45), strict=True):
                painter.fillRect(
                    QRectF(left, bar.y(), count * each, bar.height()),
                    palette.tint(palette.of_sense(place), share),
                )
                left += count * each
        painter.restore()
