"""Headword lists, as people paste them or save them from a spreadsheet."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from annotator.errors import AnnotatorError, FileError
from annotator.formats.files import decode, read_bytes

LIMIT = 20_000  # entries
_LIMIT_MB = 2
_POS = {
    name: pos
    for pos, names in {
        "NOUN": "n nn noun",
        "VERB": "v vb verb",
        "ADJ": "a j s jj adj adjective",
        "ADV": "r rb adv adverb",
    }.items()
    for name in names.split()
}
_HEADINGS = re.compile(r"(head ?)?words?|lemmas?|terms?")
_OTHER_HEADINGS = re.compile(r"pos|part of speech|quota|count|target|number")
_SEPARATOR = re.compile(r"[\t,;|]")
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
    """A word may be followed by a part of speech and a quota. What stands above a header is its title."""
    lines = [(number, _cells(line)) for number, line in enumerate(text.splitlines(), 1)]
    lines = [(number, cells) for number, cells in lines if cells and not cells[0].startswith("#")]
    headers = [at for at, (_, cells) in enumerate(lines[:10]) if _is_header(cells)]
    found: dict[tuple[str, str | None], Headword] = {}
    for number, cells in lines[headers[0] + 1 if headers else 0 :]:
        for entry in _entries(cells, number, known):
            found[entry.lemma, entry.pos] = entry
    if len(found) > LIMIT:
        raise AnnotatorError(f"the list has {len(found):,} words, and the limit is {LIMIT:,}.")
    return list(found.values())


def _cells(line: str) -> list[str]:
    cells = (
        " ".join(cell.strip().strip('"').replace("’", "'").lower().split()) for cell in _SEPARATOR.split(line)
    )
    return [cell for cell in cells if cell]


def _is_header(cells: list[str]) -> bool:
    """“word” and “term” alone are words like any other."""
    if len(cells) == 1:
        return cells[0].startswith(("head", "lemma")) and bool(_HEADINGS.fullmatch(cells[0]))
    return any(map(_HEADINGS.fullmatch, cells)) and any(map(_OTHER_HEADINGS.fullmatch, cells))


def _entries(cells: list[str], line: int, known: Known) -> list[Headword]:
    words = [cell for cell in cells if _detail(cell) is None]
    if len(words) == 1:  # its columns may come in any order
        cells = [*words, *(cell for cell in cells if cell not in words)]
    entries: list[Headword] = []
    for cell in cells:
        parts = cell.split()
        details = []
        while len(parts) > (cell in words or not entries) and (detail := _detail(parts[-1])) is not None:
            if len(parts) > 1 and known("_".join(parts)):
                break
            details.append(detail)
            parts.pop()
        if parts:
            tagged = _TAGGED.fullmatch(lemma := "_".join(parts))
            entries.append(Headword(tagged[1], _POS[tagged[2]]) if tagged else Headword(lemma))
        for detail in details:
            if detail == 0:
                raise AnnotatorError(f"line {line}: a quota must be 1 or more.")
            last = entries[-1]
            entries[-1] = (
                last._replace(quota=detail) if isinstance(detail, int) else last._replace(pos=detail)
            )
    return entries


def _detail(text: str) -> str | int | None:
    """A part of speech or a quota."""
    text = text.strip("().").removesuffix(".0")
    return int(text) if text.isdecimal() and len(text) < 10 else _POS.get(text)
