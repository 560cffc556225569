"""Fit the calibrations, and how combined mixes and learns: python -m annotator.training.calibration DATA"""

import argparse
import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize

from annotator.errors import AnnotatorError
from annotator.formats.files import blamed_on
from annotator.lexicon import Lexicon, open_lexicon
from annotator.systems.calibration import FILE, Calibration, calibration_name
from annotator.systems.catalogue import find_system
from annotator.systems.combined import mix_name
from annotator.systems.ragged import Floats, is_highest
from annotator.systems.serving import STAND_IN, parts_for
from annotator.training.development import development_sets
from annotator.training.labelled import Labelled, Outcomes
from annotator.training.mixing import fit_learning, fit_mix, projects
from annotator.training.poorer import as_foreign, as_glossary
from annotator.training.trials import Trial


def fit(sets: Sequence[Outcomes]) -> Calibration:
    """The least log loss of confidence, as a forecast that the suggestion is right. Targets weigh alike."""
    suggested = [is_highest(each.starts, each.probabilities) for each in sets]

    def loss(numbers: Floats) -> float:
        total = 0.0
        for each, chosen in zip(sets, suggested, strict=True):
            confidence = Calibration(*numbers).apply(each.starts, each.probabilities)[chosen]
            total -= np.log(np.where(each.right[chosen], confidence, 1 - confidence) + 1e-9).sum()
        return total

    best = minimize(loss, [1, 0.05], method="Nelder-Mead", bounds=[(0.1, 4), (0, 0.9)])
    return Calibration(*best.x.round(3).tolist())


def calibrate(trials: Sequence[Trial], at: int) -> dict[str, float]:
    """The trials come with this part not calibrated, and leave with it calibrated."""
    calibration = fit([trial.outcomes(trial.evidence.opinions[at], trial.several) for trial in trials])
    for starts, _, opinions, *_ in (trial.evidence for trial in trials):
        opinions[at] = calibration.apply(starts, opinions[at])
    return calibration._asdict()


def fit_all(trials: Sequence[Trial]) -> dict[str, Any]:
    fitted = {name: calibrate(trials, at) for at, name in enumerate(find_system("combined").parts)}
    weighted = projects(trials)
    mix = fit_mix(weighted)
    return fitted | {"combined": mix._asdict(), "learning": fit_learning(weighted, mix)._asdict()}


def fit_poorer(lexicon: Lexicon, sets: Sequence[Labelled]) -> dict[str, Any]:
    """The parts that can serve such a lexicon, and their mix."""
    trials = [Trial.of(lexicon, texts, calibrated=False) for texts in sets]
    parts = enumerate(parts_for(find_system("combined"), lexicon))
    fitted = {
        calibration_name(name, lexicon): calibrate(trials, at) for at, name in parts if name != STAND_IN
    }
    return fitted | {mix_name(lexicon): fit_mix(projects(trials))._asdict()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m annotator.training.calibration", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds all-words/, domains/ and corpora/")
    parser.add_argument("--output", type=Path, default=FILE, help="where to write (default: %(default)s)")
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            sets = development_sets(arguments.data, open_lexicon(), Path(scratch))
            fitted = fit_all([Trial.of(*each, calibrated=False) for each in sets])
            texts = [each for _, each in sets]
            documents = (document for each in texts for document in each.documents)
            fitted |= fit_poorer(as_glossary(open_lexicon(), documents, Path(scratch, "glossary")), texts)
            fitted |= fit_poorer(as_foreign(open_lexicon(), Path(scratch, "foreign")), texts)
        with blamed_on(arguments.output):
            arguments.output.write_text(json.dumps(fitted, indent=2) + "\n", "utf-8", newline="\n")
    except AnnotatorError as error:
        sys.exit(str(error))
    print(arguments.output)


if __name__ == "__main__":
    main()
