"""Gather the licences of all that is in a bundle. Runs in the build's environment."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice|\.spdx$|/METADATA$", re.IGNORECASE)


def gather(sources: Iterable[str], folder: Path) -> None:
    """`sources` are the files that the bundle was made of."""
    files = {Path(source) for source in sources}
    for library in metadata.distributions():
        own = {file: Path(str(file.locate())) for file in library.files or []}
        if files.intersection(own.values()):
            for file, path in own.items():
                if _NOTICE.search(str(file)) and file.suffix not in (".py", ".pyc"):
                    _copy(path, folder / "python" / f"{library.name}-{library.version}" / file)
    _copy(Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), folder / "python" / "Python.txt")

    for path in files:
        if ".so" in path.suffixes and not _is_pythons(path):
            package, version = _package_of(path)
            _copy(Path("/usr/share/doc", package, "copyright"), folder / "system" / f"{package}={version}")
    shutil.copytree("/usr/share/common-licenses", folder / "system" / "common-licenses")


def _is_pythons(file: Path) -> bool:
    places = (sys.prefix, sysconfig.get_path("stdlib"))
    return file.name.startswith("libpython") or any(map(file.is_relative_to, places))


def _package_of(library: Path) -> tuple[str, str]:
    found = _dpkg("--search", f"*/{library.parent.resolve().name}/{library.resolve().name}")
    package, version = _dpkg("--show", found.partition(": ")[0]).split()
    return package.partition(":")[0], version


def _dpkg(*arguments: str) -> str:
    return subprocess.check_output(["dpkg-query", *arguments], text=True)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
