"""The systems' figures as tables of text, for the terminal, the page and the window alike."""

from dataclasses import dataclass, field
from itertools import combinations

from annotator.agreement.coefficients import Ints
from annotator.agreement.resampling import ENOUGH_DOCUMENTS, ENOUGH_TARGETS, RESAMPLES
from annotator.report.data import ALL, Agreement, By, Group, Report, Slice
from annotator.report.items import LEARNING
from annotator.wording import counted

_LEVEL = 0.05
NONE = "–"
_FIGURES = ["P", "R", "F1", "95% interval", "Kappa"]
_MODE_NOTES = {
    "blind": "blind: decided without ever seeing a suggestion or another's label there",
    "assisted": "assisted: decided after seeing suggestions or labels, which raises agreement",
    "bulk": "bulk: accepted unread",
    "imported": "imported: loaded from key files",
}
_RESAMPLING = (
    f"Intervals are from {RESAMPLES:,} bootstrap resamples, of documents where there are "
    f"{ENOUGH_DOCUMENTS} or more, else of targets; fewer than {ENOUGH_TARGETS} targets get none."
)
_LEARNING = (
    f"{LEARNING} marks what a system said just before each target was first decided, "
    "having learned from the earlier decisions. Every other row is given no decisions."
)
BREAKDOWNS = {
    By.POS: "Part of speech",
    By.DATA_SET: "Data set",
    By.FIRST_SENSE: "Word's commonest sense",
    By.DOCUMENT: "Document",
}


@dataclass
class Table:
    title: str
    header: list[str]
    text_columns: int  # this many come first; the rest hold figures
    note: str = ""
    rows: list[list[str]] = field(default_factory=list)
    lines: list[Ints] = field(default_factory=list)  # the targets behind each row

    def add(self, targets: Ints, *rows: list[str]) -> None:
        self.rows += rows
        self.lines += [targets] * len(rows)


def summary(report: Report) -> list[str]:
    """A few sentences on what the report covers, and what it lacks."""
    documents = counted(report.documents, "document")
    targets = f"{report.targets:,} " + (f"items of the task “{report.task}”" if report.task else "targets")
    lines = [f"{report.gold:,} of {targets} in {documents} have gold labels ({report.inventory})."]
    if report.left_out:
        lines.append(f"Left out: {', '.join(f'{n:,} {reason}' for reason, n in report.left_out.items())}.")
    lines += (
        f"{label} has no answers for {count:,} of the documents with decisions, which lowers its recall."
        for label, count in report.missing.items()
    )
    return lines


def scope(several_senses: bool) -> str:
    return "words with several senses" if several_senses else "all words"


def describe(slice: Slice) -> str:
    return f"{slice.mode} decisions, {scope(slice.several_senses)}"


def overall(report: Report, several_senses: bool) -> Table:
    header = ["Decisions", "System", "Gold", "No sense fits", "Answered", *_FIGURES]
    modes = "; ".join(_MODE_NOTES[mode] for mode in report.modes)
    note = f"{modes[:1].upper()}{modes[1:]}. Targets that no sense fits are not scored. {_RESAMPLING}"
    note += f" {_LEARNING}" * any(run.label.endswith(LEARNING) for run in report.runs)
    table = Table(f"Agreement with gold: {scope(several_senses)}", header, 2, note)
    for mode in report.shown_modes:
        for group in report.groups(Slice(mode, several_senses), By.OVERALL):
            table.add(group.targets, *([mode, *row] for row in _rows(group)))
    return table


def breakdown(report: Report, slice: Slice, by: By) -> Table:
    header = [BREAKDOWNS[by], "System", "Gold", "No sense fits", "Answered", *_FIGURES]
    table = Table(f"By {BREAKDOWNS[by].lower()}: {describe(slice)}", header, 2)
    for group in report.groups(slice, by):
        table.add(group.targets, *([group.name, *row] for row in _rows(group)))
    if by is By.DOCUMENT:
        for row in [table.header, *table.rows]:
            del row[-2]  # one document has no interval
    if any(row[-1] == NONE for row in table.rows):
        table.note = "Kappa is undefined with no answers, or where gold and the system give only one sense."
    return table


def comparison(report: Report, slice: Slice, by: By) -> Table:
    """The table of a paper: a row for each system, and its F1 in each group and in all."""
    whole, parts = report.groups(slice, By.OVERALL), report.groups(slice, by)
    groups = [group for group in parts + whole * (len(parts) > 1) if group.items]
    note = (
        f"F1 and its 95% interval. * marks the best, and those not significantly worse (p ≥ {_LEVEL}). "
        "The upper bound gives each word its commonest gold sense in that data set."
    )
    if by is By.FIRST_SENSE:
        note += " Words are split by whether that sense is the inventory's first."
    title = f"F1 by {BREAKDOWNS[by].lower()}: {describe(slice)}"
    table = Table(title, ["System", *(group.name for group in groups)], 1, note)
    if groups:
        table.add(
            whole[0].targets,
            *([label, *(_marked(group, label) for group in groups)] for label in whole[0].ranking),
            ["Upper bound", *(percent(group.upper_bound) for group in groups)],
            ["Gold targets", *(f"{group.items:,}" for group in groups)],
        )
    return table


def significance(report: Report, slice: Slice) -> Table:
    note = (
        f"Two-sided paired permutation tests: {RESAMPLES:,} resamples of the same units as the intervals. "
        "They are not corrected for the number of pairs."
    )
    header = ["Higher", "Lower", "F1 difference", "p", f"Significant at {_LEVEL}"]
    table = Table(f"Paired tests: {describe(slice)}", header, 2, note)
    for group in report.groups(slice, By.OVERALL):
        for higher, lower in combinations(group.ranking if group.p_values else [], 2):
            gap = group.systems[higher].score.f1 - group.systems[lower].score.f1
            p = group.p_values[higher, lower]
            shown = "< 0.001" if p < 0.001 else f"{p:.3f}"
            table.add(group.targets, [higher, lower, percent(gap), shown, "yes" if p < _LEVEL else "no"])
    return table


def comparisons(report: Report, slice: Slice) -> list[Table]:
    """By data set only where there are several."""
    several_sets = len(report.groups(Slice(ALL, False), By.DATA_SET)) > 1
    return [comparison(report, slice, by) for by in [By.DATA_SET] * several_sets + [By.POS, By.FIRST_SENSE]]


def _rows(group: Group) -> list[list[str]]:
    counts = [f"{group.items:,}", f"{group.no_sense:,}"]
    return [[label, *counts, *_figures(group.systems[label])] for label in group.ranking]


def _figures(agreement: Agreement) -> list[str]:
    score, kappa = agreement.score, agreement.kappa
    return [
        f"{score.answered:,}",
        percent(score.precision if score.answered else None),
        *(percent(value if score.items else None) for value in (score.recall, score.f1)),
        _interval(agreement) or NONE,
        NONE if kappa is None else f"{kappa:z.3f}",
    ]


def _marked(group: Group, label: str) -> str:
    best = group.ranking[0]
    star = "*" * (bool(group.p_values) and group.p_values.get((best, label), 1) >= _LEVEL)
    return f"{star}{percent(group.systems[label].score.f1)} {_interval(group.systems[label])}".strip()


def _interval(agreement: Agreement) -> str:
    return f"[{', '.join(map(percent, agreement.interval))}]" if agreement.interval else ""


def percent(share: float | None) -> str:
    return NONE if share is None else f"{100 * share:z.1f}"
