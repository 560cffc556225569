"""How a document is set on the page: which line breaks are kept, and where each token falls for Qt."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from annotator.corpus import Document
from annotator.wording import one_line

_LONGEST = 400  # tokens: a longer paragraph is set in pieces, so that no single layout is slow
_NARROWEST = 45  # characters: shorter lines are verse or a table, not wrapped prose
_LEADS_ON = {"DET", "ADP", "CCONJ", "PART", "AUX"}  # no heading or list item ends in one of these
_LINE_END = re.compile(r"\r\n|[\n\r\f\v\x85\u2028\u2029]")
_FORCED_BREAK = "\u2028"


class Paragraph(NamedTuple):
    """The tokens from `first` up to `stop`."""

    first: int
    stop: int


class Setting:
    """Hard-wrapped lines are run together again. Headings, lists and tables keep their breaks."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self._kept = _kept_breaks(document)
        starts = {sentence.first for sentence in document.sentences}
        cuts = [0]
        for index in range(1, len(document.tokens)):
            length = index - cuts[-1]
            wanted = index in self._kept or length > _LONGEST
            if (wanted and index in starts) or length > 2 * _LONGEST:
                cuts.append(index)
        self.paragraphs = [
            Paragraph(*ends) for ends in pairwise([*cuts, len(document.tokens)]) if document.tokens
        ]

    def text(self, paragraph: Paragraph) -> tuple[str, list[tuple[int, int]]]:
        """The text to show, and the offsets of each token in it, in UTF-16 units."""
        source, tokens = self.document.text, self.document.tokens
        pieces: list[str] = []
        offsets, at = [], 0
        for index in range(*paragraph):
            start, end = tokens[index][:2]
            gap = one_line(source[tokens[index - 1].end : start]) if index > paragraph.first else ""
            if index in self._kept and gap:
                gap = gap.strip() + _FORCED_BREAK
            word = one_line(source[start:end])
            pieces += gap, word
            offsets.append((at := at + _units(gap), at := at + _units(word)))
        return "".join(pieces), offsets


def _units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def _kept_breaks(document: Document) -> set[int]:
    """The tokens that start a line because the writer meant them to."""

    class Break(NamedTuple):
        token: int
        after_blank_line: bool
        indent: int
        filled: int  # how long the line before would have been with this token on it

    breaks, line_start = [], 0
    for index, (before, token) in enumerate(pairwise(document.tokens), 1):
        gap = document.text[before.end : token.start]
        if gap not in ("", " ") and len(lines := _LINE_END.split(gap)) > 1:
            filled = before.end - line_start + 1 + token.end - token.start
            breaks.append(Break(index, len(lines) > 2, len(lines[-1]), filled))
            line_start = token.start
    starts = {sentence.first for sentence in document.sentences}
    inside = [b for b in breaks if b.token not in starts]
    if len(inside) * 5 <= sum(not b.after_blank_line for b in breaks):  # not hard-wrapped
        return {b.token for b in breaks}
    width = sorted(b.filled for b in inside)[len(inside) * 3 // 4]
    if width < _NARROWEST:
        return {b.token for b in breaks}
    [(indent, _)] = Counter(b.indent for b in inside).most_common(1)
    short = {
        b.token
        for b in breaks
        if b.filled < 0.8 * width and document.tokens[b.token - 1].pos not in _LEADS_ON
    }
    return short | {b.token for b in breaks if b.after_blank_line or b.indent > indent}
