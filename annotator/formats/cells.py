"""The cells of CSV and TSV files, and the header that names their columns."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from annotator.errors import FileError

NO_SEPARATOR = "\x1f"  # for a table of one column

csv.field_size_limit(200_000_000)


class TopRow(NamedTuple):
    """A line near the top of a file, cut as if it were the header."""

    line: int
    separator: str
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [" ".join(re.findall(r"[^\W_]+", cell.lower())).removesuffix("s") for cell in self.cells]

    def columns(self, headings: Mapping[str, Sequence[str]]) -> dict[str, int]:
        """The place of each column that has one of its headings, or their plural. Earlier headings count."""
        names = self.names
        return {
            column: names.index(name)
            for column, spellings in headings.items()
            for spelling in reversed(spellings)
            if (name := spelling.removesuffix("s")) in names
        }


def top_rows(text: str, lines: int) -> Iterator[TopRow]:
    """Each of the first lines, with each separator."""
    for number, line in enumerate(islice(io.StringIO(text[:20_000], None), lines), 1):
        for separator in "\t,;|":
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            yield TopRow(number, separator, cells)


def read_cells(text: str, separator: str, path: Path, first: int = 1) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, from line `first` on, each with the line where it starts."""
    lines = io.StringIO(text, "").readlines()[first - 1 :]
    reader = csv.reader(lines, delimiter=separator, strict=True, skipinitialspace=True)
    rows, line = [], first
    with suppress(csv.Error):
        for cells in reader:
            if filled(cells):
                rows.append((line, cells))
            line = first + reader.line_num
    is_whole = line == first + len(lines)
    if separator in ("\t", NO_SEPARATOR) and (not is_whole or '"' in text):
        # Many programs write these with no quoting, and two stray quotes would swallow the rows between them.
        bare = enumerate(csv.reader(lines, delimiter=separator, quoting=csv.QUOTE_NONE), first)
        unquoted = [(number, cells) for number, cells in bare if filled(cells)]
        widths = {len(cells) for _, cells in unquoted}
        if not is_whole or (len(unquoted) > len(rows) and len(widths) == 1 and widths != {1}):
            return unquoted
    if not is_whole:
        raise FileError(path, "a quotation mark is not closed, or not doubled in a cell", line)
    return rows


def filled(cells: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)
