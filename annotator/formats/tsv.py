"""Tab- and comma-separated lines that a spreadsheet shows as they are."""

import csv
import io
from collections.abc import Iterable, Iterator


def tsv_line(cells: Iterable[str]) -> str:
    return "\t".join(map(_cell, cells)) + "\n"


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """The byte order mark tells a spreadsheet that they are UTF-8."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line, lineterminator="\n").writerow(_cell(c) if isinstance(c, str) else c for c in row)
        yield line.getvalue()


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the cell for a formula, or for a quoted one."""
    text = " ".join(text.split())
    return f"'{text}" if text.startswith(("=", "+", "-", "@", '"')) else text
