"""Tables of labels, as CSV or TSV: a row for each target and annotator, with senses, flags and a note."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError
from annotator.formats.files import decode, read_bytes
from annotator.formats.keys import LIMIT_MB, KeyLine, sense_keys

_HEADINGS = {  # of two columns that fit, the one with the earlier heading counts
    "id": ["instance id", "target id", "item id", "instance", "id", "target", "item"],
    "annotator": ["annotator", "annotator name", "annotator id", "lexicographer", "rater", "coder", "judge"],
    "senses": ["sense", "sense key", "sense id", "key", "label"],
    "flags": ["flag", "reason"],
    "note": ["note", "comment", "remark"],
}
_TOP = 12  # lines, among which the header is
_LINE_END = re.compile(r"\r\n?|\n")


class _Header(NamedTuple):
    line: int
    separator: str
    columns: dict[str, int]
    is_of_texts: bool


def names_annotators(path: Path) -> bool:
    """Whether it is a table of labels that says whose each one is."""
    if path.suffix.lower() in (".csv", ".tsv", ".tab", ".txt"):
        with suppress(OSError, FileError), path.open("rb") as file:
            header = _header(decode(file.read(4096), path))
            return header is not None and "annotator" in header.columns and not header.is_of_texts
    return False


def read_verdicts(path: Path) -> list[KeyLine] | None:
    """None if it is no such table: one of only ids and keys is a key file."""
    text = decode(read_bytes(path, LIMIT_MB), path)
    header = _header(text)
    if header is None or len(header.columns) < 3:
        return None
    return list(_rows(text, header, path))


def _header(text: str) -> _Header | None:
    for number, line in enumerate(_LINE_END.split(text[:20_000])[:_TOP], 1):
        for separator in "\t,;|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [" ".join(re.findall(r"[^\W_]+", cell.lower())).removesuffix("s") for cell in cells]
            columns = {
                column: names.index(heading)
                for column, headings in _HEADINGS.items()
                for heading in reversed(headings)
                if heading in names
            }
            if {"id", "senses"} <= columns.keys():
                is_of_texts = "text" in names and names[columns["senses"]] == "label"
                return _Header(number, separator, columns, is_of_texts)
    return None


def _rows(text: str, header: _Header, path: Path) -> Iterator[KeyLine]:
    """Each has the number of its first line."""
    lines = io.StringIO(text, newline=None).readlines()[header.line - 1 :]
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    number = header.line
    try:
        headings = next(reader)
        while True:
            number = header.line + reader.line_num
            if (row := next(reader, None)) is None:
                return
            if any(map(str.strip, row[len(headings) :])):
                cause = (
                    f"more cells than the header has. Put quotes around a cell with a “{header.separator}”"
                )
                raise FileError(path, cause.replace("“\t”", "tab"), number)
            cells = {name: row[at].strip() for name, at in header.columns.items() if at < len(row)}
            id, annotator, senses, flags, note = (cells.get(name, "") for name in _HEADINGS)
            if (id or senses or flags) and row != headings:
                who = " ".join(annotator.split()) if "annotator" in header.columns else None
                yield KeyLine(number, id, sense_keys(senses), who, flags, note)
    except csv.Error as error:
        raise FileError(
            path, f"not a well-formed table, as a quote may be unpaired: {error}", number
        ) from error
