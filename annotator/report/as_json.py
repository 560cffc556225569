"""The report as JSON values, unrounded."""

import json
from itertools import combinations
from pathlib import Path
from typing import Any

from annotator.agreement.coefficients import Estimate
from annotator.formats.files import write_files
from annotator.report.confidence import Band
from annotator.report.data import ALL, By, Group, Report, Slice
from annotator.report.people import Basis, Figures, People, Split


def report_json(report: Report) -> dict[str, Any]:
    return {
        "project": report.project,
        "task": report.task,
        "inventory": report.inventory,
        "documents": report.documents,
        "targets": report.targets,
        "gold": report.gold,
        "left_out": dict(report.left_out),
        "systems": {
            run.label: {
                "system": run.system,
                "settings": run.settings,
                "seed": run.seed if run.system else None,
                "corpus": run.choice and run.choice.corpus and run.choice.corpus.name,
                "documents_not_run": report.missing[run.label],
            }
            for run in report.runs
        },
        "agreement": {
            mode: {
                "all_words": _slice(report, Slice(mode, False)),
                "several_senses": _slice(report, Slice(mode, True)),
            }
            for mode in [ALL, *report.modes]
        },
        "annotators": people_json(report.people) if report.people else None,
        "pace": [
            {"name": name, "labels": len(targets), "hours": hours, "per_hour": rate, "median_seconds": median}
            for name, targets, hours, rate, median in report.paces
        ],
        "agreement_with_suggestion": [
            {"name": name, "decisions": mode, **_estimate("agreement", agreement)}
            for name, mode, _, agreement in report.sways
        ],
        "confidence": [
            {
                "system": each.system,
                "decisions": each.mode,
                "calibration_error": each.calibration_error,
                "reliability": list(map(_band, each.reliability)),
                "precision_against_coverage": list(map(_band, each.coverage)),
            }
            for each in report.curves
        ],
    }


def save_json(report: Report, path: Path, replace: bool) -> None:
    write_files({path: [json.dumps(report_json(report), ensure_ascii=False), "\n"]}, replace)


def people_json(people: People) -> dict[str, Any]:
    confusions = [
        {"lemma": word.lemma, "pos": word.pos, "labels": labels, "items": len(targets)}
        for word, labels, targets in people.confusions()
    ]
    bases = {str(basis): _basis(people, basis) for basis in people.bases}
    return {"names": people.names, **bases, "confused_pairs": confusions}


def _basis(people: People, basis: Basis) -> dict[str, Any]:
    groups = {split: list(map(_figures, people.figures(basis, split))) for split in Split}
    mean, words = people.mean_word_kappa(basis)
    whole = {"overall": next(iter(groups.pop(Split.OVERALL)), None)}
    means = {"mean_word_kappa": mean, "words_in_mean": words}
    return whole | means | {f"by_{split}": own for split, own in groups.items()}


def _figures(figures: Figures) -> dict[str, Any]:
    values = {"name": figures.name, "items": len(figures.targets), "fleiss_annotators": figures.raters}
    for name, estimate in figures.estimates.items():
        values |= _estimate(name, estimate)
    return values


def _estimate(name: str, estimate: Estimate) -> dict[str, Any]:
    if estimate.value is None:
        return {name: None, f"{name}_undefined": estimate.why_not}
    return {name: estimate.value, f"{name}_interval": estimate.interval, f"{name}_items": estimate.items}


def _band(band: Band) -> dict[str, Any]:
    sure = {"least_confidence": band.least, "mean_confidence": band.mean, "coverage": band.coverage}
    return sure | _estimate("precision", band.precision)


def _slice(report: Report, slice: Slice) -> dict[str, Any]:
    groups = {by: [_group(group) for group in report.groups(slice, by)] for by in By}
    return {"overall": next(iter(groups.pop(By.OVERALL)), None)} | {f"by_{by}": groups[by] for by in groups}


def _group(group: Group) -> dict[str, Any]:
    return {
        "name": group.name,
        "gold": group.items,
        "no_sense_fits": group.no_sense,
        "upper_bound": group.upper_bound,
        "systems": {
            label: {
                "answered": agreement.score.answered,
                "precision": agreement.score.precision if agreement.score.answered else None,
                "recall": agreement.score.recall if group.items else None,
                "f1": agreement.score.f1 if group.items else None,
                "f1_interval": agreement.interval,
                "cohen_kappa": agreement.kappa,
            }
            for label, agreement in group.systems.items()
        },
        "resampled": group.resampled,
        "paired_tests": [
            {"higher": higher, "lower": lower, "p": group.p_values[higher, lower]}
            for higher, lower in combinations(group.ranking if group.p_values else [], 2)
        ],
    }
