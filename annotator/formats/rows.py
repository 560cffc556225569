"""Tables with a document in each row: CSV, TSV and JSON Lines."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError

LIMIT_MB = 100

_TEXT_NAMES = ("text", "full text", "fulltext", "body", "content", "contents", "sentence", "paragraph")
_ID_NAME = re.compile(r"((doc|document|text|sentence|row) ?)?id")
_SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n")  # as Excel reads it
_SURROGATE = re.compile("[\ud800-\udfff]")
_NO_SEPARATOR = "\x1f"  # for a table of one column
_SAMPLE = 50  # rows by which the layout is judged
_LONGEST_HEADING = 4  # words

csv.field_size_limit(LIMIT_MB * 1_000_000)


class Row(NamedTuple):
    number: int  # among those with text, from 1
    id: str  # empty if the table has none
    text: str
    metadata: dict[str, str]


def read_table(text: str, path: Path) -> Iterator[Row]:
    """The separator is the one that gives the most regular table. A title above the header is passed over."""
    separators = _NO_SEPARATOR + ("\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|")
    if line := _SEPARATOR_LINE.match(text):
        separators, text = line[1], text[line.end() :]
    rows = read_cells(text, max(separators, key=lambda each: _regularity(text[:1_000_000], each)), path)
    header, first = _header([cells for _, cells in rows[:_SAMPLE]])
    header = header or [""] * max((len(cells) for _, cells in rows), default=0)
    names = _distinct([" ".join(cell.split()) or f"column {at}" for at, cell in enumerate(header, 1)])
    records = []
    for number, cells in rows[first:]:
        if _filled(cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} headings. Put the text in double quotes"
            raise FileError(path, cause, number)
        if cells != header:
            records.append(dict(zip_longest(names, cells[: len(names)], fillvalue="")))
    return _rows(records, path)


def _header(rows: list[list[str]]) -> tuple[list[str], int]:
    """Its cells, if there is one, and the place of the first row below it."""
    least = min(max(map(_filled, rows), default=0), 2)
    wide = [(cells, at) for at, cells in enumerate(rows, 1) if _filled(cells) >= least]
    named = [
        (cells, at)
        for cells, at in wide
        if _named_text(cells) and (at == wide[0][1] or all(map(_is_heading, cells)))
    ]
    return next(
        iter(named or [(cells, at) for cells, at in wide[:1] if all(map(_is_heading, cells))]), ([], 0)
    )


def read_json_lines(text: str, path: Path) -> Iterator[Row]:
    records = []
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            cause = error.msg if isinstance(error, json.JSONDecodeError) else "it is too large or too deep"
            raise FileError(path, f"expected a whole JSON object on each line ({cause})", number) from error
        if not isinstance(record, dict):
            raise FileError(path, 'expected an object such as {"id": "a1", "text": "…"}', number)
        records.append({_written(name): _written(value) for name, value in record.items()})
    return _rows(records, path)


def _written(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    return _SURROGATE.sub("\ufffd", text)  # half an emoji, where a text was cut short


def _regularity(text: str, separator: str) -> tuple[bool, float]:
    """Whether it sets a text heading apart, and the share of rows that it cuts into equally many cells."""
    rows = list(islice(filter(_filled, csv.reader(io.StringIO(text, ""), delimiter=separator)), _SAMPLE))
    wide = [cells for cells in rows if len(cells) > 1]
    share = max(Counter(map(len, wide)).values(), default=0) / max(len(rows), 1)
    if any(map(_named_text, wide)):
        return True, share
    is_punctuation = all(cell.startswith(" ") for cells in wide for cell in cells[1:])
    return False, share if share > 0.6 and not is_punctuation else 0


def read_cells(text: str, separator: str, path: Path) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, each with its line. Many programs write TSV with no quoting."""
    reader = csv.reader(io.StringIO(text, ""), delimiter=separator, strict=True, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        if separator not in ("\t", _NO_SEPARATOR):
            raise FileError(path, "a quotation mark is not closed, or not doubled in a cell", line) from error
        rows = list(
            enumerate(csv.reader(io.StringIO(text, ""), delimiter=separator, quoting=csv.QUOTE_NONE), 1)
        )
    return [(line, cells) for line, cells in rows if _filled(cells)]


def _filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def _named_text(names: Sequence[str]) -> str | None:
    plain = {_plain(name): name for name in reversed(names) if len(name) < 40}
    return next((plain[name] for name in _TEXT_NAMES if name in plain), None)


def _is_heading(cell: str) -> bool:
    with suppress(ValueError):
        float(cell)
        return False
    return len(cell.split()) <= _LONGEST_HEADING and not cell.rstrip().endswith((".", "!"))


def _distinct(names: list[str]) -> list[str]:
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({at})" for at, name in enumerate(names, 1)]


def _rows(records: list[dict[str, str]], path: Path) -> Iterator[Row]:
    names = list(dict.fromkeys(name for record in records for name in record))
    column = _named_text(names) or _wordiest(names, records, path)
    id_column = next((name for name in names if _ID_NAME.fullmatch(_plain(name))), None)
    records = [record for record in records if record.get(column, "").strip()]
    if not records:
        raise FileError(path, "holds no text")
    for number, record in enumerate(records, 1):
        text = record.pop(column)
        metadata = {name: value.strip() for name, value in record.items() if value.strip()}
        yield Row(number, metadata.get(id_column, "") if id_column else "", text, metadata)


def _wordiest(names: list[str], records: list[dict[str, str]], path: Path) -> str:
    """Where no column is named as the text, it must have at least twice the words of any other."""
    words: Counter[str] = Counter()
    for record in records[:1000]:
        words.update({name: len(value.split()) for name, value in record.items()})
    (first, most), (second, fewer) = [*words.most_common(2), ("", 0), ("", 0)][:2]
    if most < 2 * fewer:
        raise FileError(path, f"the text could be in “{first}” or in “{second}”. Name its column “text”")
    return first
