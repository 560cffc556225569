"""As tables of text: the annotators' agreement and habits, and the systems' confidence."""

from annotator.agreement.coefficients import NOT_TWO, Estimate
from annotator.project.inventory import Inventory
from annotator.report.confidence import Band
from annotator.report.data import Report
from annotator.report.habits import BREAK
from annotator.report.people import NO_SENSE_GIVEN, WORD_ITEMS, Basis, Figures, People, Split
from annotator.report.tables import NONE, Table, percent

BASES = {
    Basis.HEADLINE: "Headline",
    Basis.WITHOUT_FLAGS: "Without flags",
    Basis.SUPERSENSES: "Supersenses",
    Basis.FINAL_LABELS: "Final labels",
    Basis.ALL_WORDS: "With one-sense words",
}
SPLITS = {Split.PAIR: "Pair", Split.POS: "Part of speech", Split.COLLECTION: "Collection", Split.WORD: "Word"}

_COLUMNS = {
    "observed_agreement": "Observed",
    "cohen_kappa": "Cohen's kappa",
    "fleiss_kappa": "Fleiss' kappa",
    "krippendorff_alpha": "Alpha",
    "krippendorff_alpha_masi": "Alpha, MASI",
}
_HEADLINE = (
    "The headline takes each person's last label before seeing others', on words with several senses. "
    "“Unsure” is no label, and the other flags count as one. Each other row changes one of those rules. "
    "Pooled kappa flatters, since senses of different words never meet by chance: the mean of the words' own "
    f"kappas, where they have {WORD_ITEMS} items or more, is the harder test. Brackets hold 95% intervals."
)


def overview(people: People) -> Table:
    rows = [(basis, figures) for basis in people.bases for figures in people.figures(basis, Split.OVERALL)]
    named = [figures._replace(name=BASES[basis]) for basis, figures in rows]
    table = _table("Agreement between annotators", "Labels", named)
    at = table.header.index("Fleiss' items")
    table.header[at + 1 : at + 1] = "Mean by word", "Words"
    for row, (basis, _) in zip(table.rows, rows, strict=True):
        mean, words = people.mean_word_kappa(basis)
        row[at + 1 : at + 1] = NONE if mean is None else f"{mean:z.3f}", f"{words:,}"
    if not people.figures(Basis.HEADLINE, Split.OVERALL):
        table.note = f"No item meets the headline's rules. {table.note}"
    table.note = f"{_HEADLINE} {table.note}".strip()
    return table


def breakdown(people: People, basis: Basis, split: Split) -> Table:
    groups = people.figures(basis, split)
    if split is Split.WORD:
        groups = sorted(groups, key=lambda each: (-len(each.targets), each.name))
    title = f"Annotators, by {SPLITS[split].lower()}: {BASES[basis].lower()}"
    return _table(title, SPLITS[split], groups)


def _table(title: str, first: str, groups: list[Figures]) -> Table:
    has_cohen = any(each.cohen_kappa.why_not != NOT_TWO for each in groups)
    columns = [name for name in _COLUMNS if has_cohen or name != "cohen_kappa"]
    at = columns.index("fleiss_kappa") + 1
    titles = [_COLUMNS[name] for name in columns]
    table, causes = Table(title, [first, "Items", *titles[:at], "Fleiss' items", *titles[at:]], 1), set[str]()
    for each in groups:
        estimates = [getattr(each, name) for name in columns]
        cells = list(map(_coefficient, estimates))
        table.add(
            each.targets,
            [each.name, f"{len(each.targets):,}", *cells[:at], f"{each.fleiss_kappa.items:,}", *cells[at:]],
        )
        causes.update(estimate.why_not for estimate in estimates if estimate.value is None)
    table.note = " ".join(
        f"A dash marks a coefficient that is undefined: {cause}." for cause in sorted(causes)
    )
    return table


def _coefficient(estimate: Estimate) -> str:
    value, _, interval, _ = estimate
    ends = f" [{interval[0]:z.2f}, {interval[1]:z.2f}]" if interval else ""
    return NONE if value is None else f"{value:z.3f}{ends}"


def _share(estimate: Estimate) -> list[str]:
    interval = f"[{', '.join(map(percent, estimate.interval))}]" if estimate.interval else NONE
    return [f"{estimate.items:,}", percent(estimate.value), interval]


def confusions(people: People) -> Table:
    table = Table("The most confused senses", ["Word", "One label", "The other", "Items"], 3)
    for word, labels, targets in people.confusions():
        named = (_described(people.inventory, keys) for keys in labels)
        table.add(targets, [f"{word.written} ({word.kind})", *named, f"{len(targets):,}"])
    return table


def _described(inventory: Inventory, keys: tuple[str, ...]) -> str:
    text = " + ".join(f"{key} {inventory.gloss(key)}" if len(keys) == 1 else key for key in keys)
    return text[:69] + "…" if len(text) > 70 else text or NO_SENSE_GIVEN


def pace(report: Report) -> Table:
    note = f"From the gaps between decisions. One of over {BREAK // 60} minutes is a break."
    table = Table("Pace", ["Annotator", "Labels", "Minutes", "Per hour", "Median seconds"], 1, note)
    for name, targets, hours, rate, median in report.paces:
        timed = [f"{rate:,.0f}", f"{median:.1f}"] if rate else [NONE, NONE]
        table.add(targets, [name, f"{len(targets):,}", f"{60 * hours:,.0f}", *timed])
    return table


def sway(report: Report) -> Table:
    note = (
        "On words with several senses. A higher share when assisted shows how far seeing a suggestion sways, "
        "if the two sets of items are alike."
    )
    header = ["Annotator", "Decisions", "Labels", "Same as suggested", "95% interval", "Less blind"]
    table = Table("Agreement with the suggestion, blind and assisted", header, 2, note)
    blind = {each.name: each.agreement.value for each in report.sways if each.mode == "blind"}
    for name, mode, targets, agreement in report.sways:
        gap = (agreement.value or 0) - (blind[name] or 0) if mode != "blind" and name in blind else None
        table.add(targets, [name, mode, *_share(agreement), percent(gap)])
    return table


def reliability(report: Report) -> Table:
    note = "On words with several senses. Confidence that can be trusted matches the precision beside it."
    table = Table(
        "Reliability of the confidence", ["System", "Decisions", "Mean confidence", *_BAND], 2, note
    )
    for each in report.curves:
        _add_bands(table, each.system, each.mode, [([percent(b.mean)], b) for b in each.reliability])
    return table


def coverage(report: Report) -> Table:
    note = "On words with several senses: the precision of accepting only the surest suggestions."
    header = ["System", "Decisions", "Coverage", "Confidence from", *_BAND]
    table = Table("Precision against coverage", header, 2, note)
    for each in report.curves:
        bands = [([percent(band.coverage), percent(band.least)], band) for band in each.coverage]
        _add_bands(table, each.system, each.mode, bands)
    return table


_BAND = ["Targets", "Precision", "95% interval"]


def _add_bands(table: Table, system: str, mode: str, bands: list[tuple[list[str], Band]]) -> None:
    for cells, band in bands:
        table.add(band.targets, [system, mode, *cells, *_share(band.precision)])


def main_tables(report: Report) -> list[Table]:
    people = report.people
    shared = [overview(people), breakdown(people, Basis.HEADLINE, Split.PAIR)] if people else []
    return [*shared, pace(report), sway(report)]


def detailed_tables(report: Report) -> list[Table]:
    people = report.people
    parts = [
        (b, split) for b in people.bases for split in SPLITS if (b, split) != (Basis.HEADLINE, Split.PAIR)
    ]
    return [confusions(people), *(breakdown(people, *each) for each in parts)] if people else []


def confidence_tables(report: Report) -> list[Table]:
    return [reliability(report), coverage(report)]


def every_table(report: Report) -> list[Table]:
    return main_tables(report) + detailed_tables(report) + confidence_tables(report)
