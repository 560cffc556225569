"""Gold is derived from decisions: the adjudicated label, else the identical one from all who gave any."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from annotator.project.decisions import UNSURE, Decision, Method

MODES = ("blind", "assisted", "bulk", "imported")
"""How labels were made. People agree more with a suggestion that they saw, so reports keep these apart."""

UNDECIDED = "undecided"
DISPUTED = "annotators disagree"
SHORT = "too few annotators"
CONFLICT = "merged files conflict"
RULINGS = Method.ADJUDICATED, Method.MAJORITY

_MODE: dict[str, str] = {Method.BLIND: "blind", Method.BULK: "bulk", Method.IMPORTED: "imported"}
_ESSENCE = itemgetter(0, 1, 2)  # of a decision: its senses, method and flag
_MOST_SWAYED_FIRST = ("bulk", "assisted", "imported", "blind")


class Verdict(NamedTuple):
    senses: tuple[str, ...]  # none if the target is left out
    reason: str  # why it is
    mode: str
    ruling: Decision | None = None


def mode_of(decision: Decision) -> str:
    return _MODE.get(decision.method, "assisted")


def counts(decision: Decision, planned: int) -> bool:
    """Whether it is a person's own label. In a task, one made in bulk is not."""
    return decision.method not in RULINGS and not (planned and decision.method == Method.BULK)


def verdict(decisions: Collection[Decision], planned: int = 0, conflict: bool = False) -> Verdict:
    """`planned` is the number of annotators that a task asks for.

    A label counts as made in the way most open to a system's influence. A ruling by vote lapses when
    the votes change.
    """
    return _unruled(tuple(map(_ESSENCE, decisions)), planned, conflict) or _verdict(
        decisions, planned, conflict
    )


@lru_cache(maxsize=50_000)
def _unruled(
    essence: tuple[tuple[tuple[str, ...], str, str | None], ...], planned: int, conflict: bool
) -> Verdict | None:
    """Most targets have the same labels as many others. None if there is a ruling."""
    decisions = [Decision(*each) for each in essence]
    return None if any(d.method in RULINGS for d in decisions) else _verdict(decisions, planned, conflict)


def _verdict(decisions: Collection[Decision], planned: int, conflict: bool) -> Verdict:
    labels = [each for each in decisions if counts(each, planned)]
    rulings = [each for each in decisions if each.method == Method.ADJUDICATED]
    if not rulings and len(labels) < len(decisions) and (winner := majority(labels)):
        rulings = [d for d in decisions if d.method == Method.MAJORITY and d.label == winner.label]
    if not (labels or rulings):
        return Verdict((), CONFLICT if conflict else UNDECIDED, "")
    modes = [*map(mode_of, labels), *("assisted" for each in rulings if each.shown or not labels)]
    mode = min(modes, key=_MOST_SWAYED_FIRST.index) if len(modes) > 1 else modes[0]
    first, *others = rulings or labels
    if conflict:
        return Verdict((), CONFLICT, mode)
    if not rulings and len(labels) < planned:
        return Verdict((), SHORT, mode)
    if any(other.label != first.label for other in others):
        return Verdict((), DISPUTED, mode)
    senses = tuple(sorted(first.senses)) if others else first.senses
    return Verdict(senses, first.flag or "", mode, first if rulings else None)


def majority(labels: Collection[Decision]) -> Decision | None:
    """What more than half of them say. Any flag but “unsure” is a vote for giving no sense."""
    votes = Counter(frozenset(each.senses) for each in labels if each.flag != UNSURE)
    for senses, count in votes.most_common(1):
        if 2 * count > len(labels):
            flags = Counter(sorted(each.flag for each in labels if each.flag and each.flag != UNSURE))
            flag = None if senses else flags.most_common(1)[0][0]
            return Decision(tuple(sorted(senses)), Method.MAJORITY, flag)
    return None
