"""Many files as one corpus, with no project."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from annotator.errors import FileError
from annotator.formats.finding import find, read_entries
from annotator.formats.pdf import UNREAD
from annotator.formats.sources import Source
from annotator.lexicon import Lexicon

_LISTED = 20  # documents in another language; more are only counted


def sources_in(
    paths: list[Path], note: Callable[[str], object] = lambda line: None
) -> Iterator[tuple[Source, float, float]]:
    """Each file, or row of a table, for `Reader.read`, with the stretch of the whole that it fills.

    One file is in memory at a time, and the first bad one raises its error.
    """
    found = find(paths)
    for failure in found.failures:
        raise failure
    for line in found.notes:
        note(line)
    taken: set[str] = set()
    total, done = sum(entry.size + 1 for entry in found.entries), 0.0
    for entry, read in zip(found.entries, read_entries(found.entries), strict=True):
        if isinstance(read, FileError):
            raise read
        for one in (parts := read.parts(taken)):
            yield one, done, (done := done + (entry.size + 1) / total / len(parts))


def scan_notices(source: Source, metadata: Mapping[str, str]) -> list[str]:
    """For a PDF of which only some pages are scanned. `metadata` is that of its document."""
    if source.kind != "PDF" or not (pages := metadata.get(UNREAD)):
        return []
    which = f"pages {pages} seem" if "," in pages else f"page {pages} seems"
    return [
        f"{source.path}: {which} to be scanned, and pictures are not read. Run text recognition (OCR) on it"
    ]


def language_notices(foreign: Sequence[tuple[str, str]], lexicon: Lexicon) -> list[str]:
    """`foreign` has the name and the language of each document that is not in the lexicon's."""
    ours = f"not in the language of {lexicon.title} ({lexicon.language})"
    lines = [
        f"{name}: {ours}, but seemingly in “{code}”. Its targets and suggestions will be wrong"
        for name, code in foreign[:_LISTED]
    ]
    return lines + [f"{len(foreign) - _LISTED:,} more are {ours}"] * (len(foreign) > _LISTED)
