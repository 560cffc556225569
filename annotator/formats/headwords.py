"""Headword lists, as people paste them or save them from a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from annotator.errors import AnnotatorError, FileError
from annotator.formats.files import decode, read_bytes

LIMIT = 20_000  # entries
_LIMIT_MB = 2
POS_BY_NAME = {
    name: pos
    for pos, names in {
        "NOUN": "n nn noun",
        "VERB": "v vb verb",
        "ADJ": "a j s jj adj adjective",
        "ADV": "r rb adv adverb",
    }.items()
    for name in names.split()
}
_HEADINGS = {
    "lemma": re.compile(r"(head ?)?words?|lemmas?|terms?"),
    "pos": re.compile(r"pos|part[ _-]of[ _-]speech"),
    "quota": re.compile(r"quota|count|target|number"),
}
_NUMBER = re.compile(r"(\d{1,9}|\d{1,3}([,. ']\d{3})+)([.,]00?)?")
_TAGGED = re.compile(r"(.*\w\w)[.#/]([nvarsj]|noun|verb|adj|adv)")


Known: TypeAlias = Callable[[str], bool]
"""Whether a lemma is in the inventory. If so, its last word is no part of speech or quota: vitamin a."""


class Headword(NamedTuple):
    lemma: str  # in lower case, with underscores
    pos: str | None = None
    quota: int | None = None  # how many decisions are wanted

    def __str__(self) -> str:
        return ", ".join(
            filter(None, [self.lemma.replace("_", " "), (self.pos or "").lower(), str(self.quota or "")])
        )


def read_headwords(path: Path, known: Known = lambda lemma: False) -> list[Headword]:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".docx", ".doc", ".pdf"):
        raise FileError(path, "not plain text. Save it as CSV or text, or paste its words")
    text = decode(read_bytes(path, _LIMIT_MB), path)
    try:
        entries = parse_headwords(text, known)
    except AnnotatorError as error:
        raise FileError(path, str(error)) from error
    if not entries:
        raise FileError(path, "holds no words")
    return entries


def parse_headwords(text: str, known: Known = lambda lemma: False) -> list[Headword]:
    """With a header it is a table, whose other columns and title are passed over. Else it is read freely."""
    lines = unicodedata.normalize("NFKC", text).lower().replace("’", "'").splitlines()
    numbered = [(at, line) for at, line in enumerate(lines, 1) if not line.lstrip().startswith(("#", "```"))]
    header = next(
        ((at, columns) for at, (_, line) in enumerate(numbered[:12]) if (columns := _columns(line))), None
    )
    found: dict[tuple[str, str | None], Headword] = {}
    for number, line in numbered[header[0] + 1 if header else 0 :]:
        try:
            entries = _row(line, *header[1]) if header else _entries(_cells(line, _separator(line)), known)
        except (ValueError, csv.Error) as error:
            raise AnnotatorError(f"line {number}: {error}.") from error
        found |= {(entry.lemma, entry.pos): entry for entry in entries if any(map(str.isalnum, entry.lemma))}
    if len(found) > LIMIT:
        raise AnnotatorError(f"the list has {len(found):,} words, and the limit is {LIMIT:,}.")
    return list(found.values())


def _separator(line: str) -> str:
    return next((separator for separator in "\t;|" if separator in line), ",")


def _cells(line: str, separator: str) -> list[str]:
    return [
        " ".join(cell.split())
        for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    ]


def _columns(line: str) -> tuple[str, dict[str, int]] | None:
    """A header's separator and columns. “word” and “term” alone are words like any other."""
    cells = _cells(line[:1000], separator := _separator(line))
    columns = {
        name: at for at, cell in enumerate(cells) for name in _HEADINGS if _HEADINGS[name].fullmatch(cell)
    }
    is_plain = len(columns) > 1 or line.strip(' "').startswith(("head", "lemma"))
    return (separator, columns) if "lemma" in columns and is_plain else None


def _row(line: str, separator: str, columns: dict[str, int]) -> list[Headword]:
    cells = dict(enumerate(_cells(line, separator)))
    lemma, pos, quota = (cells.get(columns.get(name, -1), "") for name in _HEADINGS)
    if not any(map(str.isalnum, lemma)) or (lemma == "total" and quota and "pos" in columns and not pos):
        return []
    if pos and not isinstance(_detail(pos), str):
        raise ValueError(f"“{pos}” is not a part of speech: write noun, verb, adj or adv")
    if quota and not isinstance(_detail(quota), int):
        raise ValueError(f"the quota “{quota}” is not a whole number")
    return [_with(Headword(lemma.replace(" ", "_")), [cell for cell in (pos, quota) if cell])]


def _entries(cells: list[str], known: Known) -> list[Headword]:
    """A word may be followed by a part of speech and a quota. With one word, they may come before it too."""
    words = [cell for cell in cells if cell and _detail(cell) is None]
    if len(words) == 1:
        cells = [*words, *(cell for cell in cells if cell not in words)]
    entries: list[Headword] = []
    for cell in filter(None, cells):
        if entries and cell not in words:
            entries[-1] = _with(entries[-1], [cell])
            continue
        parts, details = cell.split(), []
        while len(parts) > 1 and _detail(parts[-1]) is not None and not known("_".join(parts)):
            details.append(parts.pop())
        tagged = _TAGGED.fullmatch(lemma := "_".join(parts))
        entries.append(
            _with(Headword(tagged[1], POS_BY_NAME[tagged[2]]) if tagged else Headword(lemma), details)
        )
    return entries


def _with(entry: Headword, details: list[str]) -> Headword:
    for detail in map(_detail, details):
        if detail == 0:
            raise ValueError("a quota must be 1 or more")
        entry = entry._replace(quota=detail) if isinstance(detail, int) else entry._replace(pos=detail)
    return entry


def _detail(text: str) -> str | int | None:
    """A part of speech or a quota."""
    number = _NUMBER.fullmatch(text := text.strip("()."))
    return int("".join(filter(str.isdecimal, number[1]))) if number else POS_BY_NAME.get(text)
