"""How each annotator works: their pace, and how far seeing a suggestion sways them."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, product, repeat
from typing import NamedTuple

import numpy as np

from annotator.agreement.coefficients import Estimate, Ints, share
from annotator.project.decisions import Method
from annotator.project.ledger import Ledger

BREAK = 300  # seconds: a longer gap between two decisions is not work
_JUDGED = {Method.BLIND, Method.ACCEPTED, Method.CORRECTED}
EVERYONE = "All annotators"


class Pace(NamedTuple):
    name: str
    targets: Ints  # that they labelled
    hours: float  # of work
    per_hour: float | None
    median_seconds: float | None


class Sway(NamedTuple):
    name: str
    mode: str  # blind or assisted
    targets: Ints  # those where they differ from the suggestion first
    agreement: Estimate


def paces(ledger: Ledger) -> list[Pace]:
    """From the gaps between the decisions that stand, less those imported or made in bulk."""
    labelled, found = defaultdict(list), []
    for entry in ledger.entries:
        for who in entry.decisions:
            labelled[who].append(entry.id)
    for who in sorted(ledger.times, key=ledger.names.__getitem__):
        gaps = np.diff(np.sort(ledger.times[who]))
        gaps = gaps[gaps < BREAK]
        hours = float(gaps.sum() / 3600)
        rate, median = (len(gaps) / hours, float(np.median(gaps))) if hours else (None, None)
        found.append(Pace(ledger.names[who], np.array(labelled[who], np.intp), hours, rate, median))
    return found


def sways(ledger: Ledger, stored: Sequence[tuple[str, ...]]) -> list[Sway]:
    """On words with several senses. Where a decision recorded no suggestion, the `stored` one stands in."""
    outcomes: dict[tuple[int, bool, bool], list[int]] = defaultdict(
        list
    )  # by person, blindness and agreement
    several = cache(lambda word: len(ledger.project.inventory.candidates(*word)) > 1)
    for entry, answer in zip(ledger.entries, chain(stored, repeat(())), strict=False):
        for who, made in entry.decisions.items() if several(entry.word) else ():
            if made.senses and made.method in _JUDGED and (said := made.suggested or " ".join(answer)):
                outcomes[who, made.method == Method.BLIND, said.partition(" ")[0] in made.senses].append(
                    entry.id
                )
    people = sorted({who for who, *_ in outcomes}, key=ledger.names.__getitem__)
    groups = {ledger.names[who]: [who] for who in people} | ({EVERYONE: people} if len(people) > 1 else {})
    found = []
    for (name, members), is_blind in product(groups.items(), (True, False)):
        differing, same = (
            [id for who in members for id in outcomes[who, is_blind, agrees]] for agrees in (False, True)
        )
        if differing or same:
            targets = np.array(list(dict.fromkeys(differing + same)), np.intp)
            agreement = share(len(same), len(differing) + len(same))
            found.append(Sway(name, "blind" if is_blind else "assisted", targets, agreement))
    return found
