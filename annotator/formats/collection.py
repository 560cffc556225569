"""Read many files as one corpus, with no project."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from annotator.corpus import Document
from annotator.errors import FileError
from annotator.formats.finding import find, read_entries
from annotator.formats.ids import IdSet, ids_of, prefixed, prefixes
from annotator.formats.sources import Reader, Source
from annotator.lexicon import Lexicon
from annotator.progress import Progress, part
from annotator.text.language import other_language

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


def read_collection(
    paths: list[Path], lexicon: Lexicon, progress: Progress, note: Callable[[str], object] = lambda line: None
) -> list[Document]:
    """The documents have the ids that a new project of these files would export."""
    reader, read, foreign = Reader(lexicon), [], []
    for path, parts in groupby(sources_in(paths, note), lambda each: each[0].path):
        documents: list[Document] = []
        for source, start, end in parts:
            documents += reader.read(source, part(progress, start, end, "Reading"))
        read.append((source.name, documents))
        codes = ((d.id, code) for d in documents if (code := other_language(d.text, lexicon)))
        foreign += [(f"{path}" + f", {id}" * (len(documents) > 1), code) for id, code in codes]
    for line in language_notices(foreign, lexicon):
        note(line)
    chosen = prefixes([IdSet(name, ids_of(documents)) for name, documents in read])
    return [
        prefixed(d, prefix) for (_, documents), prefix in zip(read, chosen, strict=True) for d in documents
    ]


def language_notices(foreign: Sequence[tuple[str, str]], lexicon: Lexicon) -> list[str]:
    """`foreign` has the name and the language of each document that is not in the lexicon's."""
    ours = f"not in the language of {lexicon.title} ({lexicon.language})"
    lines = [
        f"{name}: {ours}, but seemingly in “{code}”. Its targets and suggestions will be wrong"
        for name, code in foreign[:_LISTED]
    ]
    return lines + [f"{len(foreign) - _LISTED:,} more are {ours}"] * (len(foreign) > _LISTED)
