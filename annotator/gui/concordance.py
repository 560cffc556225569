"""The concordance's cursor: what is listed, how it is arranged, and which lines are selected."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import Signal

from annotator.corpus import CONTENT_POS, Word
from annotator.gui.cursor import Cursor, Focus, Span
from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.progress import Progress
from annotator.project.concordance import Lines, Places, Sort, State, View, on_targets, relatives, search
from annotator.project.decisions import Decision
from annotator.project.documents import Spot
from annotator.project.judging import Case, Said
from annotator.systems.ragged import Ints


class Listing(NamedTuple):
    title: str
    lines: Lines
    word: Word | None = None  # if it is one word's concordance
    related: int = 0  # that word's occurrences in multiwords and under another part of speech
    includes_related: bool = False
    meant: Word | None = None  # the missing word that a string was looked up for
    is_picked: bool = False  # its lines were picked out by a system


class Concordance(Cursor):
    """Rows are the lines on show. Nothing but the user's own request puts them in a new order."""

    arranged = Signal()
    row_wanted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.listing: Listing | None = None
        self.view = View()
        self.lines: Ints = np.zeros(0, np.int64)  # of each row
        self.groups: Ints = self.lines  # of each row
        self.row: int | None = None
        self.selected: Ints = self.lines  # rows
        self.seen: set[int] = set()  # the lines that have been on the screen
        self._documents: set[int] = set()  # the project's, when the lines were arranged
        self._orders: dict[Word, list[int]] = {}
        self._searching: Task | None = None
        session.edited.connect(self._follow_edits)
        session.following.connect(self._follow_system)
        for changed in (session.stepped, session.advised, session.census_grew):
            changed.connect(lambda *_: self.marks_changed.emit())

    # What is listed

    def look_up(self, query: str) -> None:
        """A lemma of the project's targets, with or without its part of speech; or else any string."""
        census, query = self.session.listed(), " ".join(query.split())
        lemma, _, last = query.rpartition(" ")
        words = [Word.of(query, pos) for pos in CONTENT_POS]
        words += (word for pos in CONTENT_POS if (word := Word.of(lemma, pos)).kind == last.lower())
        counts = {word: census.frequencies[census.numbers[word]] for word in words if word in census.numbers}
        if any(counts.values()):
            self.show_word(max(counts, key=counts.__getitem__))
        else:
            self.show_string(query.strip('"“”'))

    def show_word(self, word: Word, include_related: bool = False, at: int = 0) -> None:
        self.session.courtesy.hush()
        census = self.session.listed()
        others = relatives(census, word)
        targets = census.targets([word, *others] if include_related else [word])
        related = int(census.frequencies[[census.numbers[other] for other in others]].sum()) if others else 0
        view = self.view if self.listing and self.listing.word == word else None
        lines = self._lines(Places.of(census, targets))
        self._list(Listing(f"{word.written} ({word.kind})", lines, word, related, include_related), view, at)

    def toggle_related(self) -> None:
        if (listing := self.listing) and listing.word:
            self.show_word(listing.word, not listing.includes_related, self.target(self.row))

    def show_targets(self, title: str, targets: Ints) -> None:
        """In the order given."""
        self._list(
            Listing(title, self._lines(Places.of(self.session.listed(), targets)), is_picked=True), View()
        )

    def show_string(self, string: str, meant: Word | None = None) -> None:
        session, ids = self.session, list(self.session.rows)

        def work(progress: Progress) -> tuple[Ints, Ints]:
            return search(session.texts.of(ids), string, progress)

        def found(matches: tuple[Ints, Ints]) -> None:
            places = on_targets(session.listed(), *matches, session.texts)
            self._list(Listing(f"“{string}”", self._lines(places), meant=meant))

        if self._searching:
            self._searching.cancel()
        self._searching = session.tasks.start("Searching", work, found)

    def _lines(self, places: Places) -> Lines:
        return Lines(places, self.session.texts)

    def _list(self, listing: Listing, view: View | None = None, at: int = 0) -> None:
        """Sorting and grouping carry over to the next word; filters, which would hide its lines, do not."""
        if self._searching:
            self._searching.cancel()
        self._expose(listing)
        self.listing, self.seen, self._orders, self.row = listing, set(), {}, None
        sort = Sort.READING if self.view.sort == Sort.LIKENESS else self.view.sort
        self.arrange(view or View(sort, grouped=self.view.grouped), at)

    def _expose(self, listing: Listing | None) -> None:
        if listing and self.session.showing:
            self.session.exposure.record("suggestions", listing.lines.places.documents.tolist())

    def arrange(self, view: View, at: int = 0) -> None:
        """The cursor goes to the target `at`, or else to the first undecided line."""
        session, self.view = self.session, view
        self._documents = set(session.rows)
        if not self.listing:
            return
        documents = self._documents if view.documents is None else self._documents & set(view.documents)
        census = session.counted() if view.state != State.ANY or view.sort == Sort.SENSE else session.listed()
        self.lines = self.listing.lines.arrange(
            replace(view, documents=documents), census, session.shown_advice
        )
        advice = session.shown_advice
        self.groups = (
            advice.suggested(self.targets)[0] if advice and view.grouped else np.zeros_like(self.lines)
        )
        self.row, self.selected = None, self.lines[:0]
        self.arranged.emit()
        rows = np.flatnonzero(self.targets == (at or -1))
        if len(self.lines):
            self.row_wanted.emit(int(next(iter([*rows[:1], *self._undecided()[:1]]), 0)))
        else:
            self.moved.emit()

    def _follow_system(self) -> None:
        """Going blind clears whatever a system picked out or put in order."""
        view, listing = self.view, self.listing
        if not self.session.showing:
            view = replace(view, sort=Sort.READING, grouped=False)
            if listing and listing.is_picked:
                self.listing = Listing(
                    "Hidden while you label blind",
                    self._lines(Places.of(self.session.census, self.lines[:0])),
                )
                self.row = None
        self._expose(self.listing)
        self._orders.clear()
        self.arrange(view, self.target(self.row))

    def _follow_edits(self) -> None:
        """Each line stays, and is now on whatever target is there. Documents bring and take their lines."""
        if listing := self.listing:
            listing.lines.follow_edits(self.session.listed(), listing.word)
            if self._documents == self.session.rows.keys():
                self.moved.emit()
            elif listing.word:
                self.show_word(listing.word, listing.includes_related, self.target(self.row))
            else:
                self.arrange(self.view, self.target(self.row))

    # Rows

    @property
    def targets(self) -> Ints:
        return self.listing.lines.places.targets[self.lines] if self.listing else self.lines

    def target(self, row: int | None) -> int:
        return (
            int(self.listing.lines.places.targets[self.lines[row]]) if self.listing and row is not None else 0
        )

    def decision(self, row: int) -> Decision | None:
        return self.session.census.decisions_on(self.target(row)).get(self.session.who.id)

    def select(self, row: int | None, rows: Ints) -> None:
        """To be called by the table."""
        has_moved, self.row, self.selected = row != self.row, row, rows
        target, session = self.target(row), self.session
        if session.showing and session.census.decisions_on(target).keys() - {session.who.id}:
            session.exposure.record("labels", [int(session.census.documents[target])])
        if row is not None:
            self.seen.add(int(self.lines[row]))
        if has_moved:
            self.moved.emit()

    def _undecided(self) -> Ints:
        return np.flatnonzero((self.targets > 0) & ~self.session.census.mine[self.targets])

    def skip(self, step: int = 1) -> None:
        if self.row is None:
            return
        waiting, edge = self._undecided()[::step], max(step * self.selected, default=step * self.row)
        ahead = [*waiting[step * waiting > edge][:1], *waiting[:1]]
        if ahead:
            self.row_wanted.emit(int(ahead[0]))
        else:
            self.moved.emit()

    def reveal(self, spot: Spot) -> None:
        for row in np.flatnonzero(self.targets == spot.target_id)[:1]:
            self.row_wanted.emit(int(row))
            self.moved.emit()

    # The current line

    def case(self, row: int) -> Case | None:
        session, target = self.session, self.target(row)
        if not target:
            return None
        census, advice = session.census, session.advice
        spot, word = census.spot(target), census.word(target)
        said = Said.by(advice.label, advice, target, word, session.project.inventory) if advice else None
        is_seen = int(self.lines[row]) in self.seen
        return Case(spot, word, census.decisions_on(target), said, session.exposure.covers(*spot), is_seen)

    def cases(self) -> list[Case]:
        """In a task, only the lines that have been on the screen."""
        if not self.is_single():
            self.session.counted()
        rows = self.selected.tolist() or ([] if self.row is None else [self.row])
        cases = (case for case in map(self.case, rows) if case and (case.seen or not self.session.task))
        return list({case.spot: case for case in cases}.values())

    def is_single(self) -> bool:
        return self.selected.tolist() in ([], [self.row])

    def focus(self) -> Focus | None:
        case, advice = None if self.row is None else self.case(self.row), self.session.shown_advice
        if not case:
            return None
        if not (advice and case.said):
            return Focus(case, {}, {}, "nothing from Combined yet" * self.session.showing)
        return Focus(case, advice.of(case.spot.target_id), advice.opinions(case.spot.target_id))

    def span(self) -> Span | None:
        if not self.listing or self.row is None:
            return None
        places, line = self.listing.lines.places, self.lines[self.row]
        spans = self.session.census.spans[target] if (target := self.target(self.row)) else places.spans[line]
        return Span(int(places.documents[line]), *spans.tolist())

    def absence(self) -> str:
        if self.session.task and self.row is not None:
            return "This is not an item of the task."
        return "This is not a target. E makes it one, and + adds the word everywhere." * (
            self.row is not None
        )

    def in_order(self, focus: Focus, senses: Sequence[int]) -> list[int]:
        return self.order_of(self.session.project.inventory.word(senses[0])) if senses else []

    def order_of(self, word: Word) -> list[int]:
        """The most often suggested first, and the same on every line, so that a digit keeps its meaning."""
        senses, advice = self.session.project.inventory.candidates(*word), self.session.shown_advice
        if word not in self._orders:
            targets = self.listing.lines.places.targets if self.listing else self.lines
            counts = Counter(
                advice.suggested(targets, roughly=True)[0].tolist() if advice and len(senses) > 1 else ()
            )
            self._orders[word] = sorted(self.session.in_order(senses), key=lambda sense: -counts[sense])
        return [sense for sense in dict.fromkeys([*self._orders[word], *senses]) if sense in senses]
