"""The prose of an HTML page, without its scripts and menus."""

import re
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from annotator.errors import FileError
from annotator.formats.files import decode

LIMIT_MB = 50
MARK = rb"(?is)\A\W*(\?xml[^>]*>\s*<)?(!doctype html|html)\b"
DEEPEST = 2048  # libxml2's own limit; tags that are never closed nest far deeper than XML does


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_NEVER = _names(
    "head script style noscript template nav menu dialog button select textarea iframe object svg "
    "canvas audio video rt rp annotation del"
)
_ROLES = _names("navigation menu menubar banner contentinfo complementary search dialog alertdialog toolbar")
_AROUND = _names("header footer aside")  # unless they belong to an article
_LISTS = _names("ul ol div table section center")
_BLOCKS = _names(
    "p h1 h2 h3 h4 h5 h6 li dl dt dd tr td th caption blockquote pre hr article main figure figcaption "
    "address details summary form fieldset legend"
).union(_LISTS, _AROUND)
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_FURNITURE = re.compile(
    r"(site-?|main-?|top-?)?(nav|navbar|navigation|menu|footer|sidebar)|breadcrumbs?"
    r"|cookie-?(banner|notice|consent)|skip-link|sr-only|visually-hidden|mw-editsection"
)
_END = re.compile(r"</(body|html)\s*>", re.IGNORECASE)  # browsers show what follows, and libxml2 drops it
_SPACE = re.compile(r"[ \t\r\n\f]+")


def read_html(data: bytes, path: Path) -> str:
    """Each block is a paragraph. Where the page marks its main content, only that is read."""
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, huge_tree=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(_END.sub("", decode(data, path)).encode() or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise FileError(path, f"its elements are nested more than {DEEPEST:,} deep")
    if root is None:
        return ""
    for main in root.xpath("(//main[not(@hidden)] | //*[@role='main'])[normalize-space()][1]"):
        root = main
    paragraphs = re.split(r"\n\s*\n", "".join(_pieces(root, _menus(root))))
    tidy = (re.sub(" ?\n ?", "\n", re.sub("  +", " ", paragraph)).strip() for paragraph in paragraphs)
    return "\n\n".join(filter(None, tidy))


def _pieces(root: etree._Element, menus: set[etree._Element]) -> Iterator[str]:
    walk = etree.iterwalk(root, ("start", "end"))
    articles = verbatim = 0
    for event, element in walk:
        step = 1 if event == "start" else -1
        articles += step * (element.tag in ("article", "main") or element.get("role") == "main")
        verbatim += step * (element.tag == "pre")
        if element.tag in _BLOCKS:
            yield "\n\n"
        if event == "end":
            text = None if element is root else element.tail
        elif element in menus or _is_apart(element) or (element.tag in _AROUND and not articles):
            walk.skip_subtree()
            continue
        else:
            text = element.text
            if element.tag == "br":
                yield "\n"
        if text:
            yield text if verbatim else _SPACE.sub(" ", text)


def _is_apart(element: etree._Element) -> bool:
    if element.tag in _NEVER or element.get("role") in _ROLES:
        return True
    if element.tag == "sup":  # the mark of a footnote
        return element.find("a") is not None or element.getparent().tag == "a"
    if element.tag in ("html", "body"):
        return False
    is_hidden = element.get("hidden") not in (None, "until-found") or element.get("aria-hidden") == "true"
    return is_hidden or bool(_HIDDEN.search(element.get("style", "")))


def _menus(root: etree._Element) -> set[etree._Element]:
    """Blocks that are nearly all links, and those named as furniture that hold little of the text."""
    menus, named = set(), []
    sums = [[0, 0, 0]]  # for each open element: letters, those in links, and links
    for event, element in etree.iterwalk(root, ("start", "end")):
        if event == "start":
            sums.append([len((element.text or "").strip()), 0, 0])
            continue
        letters, linked, links = sums.pop()
        if element.tag == "a" and element.get("href"):
            linked, links = letters, 1
        if element.tag in _LISTS and links > 1 and linked > 0.8 * letters and linked < 40 * links:
            menus.add(element)
        if any(
            map(_FURNITURE.fullmatch, f"{element.get('class', '')} {element.get('id', '')}".lower().split())
        ):
            named.append((element, letters - linked))
        if element in menus or element.tag in _NEVER:
            letters = linked = links = 0
        letters += len((element.tail or "").strip(" \t\r\n|·•›»/-"))
        sums[-1] = [sums[-1][0] + letters, sums[-1][1] + linked, sums[-1][2] + links]
    return menus | {element for element, letters in named if letters < (sums[0][0] - sums[0][1]) / 2}
