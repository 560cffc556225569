"""How each annotator works: their pace, and how far seeing a suggestion sways them."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from annotator.agreement.coefficients import Estimate, Ints, share
from annotator.project.decisions import Method
from annotator.project.gold import mode_of
from annotator.project.ledger import Ledger

BREAK = 300  # seconds: a longer gap between two decisions is not work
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


def sways(ledger: Ledger, stored: Mapping[int, tuple[str, ...]]) -> list[Sway]:
    """On words with several senses. Where a decision recorded no suggestion, the `stored` one stands in."""
    outcomes: dict[tuple[str, str], list[tuple[bool, int]]] = defaultdict(list)
    inventory = ledger.project.inventory
    several = {word: len(inventory.candidates(*word)) > 1 for word in {e.word for e in ledger.entries}}
    for entry in (entry for entry in ledger.entries if several[entry.word]):
        for who, made in entry.labels.items():
            said = made.suggested.split() if made.suggested else stored.get(entry.id)
            if said and made.senses and made.method in (Method.BLIND, Method.ACCEPTED, Method.CORRECTED):
                for name in (ledger.names[who], EVERYONE):
                    outcomes[name, mode_of(made)].append((said[0] in made.senses, entry.id))
    is_alone = len({name for name, _ in outcomes}) == 2
    return [
        Sway(
            name,
            mode,
            np.array(list(dict.fromkeys(id for _, id in sorted(own))), np.intp),
            share(sum(agrees for agrees, _ in own), len(own)),
        )
        for name, mode in sorted(outcomes, key=lambda key: (key[0] == EVERYONE, key[0], key[1] != "blind"))
        if (own := outcomes[name, mode]) and not (is_alone and name == EVERYONE)
    ]
