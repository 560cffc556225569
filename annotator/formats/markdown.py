"""Markdown is stored as it is written, and has targets only in its prose."""

import re
from dataclasses import replace
from itertools import accumulate

from annotator.corpus import Document

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_FRONT_MATTER = re.compile(r"---[ \t]*[\r\n]+\w+:.*?[\r\n](---|\.\.\.)[ \t]*(?![^\r\n])", re.DOTALL)
# The parser gives the lines of each block, but no places within them.
_INLINE = re.compile(
    r"(?<!`)(`{1,3})(?!`)[^`]{1,300}\1|\]\([^()]{0,500}\)|\]\[[^\[\]]{0,100}\]|</?[a-zA-Z][^<>]{0,500}>|<!--[^>]{0,2000}-->"
)


def prose_only(document: Document) -> Document:
    """Without the targets in code, link addresses, tags and front matter."""
    from markdown_it import MarkdownIt  # slow to import

    text = document.text
    starts = [0, *accumulate(len(line) for line in _LINE.findall(text))]
    prose = bytearray(len(text))
    for block in MarkdownIt().disable("inline").parse(text):
        if block.map and block.type in ("inline", "html_block"):
            start, end = (starts[min(line, len(starts) - 1)] for line in block.map)
            prose[start:end] = b"\1" * (end - start)
            for found in _INLINE.finditer(text, start, end):
                prose[found.start() : found.end()] = bytes(len(found[0]))
    if front := _FRONT_MATTER.match(text):
        prose[: front.end()] = bytes(front.end())
    targets = [t for t in document.targets if all(prose[document.tokens[at].start] for at in t.tokens)]
    return replace(document, targets=targets)
