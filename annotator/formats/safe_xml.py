"""Reading XML from anywhere, and writing any text as XML."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from annotator.errors import FileError

DEEPEST = 256  # libxml2's own limit
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
OWN_ENTITIES = "declares entities of its own, which are never resolved. Write them out"

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_SPECIAL = re.compile(f"[{''.join(_ESCAPES)}{NOT_XML.pattern[1:]}")


def elements(data: bytes, path: Path, tag: str) -> Iterator[etree._Element]:
    """Each is emptied when the next is asked for. No entity is resolved, and no other file is opened."""
    parser = etree.iterparse(
        io.BytesIO(data), tag=tag, resolve_entities=False, no_network=True, remove_comments=True
    )
    try:
        for number, (_, element) in enumerate(parser):
            if not number and (dtd := element.getroottree().docinfo.internalDTD) and dtd.entities():
                raise FileError(path, OWN_ENTITIES)
            yield element
            element.clear()
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in error.msg:
            raise FileError(
                path, f"its elements are nested more than {DEEPEST} deep", error.lineno
            ) from error
        raise FileError(path, f"not well-formed XML: {error.msg}") from error


def escaped(text: str) -> str:
    """For content or an attribute. XML cannot hold most control characters: they become U+FFFD."""
    if text.isprintable() and not ("&" in text or "<" in text or ">" in text or '"' in text):
        return text
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), text)
