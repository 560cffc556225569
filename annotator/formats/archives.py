"""Zip archives, which are read in memory and never unpacked to disk."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from annotator.errors import FileError
from annotator.formats.files import blamed_on

LIMIT_FILES = 200_000
LIMIT_MB = 2000  # unpacked
LIMIT_RATIO = 200  # of unpacked to packed size; text has about 3, and XML 15
_ANY_RATIO_MB = 10


@contextmanager
def unpacking(path: Path) -> Iterator[None]:
    try:
        with blamed_on(path):
            yield
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, UnicodeError) as error:
        raise FileError(path, f"damaged, or packed in an unknown way ({error})") from error


def open_archive(path: Path, content: IO[bytes] | None = None, limit_mb: int = LIMIT_MB) -> zipfile.ZipFile:
    """The limits go by the sizes that it declares, beyond which `zipfile` does not read."""
    with unpacking(path):
        archive = zipfile.ZipFile(content or path)
    members = archive.infolist()
    size, packed = sum(m.file_size for m in members), sum(m.compress_size for m in members)
    if any(member.flag_bits & 1 for member in members):
        cause = "locked with a password. Unpack it, and add the folder"
    elif len(members) > LIMIT_FILES:
        cause = f"holds more than the limit of {LIMIT_FILES:,} files"
    elif size > limit_mb * 1_000_000:
        cause = f"unpacks to more than the limit of {limit_mb:,} MB"
    elif size > max(LIMIT_RATIO * packed, _ANY_RATIO_MB * 1_000_000):
        cause = f"unpacks to more than the limit of {LIMIT_RATIO} times its size"
    else:
        return archive
    archive.close()
    raise FileError(path, cause)
