"""PROVISIONAL"""

import json
from typing import NamedTuple

import numpy as np

from annotator.systems.calibration import FILE
from annotator.systems.evidence import Evidence
from annotator.systems.ragged import Floats, shares


class Mix(NamedTuple):
    encoder: float = 0.8
    ppr: float = 0.1
    wsd_tm: float = 0.1

    @classmethod
    def load(cls) -> "Mix":
        return cls(**json.loads(FILE.read_text("utf-8"))["combined"])


def mixed(evidence: Evidence, mix: Mix) -> Floats:
    return shares(evidence.starts, np.exp(np.array(mix) @ np.log(evidence.opinions[:3] + 1e-9)))
