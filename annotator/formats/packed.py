"""Downloads as wordnets come: in a tar or zip archive, or compressed with gzip or xz."""

import gzip
import lzma
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from annotator.errors import FileError
from annotator.formats.archives import LIMIT_FILES, LIMIT_MB, LIMIT_RATIO, open_archive, unpacking
from annotator.progress import Progress

_BLOCK = 10_000_000


@contextmanager
def unpacked(path: Path, progress: Progress) -> Iterator[Path]:
    """The file or folder itself, or a temporary one with its content."""
    with tempfile.TemporaryDirectory() as scratch:
        with unpacking(path):
            try:
                content = path if path.is_dir() else _unpack(path, Path(scratch), progress)
            except tarfile.TarError as error:
                raise EOFError(error) from error
        yield content


def _unpack(path: Path, scratch: Path, progress: Progress) -> Path:
    with path.open("rb") as file:
        start = file.read(6)
    folder, plain = scratch / "unpacked", path
    if start.startswith(b"PK") and zipfile.is_zipfile(path):
        with open_archive(path) as archive:
            archive.extractall(folder)
        return folder
    limit = min(LIMIT_MB * 1_000_000, max(LIMIT_RATIO * path.stat().st_size, _BLOCK))
    too_large = FileError(path, f"unpacks to more than {LIMIT_MB:,} MB, or {LIMIT_RATIO} times its size")
    if start.startswith((b"\x1f\x8b", b"\xfd7zXZ")):
        plain = scratch / f"{path.stem}"
        with lzma.open(path) if start[0] == 0xFD else gzip.open(path) as source, plain.open("wb") as copy:
            while copy.write(source.read(_BLOCK)):
                progress(f"Unpacking {path.name}", 0)
                if copy.tell() > limit:
                    raise too_large
    with plain.open("rb") as file:
        if file.read(262)[257:] != b"ustar":
            return plain
    with tarfile.open(plain) as tar:
        members = [member for member in tar if member.isfile()]
        if len(members) > LIMIT_FILES or sum(member.size for member in members) > limit:
            raise too_large
        for member in members:  # not extractall: Debian 12's Python lacks the filter that makes it safe
            target = (folder / member.name).resolve()
            if not target.is_relative_to(folder.resolve()):
                raise tarfile.ExtractError(f"{member.name} lies outside the archive")
            target.parent.mkdir(parents=True, exist_ok=True)
            tar.makefile(member, str(target))
    return folder
