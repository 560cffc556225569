"""Key files: on each line a target id, then one or more sense keys."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from annotator.corpus import Labels
from annotator.errors import FileError
from annotator.formats.files import decode, read_bytes

LIMIT_MB = 200

_FIELD = re.compile(r'[^\s,;|"]+')  # spreadsheets save commas, semicolons and quotes, which no key holds
_SENSE_KEY = re.compile(r".+%\d:.*")


class KeyLine(NamedTuple):
    number: int
    id: str
    keys: tuple[str, ...]
    annotator: str | None = None  # these three are for the rows of a table
    flags: str = ""
    note: str = ""


def sense_keys(text: str) -> tuple[str, ...]:
    """WordNet's keys are in lower case. Other inventories' ids keep their capitals."""
    return tuple(key.lower() if _SENSE_KEY.fullmatch(key) else key for key in _FIELD.findall(text))


def read_key_lines(path: Path) -> list[KeyLine]:
    """Keys need not be WordNet's. A line may have an id alone."""
    text = decode(read_bytes(path, LIMIT_MB), path)
    if text.lstrip().startswith("<"):
        raise FileError(path, "XML, not a key file: expected lines of an id and its sense keys")
    lines: list[KeyLine] = []
    for number, line in enumerate(text.splitlines(), 1):
        id, *keys = _FIELD.findall(line) or [""]
        if _SENSE_KEY.fullmatch(id) or (not keys and "%" in id):
            raise FileError(path, "expected an id, then a space or tab, then a sense key", number)
        if id:
            lines.append(KeyLine(number, id, sense_keys(" ".join(keys))))
    return _without_heading(lines)


def _without_heading(lines: list[KeyLine]) -> list[KeyLine]:
    """Drop a title or column names: lines above the first sense key that start with nothing like its id."""
    for first, line in enumerate(lines):
        if any(map(_SENSE_KEY.fullmatch, line.keys)):
            dots = line.id.count(".")
            above = [x for x in lines[:first] if x.id.count(".") == dots and re.search(r"\d", x.id)]
            return above + lines[first:]
    return lines


def without_item(line: KeyLine) -> KeyLine:
    """A lexical sample's line has its word first, and may have weights and a comment after !!."""
    id, *keys = " ".join(line.keys).partition("!!")[0].split() or [""]
    return KeyLine(line.number, id, tuple(re.sub(r"/[\d.]+$", "", key) for key in keys))


def as_labels(lines: Iterable[KeyLine]) -> Labels:
    """Lines that repeat an id add to its keys, as in the standard scorer, and one with no key gives none."""
    labels: Labels = {}
    for line in lines:
        if line.keys:
            labels[line.id] = tuple(dict.fromkeys(labels.get(line.id, ()) + line.keys))
    return labels


def read_keys(path: Path) -> Labels:
    return as_labels(read_key_lines(path))


def key_line(id: str, keys: Sequence[str]) -> str:
    return f"{id} {' '.join(keys)}\n"


def key_lines(labels: Labels) -> Iterator[str]:
    return (key_line(id, keys) for id, keys in labels.items())
