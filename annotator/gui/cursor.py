"""What the sense panel and the deciding keys need of a view that has a current target."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from annotator.gui.session import Session
from annotator.project.decisions import Change, Decision, Step
from annotator.project.documents import Spot
from annotator.project.judging import Case


class Focus(NamedTuple):
    """The current target, with what may be shown of the systems' views."""

    case: Case
    probabilities: dict[str, float]  # by key
    opinions: dict[str, tuple[tuple[str, ...], float | None]]  # each system's answer and confidence
    remark: str = ""  # on where the suggestions come from


class Span(NamedTuple):
    document_id: int
    start: int
    stop: int


class Cursor(QObject):
    moved = Signal()  # the sense list may be put in a new order
    marks_changed = Signal()  # it may not

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session

    def focus(self) -> Focus | None:
        raise NotImplementedError

    def span(self) -> Span | None:
        """Where it is in the text, which may be on no target."""
        raise NotImplementedError

    def absence(self) -> str:
        """Why there is no focus."""
        raise NotImplementedError

    def cases(self) -> list[Case]:
        """The targets that a key decides."""
        raise NotImplementedError

    def is_single(self) -> bool:
        """Whether those are the current target alone."""
        return True

    def in_order(self, focus: Focus, senses: Sequence[int]) -> list[int]:
        """The senses as the panel is to list them."""
        raise NotImplementedError

    def mine(self, case: Case) -> Decision | None:
        """The decision that the keys change."""
        return case.decisions.get(self.session.who.id)

    def others(self, case: Case) -> dict[int, Decision]:
        """The rest, as far as they may be shown."""
        session = self.session
        shown = case.decisions if session.sees_labels(case.spot.target_id) else {}
        return {who: each for who, each in shown.items() if who != session.who.id}

    def judged(self, case: Case, senses: Sequence[str], flag: str | None, note: str) -> Decision:
        return case.judge(senses, flag, self.session.showing, note)

    def making(self, case: Case, decision: Decision) -> Step:
        return Step([Change(*case.spot, self.session.who.id, decision)], [])

    def skip(self, step: int = 1) -> None:
        """Go to the next undecided target, or the previous."""
        raise NotImplementedError

    def reveal(self, spot: Spot) -> None:
        raise NotImplementedError
