"""Turns a system's scores into probabilities that come true as often as they say.

The scores are raised to a power, and a share of the probability is spread evenly over the candidates.
Neither changes their order. `annotator.training.calibration` fits both numbers.
"""

import json
from typing import Any, NamedTuple

import numpy as np

from annotator.lexicon import Lexicon
from annotator.paths import RESOURCES
from annotator.systems.ragged import Floats, Ints, owners, shares

FILE = RESOURCES / "models" / "calibration.json"


class Calibration(NamedTuple):
    power: float = 1
    even_share: float = 0

    def apply(self, starts: Ints, weights: Floats) -> Floats:
        even = 1 / np.diff(starts)[owners(starts)]
        return (1 - self.even_share) * shares(starts, weights**self.power) + self.even_share * even


def fitted(name: str) -> dict[str, Any]:
    numbers: dict[str, Any] = json.loads(FILE.read_text("utf-8"))[name]
    return numbers


def calibration_of(system: str) -> Calibration:
    return Calibration(**fitted(system))


def calibration_name(system: str, lexicon: Lexicon) -> str:
    """A system is less often right with a glossary than with WordNet, and in another language."""
    if not lexicon.is_english:
        return f"{system}-foreign"
    return "encoder-by-definition" if system == "encoder" and not lexicon.is_general else system
