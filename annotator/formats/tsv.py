"""Tab- and comma-separated lines that a spreadsheet shows as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_SIGNS = "=", "+", "-", "@", '"'
_SUSPECT = "  ", " |", "| ", *(f"|{sign}" for sign in _SIGNS)  # among cells joined by bars
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def tsv_line(cells: Iterable[str]) -> str:
    return "\t".join(map(_cell, cells)) + "\n"


def tsv_lines(rows: Sequence[Sequence[str]]) -> str:
    """As `tsv_line` for each, but quick where no cell has to be changed."""
    cells = "|" + "|".join(map("|".join, rows)) + "|"
    if cells.isprintable() and not any(sign in cells for sign in _SUSPECT):
        return "".join(["\t".join(row) + "\n" for row in rows])
    return "".join(map(tsv_line, rows))


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """The byte order mark tells a spreadsheet that they are UTF-8."""
    yield "\ufeff"
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="\n")
    for row in rows:
        writer.writerow([_cell(c) if isinstance(c, str) else c for c in row])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from taking the cell for a formula, or for a quoted one."""
    if text.isalnum():
        return text
    text = " ".join(text.split())
    text = text if text.isprintable() else _CONTROL.sub("\ufffd", text)
    return f"'{text}" if text.startswith(_SIGNS) else text
