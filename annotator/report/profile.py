"""A word's profile: its senses by collection beside the lexicon's counts, with the best examples."""

import heapq
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.formats.files import write_files
from annotator.formats.tsv import csv_lines
from annotator.lexicon import Sense
from annotator.progress import Progress, silent, tracked
from annotator.project.documents import DocumentInfo, list_documents
from annotator.project.excerpts import Excerpt, Excerpts
from annotator.project.file import Project
from annotator.project.usage import Usage, Use
from annotator.report.templates import render

EXAMPLES = 3  # of each sense
ALL = "All"
PAPER = {
    "text": "#1c2733",
    "muted": "#55626f",
    "faint": "#e4e8ee",
    "strong": "#1f5fb4",
    "pale": "#a3c0e6",
    "other": "#a85d00",
}

_CONSIDERED = 25  # sentences of each sense
_LEAST_CONFIDENCE = 0.6  # of an example that nobody has decided


class Example(NamedTuple):
    excerpt: Excerpt
    source: DocumentInfo
    use: Use
    is_decided: bool


class Cell(NamedTuple):
    decided: int
    suggested: int
    out_of: int  # the column's decided and suggested together


class Row(NamedTuple):
    sense: Sense
    cells: list[Cell]  # by column
    examples: list[Example]


class Profile(NamedTuple):
    project: str
    usage: Usage
    columns: list[str]  # the collections, and then all of them if there are several
    rows: list[Row]
    inventory: str  # its name

    @property
    def tag_count(self) -> int:
        return sum(row.sense.tag_count for row in self.rows)


def profile_of(project: Project, usage: Usage, progress: Progress = silent) -> Profile:
    documents, excerpts = {info.id: info for info in list_documents(project)}, Excerpts(project)

    def counts(uses: Sequence[Use]) -> Counter[str]:
        return Counter(
            documents[use.spot.document_id].collection for use in uses if use.spot.document_id in documents
        )

    found = {
        sense: (counts(uses), counts(usage.suggested.get(sense, ()))) for sense, uses in usage.decided.items()
    }
    totals = sum((decided + suggested for decided, suggested in found.values()), Counter[str]())
    names, rows = sorted(totals), []
    for sense in tracked(list(found), "Choosing examples", progress):
        decided, suggested = found[sense]
        cells = [Cell(decided[name], suggested[name], totals[name]) for name in names]
        cells += [Cell(decided.total(), suggested.total(), totals.total())] * (len(names) > 1)
        rows.append(
            Row(project.inventory.sense(sense), cells, best_examples(usage, sense, excerpts, documents))
        )
    return Profile(project.name, usage, names + [ALL] * (len(names) > 1), rows, project.lexicon.name)


def best_examples(
    usage: Usage, sense: int, excerpts: Excerpts, documents: Mapping[int, DocumentInfo], count: int = EXAMPLES
) -> list[Example]:
    """Those that a person has read come first, and among them the sentences that stand best alone."""
    uses = [(use, True) for use in usage.decided[sense]]
    uses += ((use, False) for use in usage.suggested.get(sense, ()) if use.confidence >= _LEAST_CONFIDENCE)
    uses = heapq.nlargest(_CONSIDERED, uses, key=lambda pair: (pair[0].is_read, pair[0].confidence))
    read = excerpts.of(sorted(use.spot for use, _ in uses if use.spot.document_id in documents), reach=40)
    examples = [
        Example(read[use.spot], documents[use.spot.document_id], use, is_decided)
        for use, is_decided in uses
        if use.spot in read
    ]
    examples.sort(key=lambda each: (not each.use.is_read, _awkwardness(each.excerpt) - each.use.confidence))
    distinct: dict[str, Example] = {}
    for example in examples:
        distinct.setdefault("".join(filter(str.isalpha, "".join(example.excerpt).lower()))[:60], example)
    return list(distinct.values())[:count]


def _awkwardness(excerpt: Excerpt) -> float:
    """0 for a whole sentence of 8 to 25 words, with no figures or names."""
    text = "".join(excerpt).strip()
    words = text.split()
    is_whole = text.lstrip('"“')[:1].isupper() and text.rstrip('"”').endswith((".", "!", "?"))
    odd = sum(not word.strip('.,;:!?"“”').replace("-", "").islower() for word in words[1:])
    return (not is_whole) + max(0, 8 - len(words)) / 4 + max(0, len(words) - 25) / 15 + 2 * odd / len(words)


def profile_page(profile: Profile, colours: Mapping[str, str] = PAPER) -> str:
    """Its chart is made of table cells, so that browsers and the window draw the same page."""
    return render("profile.html", profile=profile, colours=colours)


def save_profile(profile: Profile, path: Path, replace: bool) -> None:
    """As CSV if the name says so, and else as a page."""
    lines = csv_lines(_table(profile)) if path.suffix.lower() == ".csv" else [profile_page(profile)]
    write_files({path: lines}, replace)


def _table(profile: Profile) -> Iterator[list[object]]:
    counts = [f"{name}: {kind}" for name in profile.columns for kind in ("decided", "suggested")]
    headings = [f"example {at + 1}{part}" for at in range(EXAMPLES) for part in ("", ": source", ": state")]
    yield ["lemma", "pos", "key", "gloss", f"{profile.inventory} count", *counts, *headings]
    for sense, cells, examples in profile.rows:
        figures = [count for cell in cells for count in cell[:2]]
        shown = [
            part
            for e in examples
            for part in ("".join(e.excerpt), e.source.title, "decided" if e.is_decided else "suggested")
        ]
        yield [
            *profile.usage.word,
            sense.key,
            sense.gloss,
            sense.tag_count,
            *figures,
            *shown,
            *[""] * (len(headings) - len(shown)),
        ]
