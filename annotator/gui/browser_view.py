"""The Senses view: look up any word, walk its relations, and see the project's examples of each sense."""

from functools import partial
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QTreeWidgetItem, QVBoxLayout, QWidget

from annotator.corpus import CONTENT_POS, Word
from annotator.gui.session import Session
from annotator.gui.theme import colours
from annotator.gui.widgets import Label, search_field, text_page, tree
from annotator.project.documents import Spot
from annotator.project.excerpts import Excerpts
from annotator.project.relations import related
from annotator.project.usage import usage_of
from annotator.report.profile import Example, best_examples

_EXAMPLES = 12
_KEYS = "Right opens a sense. Enter goes to a related word or an example, and Backspace goes back."


class _Item(QTreeWidgetItem):
    def __init__(self, texts: list[str], sense: int | None = None, spot: Spot | None = None) -> None:
        super().__init__(texts)
        self.sense, self.spot, self.is_filled = sense, spot, False
        if sense is not None:
            self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)


class BrowserView(QWidget):
    example_chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._excerpts = session, Excerpts(session.project)
        self._trail: list[tuple[str, int | None]] = []  # what was looked up, and the sense that was current
        self._shown, self._round = "", 0
        self.query = search_field("Word to look up", "Any word. Leave it empty for the project's own senses")
        self.tree = tree("Senses and relations", 2, is_flat=False)
        self.tree.setFrameShape(QFrame.Shape.NoFrame)
        self.tree.setExpandsOnDoubleClick(False)
        self.detail, self.hint = (
            text_page("The sense in full", 6),
            Label(_KEYS, muted=True, wrap=True),
        )
        self.detail.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 6, 8, 6)
        for widget, stretch in [(self.query, 0), (self.tree, 4), (self.detail, 1), (self.hint, 0)]:
            layout.addWidget(widget, stretch)
        self.tree.itemExpanded.connect(self._fill)
        self.tree.itemDoubleClicked.connect(self._follow)
        self.tree.currentItemChanged.connect(self._describe)
        for changed in (session.edited, session.following):
            changed.connect(lambda: self._list(self._shown, self._top_sense()))

    @property
    def _current(self) -> _Item | None:
        item = self.tree.currentItem()
        return item if isinstance(item, _Item) else None

    @property
    def sense(self) -> int | None:
        return self._current.sense if self._current else None

    @property
    def word(self) -> Word | None:
        return None if self.sense is None else self._session.project.inventory.word(self.sense)

    def _top_sense(self) -> int | None:
        """That of the word looked up, under which the current item lies."""
        item = self._current
        while item and isinstance(above := item.parent(), _Item):
            item = above
        return item.sense if item else None

    def take_focus(self) -> None:
        (self.tree if self.tree.topLevelItemCount() else self.query).setFocus()

    def look_up(self, query: str, sense: int | None = None) -> None:
        self._trail += [(self._shown, self._top_sense())] * bool(self.tree.topLevelItemCount())
        self._list(query, sense)
        self.take_focus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.query.hasFocus():
            self.look_up(self.query.text())
        elif event.key() == Qt.Key.Key_Backspace and self._trail:
            self._list(*self._trail.pop())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._current:
            self._follow(self._current)
        else:
            super().keyPressEvent(event)

    def _list(self, query: str, current: int | None) -> None:
        inventory, form = self._session.project.inventory, "_".join(query.lower().split())
        words = [
            Word(lemma, pos)
            for pos in CONTENT_POS
            for lemma in dict.fromkeys([form, *inventory.lexicon.lemmas(form, pos)])
        ]
        senses = [sense for word in words for sense in inventory.candidates(*word)]
        senses += (n for n, own in inventory.own.items() if not form or (own.retired and own.word in words))
        self._shown, self._round = query, self._round + 1
        self.query.setText(query)
        self.tree.clear()
        self.tree.addTopLevelItems([self._sense_item(sense, is_top=True) for sense in senses])
        self.tree.setColumnWidth(0, 19 * self.fontMetrics().height())
        if item := self.tree.topLevelItem(senses.index(current) if current in senses else 0):
            self.tree.setCurrentItem(item)
        else:
            self.detail.setPlainText(
                f"“{query}” has no senses. + adds the word."
                if form
                else "This project has no own senses yet."
            )

    def _sense_item(self, number: int, is_top: bool = False) -> _Item:
        inventory = self._session.project.inventory
        sense, word = inventory.sense(number), inventory.word(number)
        name = (
            f"{word.written}, {word.kind} {f'#{sense.number}' if sense.number else f'({sense.supersense})'}"
        )
        return _Item([name if is_top else ", ".join([word.written, *sense.synonyms]), sense.gloss], number)

    def _fill(self, item: QTreeWidgetItem) -> None:
        if not isinstance(item, _Item) or item.sense is None or item.is_filled:
            return
        session, sense, item.is_filled = self._session, item.sense, True
        inventory = session.project.inventory
        for title, senses in related(inventory, sense).items():
            group = self._add_group(item, f"{title} ({len(senses):,})", list(map(self._sense_item, senses)))
            group.setExpanded(len(senses) <= 3)
        item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.DontShowIndicatorWhenChildless)
        usage = usage_of(session.counted(), inventory.word(sense), session.shown_advice, session.showing)
        documents = {info.id: info for info in session.documents}
        if sense in usage.decided:
            session.tasks.start(
                "",
                lambda progress: best_examples(usage, sense, self._excerpts, documents, _EXAMPLES),
                partial(self._add_examples, item, self._round, len(usage.decided[sense])),
            )

    def _add_examples(self, item: _Item, round: int, decided: int, examples: list[Example]) -> None:
        if examples and round == self._round:  # else the item is gone
            self._session.expose_uses([example.use for example in examples])
            lines = [
                _Item(
                    [each.source.title + " (only suggested)" * (not each.is_decided), "".join(each.excerpt)],
                    spot=each.use.spot,
                )
                for each in examples
            ]
            self._add_group(item, f"In this project ({decided:,} decided)", lines).setExpanded(True)

    def _add_group(self, parent: _Item, title: str, members: list[_Item]) -> _Item:
        group = _Item([title])
        group.setForeground(0, colours().accent)
        group.addChildren(members)
        parent.addChild(group)
        return group

    def _follow(self, item: QTreeWidgetItem) -> None:
        assert isinstance(item, _Item)
        if item.spot:
            self.example_chosen.emit(item.spot)
        elif item.sense is not None and item.parent():
            self.look_up(self._session.project.inventory.word(item.sense).written, item.sense)
        else:
            item.setExpanded(not item.isExpanded())

    def _describe(self) -> None:
        item = self._current
        if not item or item.sense is None:
            self.detail.setPlainText(item.text(1) if item else "")
            return
        inventory = self._session.project.inventory
        sense, muted = inventory.sense(item.sense), f'<span style="color:{colours().muted.name()}">'
        names = ", ".join([inventory.word(item.sense).written, *sense.synonyms])
        facts = [sense.key, sense.supersense] + [
            f"tagged {sense.tag_count:,} times in {inventory.lexicon.name}'s corpus"
        ] * bool(sense.tag_count)
        lines = [f"<b>{escape(names)}</b>: {escape(sense.gloss)}"]
        lines += [f"<i>{escape('  '.join(f'“{e}”' for e in sense.examples))}</i>"] * bool(sense.examples)
        self.detail.setHtml("<br>".join([*lines, f"{muted}{escape(' · '.join(filter(None, facts)))}</span>"]))
