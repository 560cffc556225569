"""From lines placed on pages to paragraphs in reading order. Only their places count, not their order."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

_MARGIN_ROWS = 4  # at the top and at the bottom, among which running heads are sought
_PAGE_NUMBER = re.compile(r"\W*(page )?(#|[ivx]{1,6})( ?(of|/) ?#)?\W*")
_CAPTION = re.compile(r"(table|figure|fig\.) ?[A-Z]?\d[\d.]*[:.]", re.IGNORECASE)
_ITEM = re.compile(r"[•▪◦‣●■\uf0b7]|\d{1,2}[.)] [A-Z]")
_STOP = re.compile(r"[.!?:][\"”’')\]]*$")
_WORDS = re.compile(r"[^\W\d_A-Z]{2}\W+[^\W\d_]{2}")
_BROKEN = re.compile(r"\w-$")


class Line(NamedTuple):
    text: str
    left: float
    right: float
    y: float  # of its baseline, down the page
    size: float
    turn: int = 0  # in quarters
    is_tabular: bool = False  # or just set loosely


class _Block(NamedTuple):
    lines: list[Line]
    page: int
    column: int
    is_full: bool  # its last line leaves no room for another word

    @property
    def is_aside(self) -> bool:
        return all(line.is_tabular for line in self.lines) or bool(_CAPTION.match(self.lines[0].text))


def paragraphs(pages: list[list[Line]]) -> list[list[str]]:
    """Each as its lines. One that goes on in the next column is whole, and notes and captions follow it."""
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    body = max(sizes, key=sizes.__getitem__, default=0)
    columns = [
        (number, column)
        for number, page in enumerate(_without_running_heads(pages))
        for turn in sorted({line.turn for line in page})
        for column in _columns([line for line in page if line.turn == turn and line.text])
    ]
    leading = _leading(column for _, column in columns)
    found: list[list[_Block]] = []
    latest: dict[int, list[_Block]] = {}  # by size
    for number, (page, column) in enumerate(columns):
        for lines, is_full in _blocks(column, leading):
            block, size = _Block(lines, page, number, is_full), round(lines[0].size * 2)
            if block.is_aside:
                found.append([block])
            elif size in latest and _goes_on(latest[size][-1], block, _is_like(lines[0].size, body)):
                latest[size].append(block)
            else:
                found.append([block])
                latest[size] = found[-1]
    return [[line.text for block in blocks for line in block.lines] for blocks in found]


def _rows(lines: Iterable[Line]) -> list[list[Line]]:
    """From top to bottom, each from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > 0.5 * max(line.size, rows[-1][0].size):
            rows.append([])
        rows[-1].append(line)
    return [sorted(row, key=lambda line: line.left) for row in rows]


def _without_running_heads(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """They stand apart at the top or bottom, and recur at one height or are the page's number."""
    margins = [[(_pattern(row), row) for row in _margins(page)] for page in pages]
    heights = defaultdict(list)
    for pattern, row in (each for margin in margins for each in margin):
        heights[pattern].append(row[0].y)
    for recurring in heights.values():
        recurring.sort()
    for page, margin in zip(pages, margins, strict=True):
        heads = set()
        for pattern, row in margin:
            seen = bisect_right(heights[pattern], row[0].y + 2) - bisect_left(heights[pattern], row[0].y - 2)
            is_outermost = not min(line.y for line in page) < row[0].y < max(line.y for line in page)
            if seen > 1 + (len(pages) > 5) or (is_outermost and _PAGE_NUMBER.fullmatch(pattern)):
                heads.update(row)
        rest = [line for line in page if line not in heads]
        yield rest if rest or len(heads) < 2 else page


def _margins(page: list[Line]) -> list[list[Line]]:
    """The outer rows that a gap sets apart from the rest."""
    [(turn, _)] = Counter(line.turn for line in page).most_common(1) or [(0, 0)]
    rows = _rows(line for line in page if line.turn == turn)
    steps = sorted(b[0].y - a[0].y for a, b in pairwise(rows))
    usual = steps[len(steps) // 2] if len(steps) > 5 else 0
    width = max((line.right - line.left for line in page), default=0)
    half, apart = (len(rows) + 1) // 2, []
    for outer in rows[: min(half, _MARGIN_ROWS) + 1], rows[::-1][: min(len(rows) - half, _MARGIN_ROWS) + 1]:
        gaps = [
            abs(a[0].y - b[0].y) > max(1.7 * a[0].size, 1.15 * usual * (a[0].right - a[0].left > 0.7 * width))
            for a, b in pairwise(outer)
        ]
        apart += outer[: max((at for at, is_gap in enumerate(gaps, 1) if is_gap), default=0)]
    return apart


def _pattern(row: list[Line]) -> str:
    return re.sub(r"\d+", "#", " ".join(line.text for line in row).lower())


def _columns(lines: list[Line], depth: int = 0) -> Iterator[list[Line]]:
    """Rows that cross the gutter divide the page into bands, and each band is read left, then right."""
    gutter = _gutter(lines) if depth < 6 else None
    if gutter is None:
        if lines:
            yield [_joined(row) for row in _rows(lines)]
        return
    rows = _rows(lines)
    for crosses, marked in groupby(zip(_crossing(rows, gutter), rows, strict=True), lambda pair: pair[0]):
        band = [line for _, row in marked for line in row]
        if crosses:
            yield [_joined(row) for row in _rows(band)]
        else:
            yield from _columns([line for line in band if line.left < gutter], depth + 1)
            yield from _columns([line for line in band if line.left >= gutter], depth + 1)


def _crossing(rows: list[list[Line]], gutter: float) -> list[bool]:
    """So do a wide paragraph's short last line, and a loosely set line that has a space there."""
    crossing = [any(line.left < gutter < line.right for line in row) for row in rows]
    for at, (above, row) in enumerate(pairwise(rows), 1):
        if crossing[at - 1] and row[0].y - above[0].y < 1.5 * row[0].size:
            crossing[at] |= row[-1].right < gutter or any(crossing[at + 1 : at + 3])
    return crossing


def _gutter(lines: list[Line]) -> float | None:
    """The place that the fewest lines cross, of those with prose side by side."""
    prose = [line for line in lines if line.right - line.left > 7 * line.size and _WORDS.search(line.text)]
    lefts, rights = sorted(line.left for line in lines), sorted(line.right for line in lines)
    places = [left - 2.0 for left, times in Counter(round(line.left) for line in prose).items() if times > 1]
    for place in sorted(places, key=lambda x: bisect_left(lefts, x) - bisect_right(rights, x)):
        before = [line.y for line in prose if line.right <= place]
        after = [line.y for line in prose if line.left >= place]
        top, bottom = min(after) - 5, max(after) + 5
        beside = [y for y in before if top < y < bottom]
        if (
            len(beside) > 1
            and len(before) + len(after) > (bisect_left(lefts, place) - bisect_right(rights, place)) / 4
        ):
            return place
    return None


def _joined(row: list[Line]) -> Line:
    main = max(row, key=lambda line: len(line.text))
    text = " ".join(line.text for line in row if line.size > 0.8 * main.size or not line.text.isdigit())
    is_sparse = sum(line.right - line.left for line in row) < 0.75 * (row[-1].right - row[0].left)
    is_tabular = (
        len(row) > 1 and (not _WORDS.search(text) or (len(row) > 2 and is_sparse)) and len(text.split()) > 3
    )
    return main._replace(text=text, left=row[0].left, right=row[-1].right, is_tabular=is_tabular)


def _leading(columns: Iterable[list[Line]]) -> float:
    """The usual distance between lines, in ems."""
    steps = Counter(
        round((b.y - a.y) / a.size, 1)
        for column in columns
        for a, b in pairwise(column)
        if b.text[:1].islower()
    )
    return max(steps, key=steps.__getitem__, default=1.2)


def _is_figures(line: Line) -> bool:
    return line.is_tabular and not _WORDS.search(line.text)


def _is_like(size: float, other: float) -> bool:
    return abs(size - other) < 0.06 * other


def _blocks(column: list[Line], leading: float) -> Iterator[tuple[list[Line], bool]]:
    first, widest = 0, max(line.right for line in column)
    for at, (line, below) in enumerate(zip(column, [*column[1:], None], strict=True)):
        if below:
            edge = max(
                each.right for each in column[max(first, at - 2) : at + 3] if _is_like(each.size, line.size)
            )
            if not _breaks(line, below, edge, leading, at == first):
                continue
        yield column[first : at + 1], line.right > widest - 4 * line.size and len(line.text) > 20
        first = at + 1


def _breaks(line: Line, below: Line, edge: float, leading: float, is_first: bool) -> bool:
    step = (below.y - line.y) / line.size
    if step > 1.2 * leading + 0.5 * below.text[:1].islower() or (_is_figures(line) and _is_figures(below)):
        return True
    if _BROKEN.search(line.text) or (below.text[:1].islower() and not _STOP.search(line.text)):
        return abs(line.size - below.size) > 0.15 * line.size
    if not _is_like(line.size, below.size) or _ITEM.match(below.text):
        return True
    word = (len(below.text.partition(" ")[0]) + 2) * (below.right - below.left) / max(len(below.text), 1)
    is_indented = below.left > line.left + 0.5 * line.size and not is_first  # else it hangs
    return line.right + 1.3 * word < edge or (
        is_indented and bool(_STOP.search(line.text)) and line.text[-1] != ":"
    )


def _goes_on(block: _Block, later: _Block, is_body: bool) -> bool:
    last, first = block.lines[-1].text, later.lines[0].text
    if later.page > block.page + 2 or _STOP.search(last) or _ITEM.match(first):
        return False
    if first[:1].islower():
        return (
            block.is_full or bool(_BROKEN.search(last)) or (later.column != block.column and len(last) > 20)
        )
    return is_body and block.is_full and later.column != block.column and len(first) > 20
