"""How one word's occurrences fall into senses."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

import numpy as np

from annotator.corpus import Word
from annotator.project.advice import Advice
from annotator.project.census import Census
from annotator.project.decisions import Method
from annotator.project.documents import Spot
from annotator.project.gold import UNDECIDED, verdict

_CROWD = 10  # occurrences


class Use(NamedTuple):
    spot: Spot
    confidence: float  # of `combined` in this sense; 0 if it suggests another
    is_read: bool  # decided by someone who looked at it
    is_others: bool  # and not by this annotator


class Usage(NamedTuple):
    word: Word
    decided: dict[int, list[Use]]  # by sense; a target with several senses is under each
    suggested: dict[int, list[Use]]  # of the undecided
    left_out: Counter[str]  # by reason
    total: int


def usage_of(census: Census, word: Word, advice: Advice | None, with_others: bool) -> Usage:
    """A target's label is its gold, or without others' decisions the annotator's own."""
    inventory, who, targets = census.project.inventory, census.who.id, census.targets([word])
    senses = inventory.candidates(*word)
    usage = Usage(
        word, {sense: [] for sense in senses}, {sense: [] for sense in senses}, Counter(), len(targets)
    )
    said = zip(*(column.tolist() for column in advice.suggested(targets)), strict=True) if advice else None
    for spot in map(Spot, census.documents[targets].tolist(), targets.tolist()):
        suggested, confidence = next(said) if said else (-1, 0.0)
        standing = census.standing.of(spot.target_id)
        decisions = (
            [decision for by, decision in standing.items() if with_others or by == who] if standing else ()
        )
        if decisions:
            keys, reason, *_ = verdict(decisions)
            is_read = any(decision.method != Method.BULK for decision in decisions)
            for sense in filter(lambda found: found is not None, map(inventory.find, keys)):
                use = Use(spot, confidence * (sense == suggested), is_read, who not in standing)
                usage.decided.setdefault(sense or 0, []).append(use)
            usage.left_out[reason] += bool(reason)
        elif suggested in usage.suggested:
            usage.suggested[suggested].append(Use(spot, confidence, False, False))
        else:
            usage.left_out[UNDECIDED] += 1
    return usage._replace(left_out=+usage.left_out)


def shares(
    census: Census, word: Word, advice: Advice | None, with_others: bool, exposed: Container[int]
) -> list[tuple[int, int]]:
    """For each candidate, how often it is decided and how often only suggested.

    A few occurrences would give their suggestions away, so those count only in `exposed` documents.
    """
    inventory, who, targets = census.project.inventory, census.who.id, census.targets([word])
    decided, closed, known = Counter[tuple[str, ...]](), [], census.standing.decisions
    for target in known.keys() & targets.tolist():
        standing = known[target]
        if decision := standing.get(who) or (next(iter(standing.values()), None) if with_others else None):
            decided[decision.senses[:1]] += 1
            closed.append(target)
    rest = targets[~np.isin(targets, closed)]
    if len(rest) < _CROWD:
        rest = rest[np.array([id in exposed for id in census.documents[rest].tolist()], np.bool_)]
    suggested = Counter(advice.suggested(rest, roughly=True)[0].tolist() if advice else ())
    return [(decided[(inventory.key(sense),)], suggested[sense]) for sense in inventory.candidates(*word)]
