"""A release's datasheet, in Markdown."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from annotator.project.adjudication import changed_after_dissent
from annotator.project.decisions import Method
from annotator.project.gold import counts, mode_of
from annotator.project.ledger import Ledger
from annotator.project.returns import loose_ends, returns
from annotator.project.tasks import dropped_items
from annotator.report import people_tables, tables
from annotator.report.data import Report
from annotator.report.edition import Context, Edition
from annotator.report.items import LEARNING
from annotator.report.people import Basis, Split
from annotator.report.tables import Table
from annotator.wording import counted, one_line

_MARKUP = re.compile(r"[\\`*_<>|#&~$!]|\](?=[(\[:])")
_FILES = {
    "NAME.data.xml": "The gold items in their context, in Raganato's format",
    "NAME.gold.key.txt": "Their senses",
    "NAME.dev.": "The development part of those",
    "NAME.test.": "The test part. No document is in both",
    "left-out.tsv": "The items that have no gold label, and why",
    "all-items.data.xml": "Every item, with or without gold, for the keys below",
    "annotators/": "Each person's last label before seeing others', or else their last; and the flags",
    "systems/": "Each system's answers",
    "senses.xml": "The senses that annotators added, in WN-LMF",
    "agreement.json": "Every figure of agreement, unrounded",
}
_RULED = {Method.ADJUDICATED: "were adjudicated", Method.MAJORITY: "won a majority vote"}


def datasheet(
    report: Report, edition: Edition, stem: str, sizes: Mapping[str, int], files: Sequence[str]
) -> str:
    """`sizes` has the gold items of each part."""
    ledger, lexicon = report.ledger, report.ledger.project.lexicon
    assert ledger.task
    terms, dropped = ledger.task.terms, len(dropped_items(ledger.project, ledger.task))
    split = (
        [f"Development part: {sizes['dev']:,}. Test part: {sizes['test']:,}. Seed: {edition.seed}."]
        if edition.development
        else []
    )
    window = f"its sentence and {counted(edition.window, 'sentence')} on either side"
    context = window if edition.context is Context.WINDOW else f"its {edition.context}"
    collections = Counter(info.collection for info in ledger.documents)
    named = {name.replace("NAME", stem): what for name, what in _FILES.items()}
    listed = [
        [n + "*" * n.endswith("."), what] for n, what in named.items() if any(f.startswith(n) for f in files)
    ]
    sections: dict[str, Sequence[str | Table]] = {
        "Contents": [
            *tables.summary(report),
            *[f"{counted(dropped, 'further item')} had been drawn, and then removed or replaced."]
            * bool(dropped),
            *split,
            *(f"Published with this acknowledged. {line}" for line in loose_ends(ledger)),
            Table("", ["File", "Holds"], 2, "SHA256SUMS has the checksum of each.", listed),
        ],
        "Sources": [
            f"Source of the text: {edition.source or 'not stated'}",
            f"Licence of the text: {edition.licence or 'not stated'}",
            f"Each item comes with {context}.",
            Table(
                "",
                ["Collection", "Documents"],
                1,
                "",
                [[n, f"{c:,}"] for n, c in sorted(collections.items())],
            ),
        ],
        "Inventory": [f"{lexicon.title}{', with the senses in senses.xml' * ('senses.xml' in files)}."],
        "Sampling": [f"{draw}." for draw in terms.draws],
        "How the labels were made": list(_making(ledger)),
        "Guidelines": [line for line in terms.guidelines.splitlines() if line.strip()]
        or ["None were given."],
        "Agreement": _agreement(report),
        "Baselines": _baselines(report),
    }
    blocks = [f"# {_text(ledger.task.name)}"]
    for title, parts in sections.items():
        blocks += f"## {title}", *(_table(p) if isinstance(p, Table) else _text(p) for p in parts)
    return "\n\n".join(blocks) + "\n"


def _making(ledger: Ledger) -> Iterator[str | Table]:
    assert ledger.task
    terms, gold = ledger.task.terms, [entry for entry in ledger.entries if entry.verdict.senses]
    order = "an order of each annotator's own" if terms.shuffled else "the inventory's order"
    yield f"The task was blind, with senses in {order}." if terms.blind else "The task showed suggestions."
    made = Counter(
        (ledger.names[who], mode_of(label))
        for entry in ledger.entries
        for who, label in entry.decisions.items()
        if counts(label, entry.planned)
    )
    modes = ["blind", "assisted", "imported"]
    rows = [[each.name, *(f"{made[each.name, mode]:,}" for mode in modes)] for each in returns(ledger)]
    note = (
        "A label is blind if that person had never been shown a suggestion or another's label for the item."
    )
    yield Table("", ["Annotator", *map(str.capitalize, modes)], 1, note, rows)
    ways = Counter(
        _RULED[Method(entry.verdict.ruling.method)]
        if entry.verdict.ruling
        else "were given by all their annotators alike"
        if len(entry.labels) > 1
        else "had a single annotator"
        for entry in gold
    )
    if ways:
        yield f"Of the gold labels, {'; '.join(f'{count:,} {way}' for way, count in ways.most_common())}."
    changed = list(changed_after_dissent(ledger))
    yield (
        f"Agreed labels that were ruled on because a system disputed them: {len(changed):,}. "
        f"Of those, {sum(changed):,} changed."
    )


def _agreement(report: Report) -> Sequence[str | Table]:
    if not (people := report.people):
        return ["No item has labels from two annotators."]
    by = (people_tables.breakdown(people, Basis.HEADLINE, split) for split in (Split.PAIR, Split.POS))
    return [people_tables.overview(people), *(table for table in by if table.rows)]


def _baselines(report: Report) -> Sequence[str | Table]:
    table = tables.overall(report, several_senses=False)
    table.rows = [row for row in table.rows if not row[1].endswith(LEARNING)]
    table.note = table.note.partition(f" {LEARNING}")[0]
    return (
        ["No built-in system was given any label.", table] if table.rows else ["There is no gold to score."]
    )


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text).strip())


def _table(table: Table) -> str:
    rule = ["---" if at < table.text_columns else "---:" for at in range(len(table.header))]
    lines = [f"| {' | '.join(map(_text, row))} |" for row in [table.header, rule, *table.rows]]
    return "\n".join(lines + ["", _text(table.note)] * bool(table.note))
