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
from annotator.formats.cells import NO_SEPARATOR, filled, read_cells
from annotator.formats.jsonl import SURROGATE, json_values

LIMIT_MB = 100

TEXT_NAMES = ("text", "full text", "fulltext", "body", "content", "contents", "sentence", "paragraph")
_ID_NAME = re.compile(r"((doc|document|text|sentence|row) ?)?id")
_SEPARATOR_LINE = re.compile(r"sep=(.)\r?\n")  # as Excel reads it
_DIGITS = re.compile(r"\d+")
_SAMPLE = 50  # rows by which the layout is judged
_LONGEST_HEADING = 4  # words


class Row(NamedTuple):
    number: int  # among those with text, from 1
    id: str  # empty if the table has none
    text: str
    metadata: dict[str, str]


def read_table(text: str, path: Path) -> Iterator[Row]:
    """The separator is the one that gives the most regular table. A title above the header is passed over."""
    separators = NO_SEPARATOR + ("\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|")
    if line := _SEPARATOR_LINE.match(text):
        separators, text = line[1], text[line.end() :]
    rows = read_cells(text, max(separators, key=lambda each: _regularity(text[:1_000_000], each)), path)
    header, first = _header([cells for _, cells in rows[:_SAMPLE]])
    header = header or [""] * max((len(cells) for _, cells in rows), default=0)
    names = _distinct([" ".join(cell.split()) or f"column {at}" for at, cell in enumerate(header, 1)])
    records = []
    for number, cells in rows[first:]:
        if filled(cells[len(names) :]):
            cause = f"{len(cells)} cells under {len(names)} headings. Put the text in double quotes"
            raise FileError(path, cause, number)
        if cells != header:
            records.append(dict(zip_longest(names, cells[: len(names)], fillvalue="")))
    return _rows(records, _text_column(records, path), path)


def _header(rows: list[list[str]]) -> tuple[list[str], int]:
    """Its cells, if there is one, and the place of the first row below it."""
    least = min(max(map(filled, rows), default=0), 2)
    wide = [(cells, at) for at, cells in enumerate(rows, 1) if filled(cells) >= least]
    named = [
        (cells, at)
        for cells, at in wide
        if _named_text(cells) and (at == wide[0][1] or all(map(_is_heading, cells)))
    ]
    if named:
        return named[0]
    return wide[0] if wide and _is_header(*(cells for cells, _ in wide[:2])) else ([], 0)


def _is_header(cells: list[str], below: Sequence[str] = ()) -> bool:
    """Where no heading names the text. A row of headlines has more words, or an id like that below it."""
    if len(cells) == 1 and len(cells[0].split()) > 2:
        return False
    pairs = zip(cells, below, strict=False)
    is_numbered = any(_DIGITS.search(a) and _DIGITS.split(a) == _DIGITS.split(b) for a, b in pairs)
    return not is_numbered and all(map(_is_heading, cells))


def read_json_lines(text: str, path: Path) -> Iterator[Row]:
    """A record that lacks the others' key for the text may have another of the usual ones."""
    values = dict(json_values(text, path))
    for number, value in values.items():
        if not isinstance(value, dict):
            raise FileError(path, 'expected an object such as {"id": "a1", "text": "…"}', number)
    records = [{_written(name): _written(each) for name, each in one.items()} for one in values.values()]
    column = _text_column(records, path)
    for (number, value), record in zip(values.items(), records, strict=True):
        name = column if column in record else _named_text(list(record)) or column
        written, given = record.pop(name, ""), value.get(name)
        if isinstance(given, list) and all(isinstance(piece, str) for piece in given):
            written = _written(" ".join(given))  # sentences or words
        elif isinstance(given, list | dict):
            raise FileError(path, f"“{name}” is not a string. Put the text in a key named “text”", number)
        record[column] = written
    return _rows(records, column, path)


def _written(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    return SURROGATE.sub("\ufffd", text)  # half an emoji, where a text was cut short


def _regularity(text: str, separator: str) -> tuple[bool, float]:
    """Whether it sets a text heading apart, and the share of rows that it cuts into equally many cells."""
    rows = list(islice(filter(filled, csv.reader(io.StringIO(text, ""), delimiter=separator)), _SAMPLE))
    wide = [cells for cells in rows if len(cells) > 1]
    share = max(Counter(map(len, wide)).values(), default=0) / max(len(rows), 1)
    if any(map(_named_text, wide)):
        return True, share
    is_punctuation = all(cell.startswith(" ") for cells in wide for cell in cells[1:])
    return False, share if share > 0.6 and not is_punctuation else 0


def _plain(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").replace("-", " ").split())


def _named_text(names: Sequence[str]) -> str | None:
    plain = {_plain(name): name for name in reversed(names) if len(name) < 40}
    return next((plain[name] for name in TEXT_NAMES if name in plain), None)


def _is_heading(cell: str) -> bool:
    with suppress(ValueError):
        float(cell)
        return False
    return len(cell.split()) <= _LONGEST_HEADING and not cell.rstrip().endswith((".", "!"))


def _distinct(names: list[str]) -> list[str]:
    uses = Counter(names)
    return [name if uses[name] == 1 else f"{name} ({at})" for at, name in enumerate(names, 1)]


def _names(records: list[dict[str, str]]) -> list[str]:
    return list(dict.fromkeys(name for record in records for name in record))


def _rows(records: list[dict[str, str]], column: str, path: Path) -> Iterator[Row]:
    id_column = next((name for name in _names(records) if _ID_NAME.fullmatch(_plain(name))), None)
    records = [record for record in records if record.get(column, "").strip()]
    if not records:
        raise FileError(path, "holds no text")
    for number, record in enumerate(records, 1):
        text = record.pop(column)
        metadata = {name: value.strip() for name, value in record.items() if value.strip()}
        yield Row(number, metadata.get(id_column, "") if id_column else "", text, metadata)


def _text_column(records: list[dict[str, str]], path: Path) -> str:
    """Where no column is named as the text, it must have at least twice the words of any other."""
    if named := _named_text(_names(records)):
        return named
    words: Counter[str] = Counter()
    for record in records[:1000]:
        words.update({name: len(value.split()) for name, value in record.items()})
    (first, most), (second, fewer) = [*words.most_common(2), ("", 0), ("", 0)][:2]
    if most < 2 * fewer:
        raise FileError(path, f"the text could be in “{first}” or in “{second}”. Name its column “text”")
    return first
