"""How far a system's confidence can be trusted."""

from typing import NamedTuple

import numpy as np

from annotator.agreement.coefficients import Estimate, Floats, Ints, share

STEPS = 10


class Band(NamedTuple):
    """Some of the targets that a system answered."""

    least: float  # its confidence there
    mean: float
    coverage: float  # their share of them all
    precision: Estimate
    targets: Ints  # the wrong ones first


class Curves(NamedTuple):
    system: str
    mode: str
    reliability: list[Band]  # by tenths of confidence
    coverage: list[Band]  # the surest tenth of the targets, the surest two tenths, and so on

    @property
    def calibration_error(self) -> float:
        return sum(band.coverage * abs(band.mean - (band.precision.value or 0)) for band in self.reliability)


def curves(system: str, mode: str, confidence: Floats, credit: Floats, targets: Ints) -> Curves:
    def band(rows: Ints) -> Band:
        sure, lines = confidence[rows], targets[rows[np.argsort(credit[rows], kind="stable")]]
        precision = share(float(credit[rows].sum()), len(rows))
        return Band(float(sure.min()), float(sure.mean()), len(rows) / len(targets), precision, lines)

    tenth, surest = (
        np.minimum(confidence * STEPS, STEPS - 1).astype(int),
        np.argsort(-confidence, kind="stable"),
    )
    sizes = sorted({-(-len(targets) * step // STEPS) for step in range(1, STEPS + 1)})
    reliability = [band(np.flatnonzero(tenth == at)) for at in np.unique(tenth)]
    return Curves(system, mode, reliability, [band(surest[:size]) for size in sizes])
