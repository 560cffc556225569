"""Named arrays on disk, written whole or not at all, and mapped into memory when read."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from annotator.errors import FileError

Arrays: TypeAlias = Mapping[str, NDArray[Any]]


def cached_arrays(folder: Path, build: Callable[[], Arrays]) -> Arrays:
    """The read-only arrays in `folder`, which `build` makes if they are not there yet."""
    if not folder.is_dir():
        with _turn(folder.parent):
            if not folder.is_dir():
                _save(folder, build())
    return read_arrays(folder)


@contextmanager
def _turn(parent: Path) -> Iterator[None]:
    """Workers take turns to build, so that only the first spends the time and the memory."""
    from multiprocessing import parent_process

    from filelock import FileLock  # slow to import

    with ExitStack() as held:
        if parent_process():
            with suppress(OSError):  # saving will say what is wrong
                held.enter_context(FileLock(parent / "building.lock", is_singleton=True))
        yield


def read_arrays(folder: Path) -> Arrays:
    try:
        return {path.stem: np.asarray(np.load(path, mmap_mode="r")) for path in folder.glob("*.npy")}
    except (OSError, ValueError, EOFError) as error:
        raise FileError(folder, f"damaged ({error}). Delete this folder and it will be rebuilt") from error


def _save(folder: Path, arrays: Arrays) -> None:
    with drafted(folder) as draft:
        for name, array in arrays.items():
            np.save(draft / f"{name}.npy", array)


@contextmanager
def drafted(folder: Path) -> Iterator[Path]:
    """An empty folder that becomes `folder` once it is filled."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            yield draft
            draft.rename(folder)
    except OSError as error:
        if not folder.is_dir():  # else another process built it meanwhile
            raise FileError(folder, error) from error


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """One array for many strings, none of which holds a line feed."""
    return np.frombuffer("".join(f"{string}\n" for string in strings).encode(), np.uint8)


class Strings:
    """Reads what `pack_strings` wrote, decoding no more than is asked for."""

    def __init__(self, packed: NDArray[np.uint8]) -> None:
        self._packed = packed
        self.size = len(packed)  # in bytes, with one for each string's end

    @cached_property
    def _starts(self) -> NDArray[np.intp]:
        return np.concatenate(([0], np.flatnonzero(self._packed == ord("\n")) + 1))

    def __getitem__(self, index: int) -> str:
        return self._packed[self._starts[index] : self._starts[index + 1] - 1].tobytes().decode()

    @cached_property
    def all(self) -> list[str]:
        return self._packed.tobytes().decode().split("\n")[:-1]

    @cached_property
    def index(self) -> dict[str, int]:
        """Each string's position."""
        return dict(zip(self.all, range(len(self.all)), strict=True))
