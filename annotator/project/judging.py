"""What a person's choice becomes: a decision that says how it was made and what the system had said."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.corpus import Word
from annotator.project.advice import Advice
from annotator.project.decisions import Decision, Method
from annotator.project.documents import Spot
from annotator.project.inventory import Inventory
from annotator.project.packing import Suggestions


class Said(NamedTuple):
    """A system's suggestion for one target."""

    system: str
    keys: tuple[str, ...]
    confidence: float | None

    @classmethod
    def by(
        cls, system: str, found: Suggestions | Advice | None, target: int, word: Word, inventory: Inventory
    ) -> "Said | None":
        """Nothing, if it spoke of what the target was before an edit."""
        if not (found and (keys := found.answer(target))):
            return None
        confidence = found.confidence(target)
        is_stale = confidence is not None and inventory.find(keys[0]) not in inventory.candidates(*word)
        return None if is_stale else cls(system, keys, confidence)


class Case(NamedTuple):
    """A target as it lies before one annotator."""

    spot: Spot
    word: Word
    decisions: dict[int, Decision]  # everyone's, by annotator
    said: Said | None  # by the system followed, whether shown or not
    exposed: bool  # they have been shown suggestions or others' labels on it
    seen: bool = True  # it has been on their screen

    def judge(self, senses: Sequence[str], flag: str | None, shown: bool, note: str = "") -> Decision:
        said = self.said
        if not self.seen:
            method = Method.BULK
        elif not self.exposed:
            method = Method.BLIND
        elif said and shown:
            method = Method.CORRECTED if set(senses).isdisjoint(said.keys) else Method.ACCEPTED
        else:
            method = Method.CHOSEN
        if not said:
            return Decision(tuple(senses), method, flag, note)
        return Decision(
            tuple(senses), method, flag, note, said.system, " ".join(said.keys), said.confidence, shown
        )
