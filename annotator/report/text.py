"""The report for a terminal, and for a spreadsheet."""

import textwrap
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from pathlib import Path

from annotator.formats.files import write_files
from annotator.formats.tsv import csv_lines
from annotator.report import people_tables, tables
from annotator.report.data import By, Report, Slice
from annotator.report.tables import Table
from annotator.wording import one_line

_LONGEST = 60  # rows


def report_lines(report: Report, full: bool) -> Iterator[str]:
    """Unless `full`, long tables are passed over, and only the overall one also omits one-sense words."""
    yield from (f"{line}\n" for line in tables.summary(report))
    wanted = people_tables.every_table(report) if full else people_tables.main_tables(report)
    wanted += system_tables(report, full) if report.modes and report.runs else []
    explained = {""}
    for table in wanted:
        if table.rows:
            yield from table_lines(table)
            if table.note not in explained:
                yield textwrap.fill(table.note, 100) + "\n"
                explained.add(table.note)
    if wanted and not full:
        yield "\nFor every table, by document too, add --full, --html FILE or --json.\n"


def system_tables(report: Report, full: bool) -> list[Table]:
    wanted = [tables.overall(report, several_senses) for several_senses in (False, True)]
    for slice in (
        Slice(mode, several) for mode in report.shown_modes for several in [False, True][: 1 + full]
    ):
        wanted += tables.comparisons(report, slice)
        details = [tables.significance(report, slice)]
        short = [By.POS] + [By.DOCUMENT] * (report.scored_documents <= _LONGEST)
        details += (tables.breakdown(report, slice, by) for by in (tables.BREAKDOWNS if full else short))
        wanted += (table for table in details if full or len(table.rows) <= _LONGEST)
    return wanted


def table_lines(table: Table) -> Iterator[str]:
    rows = [list(map(one_line, row)) for row in table.rows]
    widths = [max(map(len, column)) for column in zip(table.header, *rows, strict=True)]
    yield f"\n{table.title}\n"
    for row in [table.header, ["-" * width for width in widths], *rows]:
        cells = (
            cell.ljust(width) if column < table.text_columns else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        )
        yield "  ".join(cells).rstrip() + "\n"


def save_csv(report: Report, path: Path, replace: bool) -> None:
    """Every table, one under another, each with its title above it and its note below."""
    wanted = people_tables.every_table(report)
    wanted += system_tables(report, True) if report.modes and report.runs else []
    rows: list[list[object]] = [[line] for line in tables.summary(report)]
    for table in (table for table in wanted if table.rows):
        texts = table.text_columns
        rows += [], [table.title], [*table.header]
        rows += ([*row[:texts], *map(_figure, row[texts:])] for row in table.rows)
        rows += [[table.note]] if table.note else []
    write_files({path: csv_lines(rows)}, replace)


def _figure(cell: str) -> object:
    """As a number where it is one, so that a minus sign is not taken for a formula."""
    try:
        return Decimal(cell.replace(",", ""))
    except InvalidOperation:
        return "" if cell == tables.NONE else cell
