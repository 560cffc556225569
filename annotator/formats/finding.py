"""The files in folders and zip archives, less those that only accompany the documents."""

import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from annotator.errors import FileError
from annotator.formats.archives import open_archive, unpacking
from annotator.formats.sources import OPENING, Source, files_in, is_key_file, plain_name

_COMPANION = re.compile(
    r"(0*read[ _-]?me|licen[cs]e|copying|copyright|install|changelog|citation|manifest)(\.(txt|md|rst))?"
    r"|.+\.(py|pl|sh|js|css|dtd|xsd)",
    re.IGNORECASE,
)
_LITTER = re.compile(r"\..*|~\$.*|__MACOSX|Thumbs\.db|desktop\.ini")  # that systems and editors leave
_LIST_LINES = 20


class Entry(NamedTuple):
    """A file, not yet read."""

    path: Path  # for a member of an archive, as if that were a folder
    size: int
    collection: str = ""
    member: tuple[Path, str] | None = None  # its archive, and its name there
    text: bytes | None = None  # that was pasted, and is in no file


@dataclass
class Found:
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what was passed over
    failures: list[FileError] = field(default_factory=list)


def find(paths: Iterable[Path]) -> Found:
    """In the order given, and within a folder or archive by name. A file that is named is always taken."""
    found = Found()
    for path in paths:
        try:
            _add_folder(found, path) if path.is_dir() else _add_file(found, path, "")
        except FileError as error:
            found.failures.append(error)
    return found


def read_entries(entries: Iterable[Entry]) -> Iterator[Source | FileError]:
    """One for each entry."""
    with ExitStack() as opened:
        archives: dict[Path, zipfile.ZipFile] = {}
        for path, size, collection, member, text in entries:
            if text is not None:
                yield Source(path, text)
                continue
            try:
                if member and member[0] not in archives:
                    opened.close()
                    archives = {member[0]: opened.enter_context(open_archive(member[0]))}
                with (
                    unpacking(path),
                    archives[member[0]].open(member[1]) if member else path.open("rb") as file,
                ):
                    source = Source.of(path, file, size)
            except FileError as error:
                yield error
            else:
                yield replace(source, collection=collection)


def _add_file(found: Found, path: Path, collection: str) -> None:
    if path.suffix.lower() == ".zip":
        _add_archive(found, path)
        return
    with unpacking(path):
        found.entries.append(Entry(path, path.stat().st_size, collection))


def _add_folder(found: Found, folder: Path) -> None:
    """Only a file that lies beside sub-folders can be a companion."""
    files = [
        file for file in files_in([folder]) if not is_key_file(file) and not _LITTER.fullmatch(file.name)
    ]
    places = {file: file.relative_to(folder).parent for file in files}
    upper = {above for place in set(places.values()) for above in place.parents}
    passed = []
    for file, place in places.items():
        if place in upper and (_COMPANION.fullmatch(file.name) or _is_list(file, _opening(file))):
            passed.append((place / file.name).as_posix())
            continue
        try:
            _add_file(found, file, _legible("/".join(place.parts)))
        except FileError as error:
            found.failures.append(error)
    _note(found, folder, passed)


def _add_archive(found: Found, path: Path) -> None:
    with open_archive(path) as archive:
        members = {
            PurePosixPath(member.filename.replace("\\", "/").lstrip("/")): member
            for member in archive.infolist()
            if not member.filename.endswith(("/", "\\"))
        }
        names = sorted(name for name in members if not any(map(_LITTER.fullmatch, name.parts)))
        if not names:
            raise FileError(path, "the archive holds no files")
        upper = {above for place in {name.parent for name in names} for above in place.parents}
        passed = []
        for name in names:
            file, member, opening = path / name, members[name], b""
            if name.parent in upper:
                with suppress(FileError), unpacking(file), archive.open(member) as content:
                    opening = content.read(OPENING)
            if _COMPANION.fullmatch(name.name) or is_key_file(file) or _is_list(file, opening):
                passed.append(str(name))
            else:
                collection = "/".join(name.parent.parts) or plain_name(path)
                found.entries.append(Entry(file, member.file_size, collection, (path, member.filename)))
    if len(passed) == len(names):
        raise FileError(path, f"the archive holds no documents, only files such as {passed[0]}")
    _note(found, path, passed)


def _opening(file: Path) -> bytes:
    with suppress(OSError), file.open("rb") as content:
        return content.read(OPENING)
    return b""


def _is_list(file: Path, opening: bytes) -> bool:
    """Whether it is plain text of many lines with a word or two each, such as an index or a stop list."""
    lines = [line for line in opening.splitlines() if line.strip()]
    if file.suffix.lower() not in ("", ".txt") or len(lines) < _LIST_LINES:
        return False
    sentences = sum(line.rstrip().endswith((b".", b",", b"?", b"!", b">")) for line in lines)
    return len(opening.split()) < 3 * len(lines) and sentences < len(lines) / 20


def _legible(name: str) -> str:
    return name.encode(errors="replace").decode()


def _note(found: Found, path: Path, passed: list[str]) -> None:
    if passed:
        names = ", ".join(passed[:10]) + f" and {len(passed) - 10:,} more" * (len(passed) > 10)
        found.notes.append(f"{path}: passed over {names}, as not among its documents")
