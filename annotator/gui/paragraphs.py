"""How a document is set on the page: which line breaks are kept, and where each token falls for Qt."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from annotator.corpus import Document
from annotator.systems.ragged import Ints
from annotator.wording import one_line

_LONGEST = 400  # tokens: a longer paragraph is set in pieces, so that no single layout is slow
_NARROWEST = 45  # characters: shorter lines are verse or a table, not wrapped prose
_LEADS_ON = {"DET", "ADP", "CCONJ", "PART", "AUX"}  # no heading or list item ends in one of these
_LINE_ENDS = list(map(ord, "\n\r\f\v\x85\u2028\u2029"))
_FORCED_BREAK = "\u2028"


class Paragraph(NamedTuple):
    """The tokens from `first` up to `stop`."""

    first: int
    stop: int


class Setting:
    """Hard-wrapped lines are run together again. Headings, lists and tables keep their breaks."""

    def __init__(self, document: Document, offsets: Ints) -> None:
        """`offsets` are the tokens' starts and ends."""
        self.document = document
        plain, self._after_short = _kept_breaks(document, offsets)
        self._kept = plain | self._after_short
        self._after_short -= plain
        cuts = [0]
        for index in [*(sentence.first for sentence in document.sentences), len(document.tokens)]:
            cuts += range(cuts[-1] + 2 * _LONGEST + 1, index, 2 * _LONGEST + 1)
            if cuts[-1] < index < len(document.tokens) and (
                index in self._kept or index - cuts[-1] > _LONGEST
            ):
                cuts.append(index)
        self.paragraphs = [
            Paragraph(*ends) for ends in pairwise([*cuts, len(document.tokens)]) if document.tokens
        ]
        firsts, stops = np.array(self.paragraphs, np.int64).reshape(-1, 2).T
        self.lengths: Ints = offsets[1, stops - 1] - offsets[0, firsts]  # of each, in characters

    def text(self, paragraph: Paragraph) -> tuple[str, list[tuple[int, int]]]:
        """The text to show, and the offsets of each token in it, in UTF-16 units."""
        source, tokens = self.document.text, self.document.tokens
        pieces: list[str] = []
        offsets, at = [], 0
        for index in range(*paragraph):
            start, end = tokens[index][:2]
            gap = one_line(source[tokens[index - 1].end : start]) if index > paragraph.first else ""
            leads_on = index in self._after_short and tokens[index - 1].pos in _LEADS_ON
            if index in self._kept and gap and not leads_on:
                gap = gap.strip() + _FORCED_BREAK
            word = one_line(source[start:end])
            pieces += gap, word
            offsets.append((at := at + _units(gap), at := at + _units(word)))
        return "".join(pieces), offsets


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _kept_breaks(document: Document, offsets: Ints) -> tuple[set[int], set[int]]:
    """The tokens that start a line because the writer meant them to, and those that follow a short line."""
    tokens, text = document.tokens, document.text
    starts, ends = offsets
    letters = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    is_end = np.isin(letters, _LINE_ENDS, kind="sort")
    is_end[:-1] &= (letters[:-1] != ord("\r")) | (letters[1:] != ord("\n"))
    line_ends = np.flatnonzero(is_end)
    following = np.searchsorted(starts, line_ends, "right")
    is_between = (
        (following > 0) & (following < len(tokens)) & (following == np.searchsorted(ends, line_ends, "right"))
    )
    breaks, first, counts = np.unique(following[is_between], return_index=True, return_counts=True)
    indents = starts[breaks] - line_ends[is_between][first + counts - 1] - 1
    filled = ends[breaks - 1] - np.append(0, starts[breaks])[:-1] + 1 + ends[breaks] - starts[breaks]
    inside = ~np.isin(breaks, [sentence.first for sentence in document.sentences])
    if inside.sum() * 5 <= (counts == 1).sum():  # not hard-wrapped
        return set(breaks.tolist()), set()
    width = np.sort(filled[inside])[inside.sum() * 3 // 4]  # of a line, with the next one's first token
    if width < _NARROWEST:
        return set(breaks.tolist()), set()
    is_plain = (counts > 1) | (indents > np.bincount(indents[inside]).argmax())
    return set(breaks[is_plain].tolist()), set(breaks[filled < 0.8 * width].tolist())
