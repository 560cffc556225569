"""Reading and writing files, with errors that name them."""

import filecmp
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from annotator.errors import ExistsError, FileError

# What English text is saved as, tried in order unless a byte order mark says otherwise.
# Guessing from letter frequencies misreads short texts, even in valid UTF-8.
_ENCODINGS = ["utf-8", "windows-1252"]
logging.getLogger("bs4.dammit").disabled = True  # our own error names the file


@contextmanager
def blamed_on(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FileError(path, error) from error


def read_bytes(path: Path, limit_mb: int) -> bytes:
    with blamed_on(path), path.open("rb") as file:
        data = file.read(limit_mb * 1_000_000 + 1)
    check_size(path, len(data), limit_mb)
    return data


def check_size(path: Path, size: int, limit_mb: int) -> None:
    if size > limit_mb * 1_000_000:
        raise FileError(path, f"larger than the limit of {limit_mb} MB. Split it into smaller files")


def decode(data: bytes, path: Path) -> str:
    from bs4 import UnicodeDammit  # slow to import, and XML does without

    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text = read.unicode_markup or ""
    if (text and read.contains_replacement_characters) or text.count("\0") > len(text) / 10:
        raise FileError(path, "not text in a known encoding. Save it as plain text in UTF-8")
    return text


def is_project(path: Path) -> bool:
    """Whether it is meant as one, by its name or its first bytes."""
    if path.suffix.lower() == ".senses":
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(16) == b"SQLite format 3\0"
    return False


def write_files(contents: Mapping[Path, Iterable[str]], replace: bool) -> None:
    """Write UTF-8 with LF line ends. No file takes its place before all of them are complete.

    Unless `replace` is given, nothing is written if a file of other content is in the way.
    """
    for path in filter(is_project, contents):
        raise FileError(path, "a project's name, and a project is never replaced. Choose another")
    drafts = {path: path.with_name(f".{path.name}.{os.getpid()}.part") for path in contents}
    try:
        for path, draft in drafts.items():
            with blamed_on(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                with draft.open("w", encoding="utf-8", newline="\n") as file:
                    file.writelines(contents[path])
        if not replace and (lost := [path for path, draft in drafts.items() if _differs(path, draft)]):
            raise ExistsError(lost)
        for path, draft in drafts.items():
            with blamed_on(path):
                draft.replace(path)
    finally:
        for draft in filter(os.path.exists, drafts.values()):
            draft.unlink()


def _differs(path: Path, draft: Path) -> bool:
    filecmp.clear_cache()
    with blamed_on(path):
        return path.exists() and not filecmp.cmp(path, draft, shallow=False)
