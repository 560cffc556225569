"""Tab- and comma-separated lines that a spreadsheet shows as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

_SIGNS = "=", "+", "-", "@", '"'
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def tsv_line(cells: Iterable[str]) -> str:
    return "\t".join(map(_cell, cells)) + "\n"


def tsv_lines(rows: Sequence[Sequence[str]]) -> str:
    """As `tsv_line` for each, but quicker, as most cells come again."""
    cells = {cell: _cell(cell) for cell in set().union(*rows)}
    return "".join(["\t".join(map(cells.__getitem__, row)) + "\n" for row in rows])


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
