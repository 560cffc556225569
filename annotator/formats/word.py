"""The text of a Word document, as it reads with all tracked changes accepted."""

import io
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from annotator.errors import FileError
from annotator.formats.archives import open_archive, unpacking
from annotator.formats.safe_xml import DEEPEST

LIMIT_MB = 200  # packed, and unpacked too

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # repeats a text box
_UNREAD = {_FALLBACK, *(_W + name for name in ("del", "moveFrom", "pPr", "rPr", "rt"))}
_SIGNS = {_W + "tab": "\t", _W + "ptab": "\t", _W + "br": "\n", _W + "cr": "\n", _W + "noBreakHyphen": "-"}
_NOTES = {_W + "footnoteReference": "footnote", _W + "endnoteReference": "endnote"}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def read_docx(data: bytes, path: Path) -> str:
    """Each table cell is a paragraph, and notes come last. Headers, footers and comments are not read."""
    import docx  # slow to import
    from docx.opc.exceptions import OpcError
    from docx.oxml.parser import parse_xml

    if data.startswith(_OLD_OR_LOCKED):
        raise FileError(
            path, "locked with a password, or in Word's old format. Save it as DOCX with no password"
        )
    open_archive(path, io.BytesIO(data), LIMIT_MB).close()
    try:
        with unpacking(path):
            document = docx.Document(io.BytesIO(data))
        notes = {
            (note.tag.removeprefix(_W), note.get(_W + "id")): note
            for relation in document.part.rels.values()
            if relation.reltype.endswith(("/footnotes", "/endnotes"))
            for note in parse_xml(relation.target_part.blob).iterchildren(etree.Element)
        }
    except etree.XMLSyntaxError as error:
        raise FileError(path, f"its XML is damaged, or nested more than {DEEPEST} deep") from error
    except (OpcError, KeyError, ValueError, AttributeError) as error:
        raise FileError(path, "damaged, or not a Word document. Save it again as DOCX") from error
    cited: list[tuple[str, str]] = []
    paragraphs = list(_paragraphs(document.element, cited))
    paragraphs += (
        text for key in dict.fromkeys(cited) if key in notes for text in _paragraphs(notes[key], [])
    )
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))


def _paragraphs(root: etree._Element, cited: list[tuple[str, str]]) -> Iterator[str]:
    """A text box follows the paragraph that holds it. The notes that are referred to are added to `cited`."""
    pieces: list[str] = []
    boxes: list[etree._Element] = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "end":
            if tag == _W + "tc" or (tag == _W + "p" and element.find(f"{_W}pPr/{_W}rPr/{_W}del") is None):
                yield "".join(pieces)
                yield from (text for box in boxes for text in _paragraphs(box, cited))
                pieces, boxes = [], []
        elif tag == _W + "t":
            pieces.append(element.text or "")
        elif tag in _UNREAD or _is_gone(element):
            walk.skip_subtree()
        elif tag == _W + "txbxContent" and element is not root:
            boxes.append(element)
            walk.skip_subtree()
        elif tag in _SIGNS:
            pieces.append(_SIGNS[tag])
        elif tag in _NOTES:
            cited.append((_NOTES[tag], element.get(_W + "id")))
    yield "".join(pieces)


def _is_gone(element: etree._Element) -> bool:
    """A hidden run, or a deleted row."""
    if element.tag == _W + "r":
        hidden = element.find(f"{_W}rPr/{_W}vanish")
        return hidden is not None and hidden.get(_W + "val") not in ("0", "false", "off")
    return element.tag == _W + "tr" and element.find(f"{_W}trPr/{_W}del") is not None
