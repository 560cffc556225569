"""Tables of labels, as CSV or TSV: a row for each target and annotator, with senses, flags and a note."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from annotator.errors import FileError
from annotator.formats.cells import TopRow, filled, read_cells, top_rows
from annotator.formats.files import decode, read_bytes
from annotator.formats.keys import LIMIT_MB, KeyLine, sense_keys
from annotator.formats.rows import TEXT_NAMES

_HEADINGS = {  # of two columns that fit, the one with the earlier heading counts
    "id": ["instance id", "target id", "item id", "instance", "id", "target", "item"],
    "annotator": ["annotator", "annotator name", "annotator id", "lexicographer", "rater", "coder", "judge"],
    "senses": ["sense", "sense key", "sense id", "key", "label"],
    "flags": ["flag", "reason"],
    "note": ["note", "comment", "remark"],
}
_TOP = 12  # lines, among which the header is
_KEY = re.compile(r"%\d:\d")


def names_annotators(path: Path) -> bool:
    """Whether it is a table of labels that says whose each one is."""
    if path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt"):
        with suppress(OSError), path.open("rb") as file:
            opening = (
                file.read(4096).replace(b"\0", b"").decode("ascii", "ignore")
            )  # it may end in mid-letter
            header = _header(opening)
            return bool(
                header and "annotator" in header.columns(_HEADINGS) and not _has_texts(header, opening)
            )
    return False


def _has_texts(header: TopRow, opening: str) -> bool:
    """Whether its rows are documents that were labelled for something else, such as their sentiment."""
    names = header.names
    id, senses = (names[header.columns(_HEADINGS)[column]] for column in ("id", "senses"))
    if senses.startswith("sense") or _KEY.search(opening):
        return False
    return not set(names).isdisjoint(TEXT_NAMES) if id == "id" else "text" in names and senses == "label"


def read_verdicts(path: Path) -> list[KeyLine] | None:
    """None if it is no such table: one of only ids and keys is a key file."""
    text = decode(read_bytes(path, LIMIT_MB), path)
    header = _header(text)
    if header is None or (len(header.columns(_HEADINGS)) < 3 and not _has_other_columns(text, header)):
        return None
    return list(_rows(text, header, path))


def _has_other_columns(text: str, header: TopRow) -> bool:
    """Such as the word or its gloss, and not further keys."""
    if sum(bool(name) and not name.startswith(("sense", "key", "label")) for name in header.names) < 2:
        return False
    senses = header.columns(_HEADINGS)["senses"]
    rows = csv.reader(io.StringIO(text, None), delimiter=header.separator)
    return not any(_KEY.search(cell) for row in rows for cell in row[:senses] + row[senses + 1 :])


def _header(text: str) -> TopRow | None:
    return next(
        (row for row in top_rows(text, _TOP) if {"id", "senses"} <= row.columns(_HEADINGS).keys()), None
    )


def _rows(text: str, header: TopRow, path: Path) -> Iterator[KeyLine]:
    """Each has the number of its first line."""
    columns = header.columns(_HEADINGS)
    (_, headings), *rows = read_cells(re.sub(r"\r\n?", "\n", text), header.separator, path, header.line)
    for number, row in rows:
        if filled(row[len(headings) :]):
            cause = f"more cells than the header has. Put quotes around a cell with a “{header.separator}”"
            raise FileError(path, cause.replace("“\t”", "tab"), number)
        cells = {name: row[at].strip() for name, at in columns.items() if at < len(row)}
        id, annotator, senses, flags, note = (cells.get(name, "") for name in _HEADINGS)
        if (id or senses or flags) and row != headings:
            who = " ".join(annotator.split()) if "annotator" in columns else None
            yield KeyLine(number, id, sense_keys(senses), who, flags, note)
