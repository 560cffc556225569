"""Senseval's files are seldom well-formed XML. This mends their known faults, and keeps their lines."""

import re
from html.entities import html5
from pathlib import Path

from annotator.errors import FileError
from annotator.formats.files import decode
from annotator.formats.safe_xml import NOT_XML, OWN_ENTITIES, escaped

_TAGS = "corpus|lexelt|instance|answer|context|head|sat|compound|wf|s"
_DECLARED = re.compile(rb"""\s*<\?xml[^<>]*encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_SKIPPED = re.compile(
    rf"<\?[^<>]*>|<!DOCTYPE[^<>]*>|<!--[^<]*?-->|</?(?!(?:{_TAGS})\b)[a-zA-Z]\w*(?: \w+=[^<>]*)?/?>"
)
_TAG_AFTER = re.compile(r"""(?<![^<>\s])([^<>\s]+)[ \t]*(</head>[ \t]*)?<p=("[^"<>]*"|"{3}|'"')/>""")
_SENTENCE = re.compile(r"<s(?:\s[^<>]*)?>")
_STRAY = re.compile(rf"<(?!/?(?:{_TAGS})[\s/>])|(?<=\]\])>|&(?!#\d+;|#x[\da-fA-F]+;)(\w+;)?")


def well_formed(data: bytes, path: Path) -> bytes:
    """Unknown tags are dropped, and stray signs escaped. A file that is cut short stays broken."""
    text = _decoded(data, path)
    if "<!ENTITY" in text:
        raise FileError(path, OWN_ENTITIES)
    text = _SKIPPED.sub(lambda found: "\n" * found[0].count("\n"), NOT_XML.sub(" ", text))
    if "<p=" in text:
        text = _TAG_AFTER.sub(r"<wf pos=\3>\1</wf>\2", text)
    text = _SENTENCE.sub("<s/>", text.replace('="""', "='\"'").replace("</s>", ""))
    return f"<file>{_STRAY.sub(_mended, text)}</file>".encode()  # some have no root, and some several


def _mended(stray: re.Match[str]) -> str:
    return escaped(html5.get(stray[1] or "", stray[0]))


def _decoded(data: bytes, path: Path) -> str:
    if not (declared := _DECLARED.match(data)):
        return decode(data, path)
    try:
        return data.decode(declared[1].decode())
    except (LookupError, UnicodeError) as error:
        raise FileError(path, f"not text in {declared[1].decode()}, as it says. Save it as UTF-8") from error
