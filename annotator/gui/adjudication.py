"""The Adjudicate view's cursor: what waits for a ruling, and the current one of those."""

from collections import Counter
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import cached_property, partial
from textwrap import shorten
from typing import NamedTuple

from PySide6.QtCore import Signal

from annotator.gui import deciding
from annotator.gui.cursor import Cursor, Focus, Span
from annotator.gui.sense_list import percent
from annotator.gui.session import Session
from annotator.gui.tasks import Task
from annotator.progress import Progress
from annotator.project import adjudication, targets
from annotator.project.annotators import Annotator, adjudicator
from annotator.project.conflicts import Conflict
from annotator.project.decisions import WITHDRAWAL, Decision, Method, Step
from annotator.project.documents import Spot
from annotator.project.edits import Edit
from annotator.project.gold import RULINGS, SHORT, verdict
from annotator.project.judging import Case, Said
from annotator.project.ledger import Entry, Ledger
from annotator.systems.catalogue import title_of

_BRIEF = 110  # characters of a gloss on a card; the list of senses has all of it
_SUBJECTS = {"target": "A target", "own_sense": "An own sense", "document": "A document"}


class Kind(StrEnum):
    DISPUTES = "Disputes"
    LIKELY_ERRORS = "Likely errors"
    SHORT = "Short of labels"
    SETTLED = "Settled"


class Matter(NamedTuple):
    """A target to rule on, or with no `entry`, something that two files edited differently."""

    subject: str
    row_id: int
    entry: Entry | None
    conflict: Conflict | None = None
    said: Said | None = None  # by a system that disputes it

    @property
    def title(self) -> str:
        return self.entry.word.written if self.entry else _SUBJECTS.get(self.subject, "The headword list")


class Card(NamedTuple):
    name: str
    choice: str
    note: str
    is_ruling: bool  # it says what the ruling does
    take: Callable[[], None]


def _matters(ledger: Ledger, kind: Kind, progress: Progress) -> list[Matter]:
    conflicts = dict(ledger.judge.conflicts)
    if kind is Kind.LIKELY_ERRORS:
        return [
            Matter("target", e.id, e, None, said) for e, said in adjudication.likely_errors(ledger, progress)
        ]
    tests: dict[Kind, Callable[[Entry], object]] = {
        Kind.DISPUTES: adjudication.is_disputed,
        Kind.SHORT: lambda entry: entry.verdict.reason == SHORT,
        Kind.SETTLED: lambda entry: entry.verdict.ruling,
    }
    entries = sorted(
        filter(tests[kind], ledger.entries), key=lambda e: () if ("target", e.id) in conflicts else e.word
    )
    found = [
        Matter("target", entry.id, entry, conflicts.pop(("target", entry.id), None)) for entry in entries
    ]
    others = (Matter(*key, None, each) for key, each in conflicts.items() if each.versions)
    return [*others, *found] if kind is Kind.DISPUTES else found


class Adjudication(Cursor):
    """A word's disputes come together. The list stays as it is until it is asked for again."""

    listed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.kind, self.matters, self.is_reading = Kind.DISPUTES, list[Matter](), False
        self.row: int | None = None
        self._chosen: set[tuple[str, int]] = set()  # conflicts that a version has settled
        self._task: Task | None = None
        session.stepped.connect(lambda: self.marks_changed.emit())

    @cached_property
    def judge(self) -> Annotator:
        who = adjudicator(self.session.project, self.session.who.name)
        self.session.names[who.id] = who.name
        return who

    def show(self, kind: Kind) -> None:
        session = self.session

        def work(progress: Progress) -> list[Matter]:
            matters = _matters(Ledger(session.project, session.task, progress), kind, progress)
            session.texts.of({matter.entry.document.id for matter in matters if matter.entry})
            return matters

        self.clear(is_reading=True)
        self.kind, self._task = kind, session.tasks.start("", work, self._list)

    def clear(self, is_reading: bool = False) -> None:
        if self._task:
            self._task.cancel()
        self._list([], is_reading)

    def _list(self, matters: list[Matter], is_reading: bool = False) -> None:
        self.matters, self.row, self._chosen, self.is_reading = matters, None, set(), is_reading
        if matters:
            self.session.counted()
        self.listed.emit()
        self.go_to(0 if matters else None)

    # Rows

    @property
    def matter(self) -> Matter | None:
        return None if self.row is None else self.matters[self.row]

    def go_to(self, row: int | None) -> None:
        if row is not None and self.matters[row].entry:
            matter, exposure = self.matters[row], self.session.exposure
            exposure.record_targets("labels", [matter.row_id])
            exposure.record_targets("suggestions", [matter.row_id] * bool(matter.said))
        self.row = row
        self.moved.emit()

    def ruling(self, matter: Matter) -> Decision | None:
        """In a conflict, one that was there already has settled nothing."""
        if not matter.entry:
            return None
        standing = self.session.census.decisions_on(matter.row_id)
        is_old = matter.conflict and standing == matter.entry.decisions
        return None if is_old else verdict(standing.values(), matter.entry.planned).ruling

    def is_gone(self, matter: Matter) -> bool:
        """Whether settling a conflict has removed its target."""
        return bool(matter.entry and matter.conflict) and not self.session.census.word(matter.row_id).lemma

    def is_settled(self, matter: Matter) -> bool:
        return matter[:2] in self._chosen or self.is_gone(matter) or self.ruling(matter) is not None

    def skip(self, step: int = 1) -> None:
        if self.row is None:
            return
        total = len(self.matters)
        rows = ((self.row + step * distance) % total for distance in range(1, total + 1))
        row = next((row for row in rows if not self.is_settled(self.matters[row])), None)
        if row is None and self.kind is Kind.SETTLED:
            row = (self.row + step) % total
        elif row is None:
            self.session.said.emit("Everything in this list is settled.")
        self.go_to(self.row if row is None else row)

    def reveal(self, spot: Spot) -> None:
        for row, matter in enumerate(self.matters):
            if matter.entry and matter.entry.spot == spot:
                self.go_to(row)

    # The current one

    def focus(self) -> Focus | None:
        matter = self.matter
        if not (matter and (entry := matter.entry)) or self.is_gone(matter):
            return None
        case = Case(entry.spot, entry.word, self.session.census.decisions_on(entry.id), None, True)
        said = matter.said
        return Focus(case, {}, {said.system: (said.keys, said.confidence)} if said else {})

    def cases(self) -> list[Case]:
        return [focus.case] if (focus := self.focus()) else []

    def span(self) -> Span | None:
        entry = self.matter and self.matter.entry
        return Span(entry.document.id, *entry.span) if entry else None

    def absence(self) -> str:
        return (
            "This target has been removed. Ctrl+Z brings it back."
            if self.matter and self.matter.entry
            else ""
        )

    def in_order(self, focus: Focus, senses: Sequence[int]) -> list[int]:
        """Those that most people chose come first."""
        votes = Counter(
            key for d in focus.case.decisions.values() if d.method not in RULINGS for key in d.senses
        )
        return sorted(senses, key=lambda sense: -votes[self.session.project.inventory.key(sense)])

    def mine(self, case: Case) -> Decision | None:
        return self.matter and self.ruling(self.matter)

    def others(self, case: Case) -> dict[int, Decision]:
        return {who: each for who, each in case.decisions.items() if each.method not in RULINGS}

    def judged(self, case: Case, senses: Sequence[str], flag: str | None, note: str) -> Decision:
        said, seen = self.matter and self.matter.said, self.session.exposure.documents["suggestions"]
        ruling = Decision(tuple(senses), Method.ADJUDICATED, flag, note, shown=case.spot.document_id in seen)
        if case.spot.target_id in self.session.exposure.targets["suggestions"]:
            said = said or adjudication.dissent(self.session.project, case)
        if not said:
            return ruling
        return ruling._replace(
            system=said.system, suggested=said.keys[0], confidence=said.confidence, shown=True
        )

    def making(self, case: Case, decision: Decision) -> Step:
        conflict = self.matter and self.matter.conflict
        return adjudication.rule(self.session.project, self.judge, case, decision, conflict)

    def remarks(self) -> list[str]:
        """On the current conflict."""
        if not (self.matter and (conflict := self.matter.conflict)):
            return []
        others = ", ".join(f"“{self.session.census.word(id).written}”" for id in sorted(conflict.overlaps))
        return [
            *(f"Conflict: {cause}" for cause in conflict.causes),
            *[f"A ruling here removes {others}"] * bool(others.strip("“”, ")),
        ]

    def cards(self) -> list[Card]:
        """What each person says, and then whatever else there is to choose from."""
        matter, session, inventory = self.matter, self.session, self.session.project.inventory
        if not matter or self.is_gone(matter):
            return []
        people = self.others(focus.case).items() if (focus := self.focus()) else ()
        labels = sorted(((session.name_of(who), each) for who, each in people), key=lambda pair: pair[0])
        aside = matter.conflict.set_aside if matter.conflict else []
        labels += ((f"{session.name_of(who)}, in another file", d) for who, d in aside if d != WITHDRAWAL)
        if said := matter.said:
            labels.append(
                (f"{title_of(said.system)}, {percent(said.confidence or 0)}", Decision(said.keys, ""))
            )
        ruling = self.ruling(matter)
        cards = [
            Card(
                name,
                label.flag
                or " + ".join(shorten(inventory.gloss(key), _BRIEF, placeholder="…") for key in label.senses),
                label.note,
                ruling is not None and ruling.label == label.label,
                partial(deciding.take, self, label),
            )
            for name, label in labels
        ]
        for who, values in matter.conflict.versions if matter.conflict else ():
            text = "; ".join(f"{name}: {value}" for name, value in values.items() if name != "removed")[:600]
            text = "Removed" if values.get("removed") else text or "Kept"
            edit = Edit(matter.subject, matter.row_id, values)
            cards.append(
                Card(f"As {session.name_of(who)} edited it", text, "", False, partial(self._keep, edit))
            )
        return cards

    def _keep(self, edit: Edit) -> None:
        def go_on() -> None:
            self._chosen.add(edit[:2])
            self.skip()

        step, span = Step([], [edit]), self.span()
        if span and edit.after.get("removed") and edit.subject == "target":
            step = targets.remove(self.session.project, span.document_id, [edit.row_id])
        deciding.perform_asking(self.session, step, "Kept that version", go_on)
