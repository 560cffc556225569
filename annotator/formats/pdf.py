"""The lines of a PDF's pages, from PDFium's characters."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from annotator.errors import FileError
from annotator.formats.page_layout import Line, paragraphs
from annotator.lexicon import Lexicon
from annotator.progress import Progress
from annotator.text.hyphens import unwrap

LIMIT_MB = 500
LIMIT_PAGES = 5000
MARK = rb"\A%PDF-\d"
UNREAD = "unread pages"  # in a document's metadata

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe for threads
_CAPTION, _STAMP = 50, 300  # letters on a page
_GAP = 1.2  # ems: a wider one may lie between columns
_HYPHENS = {0x2: "-", 0xAD: "-", 0x2010: "-", 0xFFFE: "-"}  # PDFium's own codes are for one that ends a line
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTE_MARK = re.compile(r"[\d,*∗†‡§]+")


class _Letter(NamedTuple):
    """Placed as if its line ran from left to right, with `y` growing down the page."""

    text: str
    left: float
    right: float
    y: float
    size: float
    turn: int  # in quarters
    after_space: bool


def read_pdf(data: bytes, path: Path, lexicon: Lexicon, progress: Progress) -> tuple[str, list[int]]:
    """Its text, and the numbers of the pages that are only pictures."""
    import pypdfium2  # slow to import

    pages, scanned, bare = [], [], 0
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(data)) as pdf:
            if len(pdf) > LIMIT_PAGES:
                raise FileError(path, f"has more than the limit of {LIMIT_PAGES:,} pages. Split it")
            for number in range(len(pdf)):
                progress("Reading the pages", number / len(pdf))
                with closing(pdf[number]) as page, closing(page.get_textpage()) as text:
                    pages.append(list(_lines(_letters(text.raw))))
                    if _is_picture(page, letters := sum(len(line.text) for line in pages[-1])):
                        scanned.append(number + 1)
                        bare += letters < _CAPTION  # others may be slides on a background
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise FileError(path, "locked with a password. Save a copy without one") from error
        raise FileError(path, "damaged, or not a PDF") from error
    prose = "\n\n".join(unwrap(paragraphs(pages), lexicon))
    if bare > len(pages) / 2 or not prose:
        which = f"{bare} of its {len(pages)} pages have" if 0 < bare < len(pages) else "it has"
        raise FileError(path, f"seems to be scanned: {which} no text. Run text recognition (OCR) on it first")
    return prose, scanned


def _is_picture(page: Any, letters: int) -> bool:
    """A scan that fills the page may bear a line or two of text, such as a library's stamp."""
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    if letters > _STAMP:
        return False
    shapes = [picture.get_matrix() for picture in page.get_objects([FPDF_PAGEOBJ_IMAGE])]
    area = sum(abs(each.a * each.d - each.b * each.c) for each in shapes)
    return bool(shapes) and (letters < _CAPTION or area > 0.8 * math.prod(page.get_size()))


def _letters(page: Any) -> Iterator[_Letter]:
    from pypdfium2 import raw

    box, matrix, x, y = raw.FS_RECTF(), raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    after_space = False
    for at in range(raw.FPDFText_CountChars(page)):
        code = raw.FPDFText_GetUnicode(page, at)
        text = _HYPHENS.get(code) or chr(min(code, 0x10FFFF))
        if text.isspace() or text < " ":
            after_space = after_space or text not in "\r\n"
            continue
        raw.FPDFText_GetLooseCharBox(page, at, box)
        raw.FPDFText_GetMatrix(page, at, matrix)
        raw.FPDFText_GetCharOrigin(page, at, x, y)
        height = (matrix.a * matrix.d - matrix.b * matrix.c) / (math.hypot(matrix.a, matrix.b) or 1)
        size = abs(raw.FPDFText_GetFontSize(page, at) * height)  # justified type may be stretched in width
        turn = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4 if size > 0 else 0
        start, end, down = (
            (x.value, box.right, -y.value),
            (y.value, box.top, x.value),
            (-x.value, -box.left, y.value),
            (-y.value, -box.bottom, -x.value),
        )[turn]
        if 0 < size < math.inf:
            yield _Letter(text, start, end, down, size, turn, after_space)
        after_space = False


def _lines(letters: Iterator[_Letter]) -> Iterator[Line]:
    """Runs of letters on one baseline, cut at wide gaps."""
    run: list[_Letter] = []
    for letter in letters:
        if run:
            last, em = run[-1], max(run[-1].size, letter.size)
            is_next = -1.5 * em < letter.left - last.right < _GAP * em and abs(letter.y - last.y) < 0.7 * em
            if letter.turn != last.turn or not is_next:
                yield _line(run)
                run = []
        run.append(letter)
    if run:
        yield _line(run)


def _line(run: list[_Letter]) -> Line:
    """The marks of footnotes are left out, or they would become part of a word."""
    [((size, y), _)] = Counter((round(each.size, 1), round(each.y, 1)) for each in run).most_common(1)
    text, end = "", run[0].left
    for is_raised, letters in groupby(run, lambda each: each.size < 0.9 * size and each.y < y - 0.2 * size):
        piece = ""
        for letter in letters:
            piece += " " * (letter.after_space or letter.left - end > 0.2 * size) + letter.text
            end = letter.right
        if is_raised and _NOTE_MARK.fullmatch(piece.strip()):
            piece = piece.translate(_RAISED) if text[-1:].isdigit() else ""
        text += piece
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_LIGATURES)
    return Line(text.strip(), run[0].left, end, y, max(size, 0.1), run[0].turn)
