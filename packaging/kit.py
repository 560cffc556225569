#!/usr/bin/env python3
"""Make kits, in dist/, that install the app on machines that have Python but no network."""

import argparse
import json
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from offline import building
from offline.building import PACKAGING, WORK


class Platform(NamedTuple):
    system: str  # as sys.platform
    machine: str  # the last part of sysconfig.get_platform(), or platform.machine()
    triple: str  # uv's name for it
    tags: list[str]  # of the wheels that it takes, for pip


MACOS = 14  # the oldest versions that current wheels of Qt run on
GLIBC = 34
_MANYLINUX = ["manylinux2014_x86_64", *(f"manylinux_2_{minor}_x86_64" for minor in range(5, GLIBC + 1))]
PLATFORMS = {
    "windows": Platform("win32", "amd64", "x86_64-pc-windows-msvc", ["win_amd64"]),
    "macos": Platform("darwin", "arm64", "aarch64-apple-darwin", [f"macosx_{MACOS}_0_arm64"]),
    "macos-intel": Platform("darwin", "x86_64", "x86_64-apple-darwin", [f"macosx_{MACOS}_0_x86_64"]),
    "linux": Platform("linux", "x86_64", f"x86_64-manylinux_2_{GLIBC}", _MANYLINUX),
}


def resolve(wanted: Path, pins: Path, platform: Platform, python: str, *options: str | Path) -> None:
    """With uv, since pip would choose dependencies for this machine and not for that one."""
    target = ["--python-platform", platform.triple, "--python-version", python, "--only-binary=:all:"]
    output = ["--quiet", "--no-header", "--no-annotate", f"--output-file={pins}"]
    pins.unlink(missing_ok=True)
    building.run(
        "uv", "pip", "compile", wanted, *target, *output, *options, MACOSX_DEPLOYMENT_TARGET=f"{MACOS}.0"
    )


def add_wheels(folder: Path, wheel: Path, platform: Platform, python: str) -> None:
    wanted, pins = WORK / "wanted.txt", WORK / "pins.txt"
    libraries = [*building.PROJECT["dependencies"], "pip"]  # Debian's Python comes without pip
    wanted.write_text("\n".join(libraries), "utf-8")
    resolve(wanted, pins, platform, python)
    target = [f"--python-version={python}", *(f"--platform={tag}" for tag in platform.tags)]
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    building.run("pip", "download", *options, *target, "--requirement", pins, "--dest", folder)
    shutil.copy(wheel, folder)

    # The proof that none is missing: they resolve again from the folder alone.
    wanted.write_text(f"{building.PROJECT['name']}\npip", "utf-8")
    resolve(wanted, pins, platform, python, "--no-index", "--find-links", folder)


def make_kit(name: str, python: str, wheel: Path) -> None:
    building.say(f"fetching the wheels for {name}")
    platform = PLATFORMS[name]
    folder = building.emptied(WORK / f"{building.NAME}-kit-{name}-python{python}")
    add_wheels(folder / "wheels", wheel, platform, python)
    shutil.copytree(building.LEXICONS, folder / "lexicons")
    building.add_notices(folder)
    if platform.system == "linux":
        building.add_desktop_entry(folder / "desktop")

    needs = {"python": python, "system": platform.system, "machine": platform.machine}
    (folder / "needs.json").write_text(json.dumps(needs), "utf-8")
    shutil.copy(PACKAGING / "installer" / "install.py", folder)
    script, newline = ("install.bat", "\r\n") if platform.system == "win32" else ("install.sh", "\n")
    text = (PACKAGING / "installer" / script).read_text("utf-8")
    (folder / script).write_text(text.replace("@PYTHON@", python), "utf-8", newline=newline)
    building.pack(folder, ".zip")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platforms", nargs="+", choices=PLATFORMS)
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    parser.add_argument(
        "--python", default=ours, metavar="3.N", help=f"those machines' Python; by default {ours}"
    )
    arguments = parser.parse_args()
    if not re.fullmatch(r"3\.\d\d", arguments.python) or arguments.python < "3.11":
        parser.error(f"--python {arguments.python}: give 3.11 or later, with no third number")
    wheel = building.install_wheel()
    building.compile_lexicons()
    for name in arguments.platforms:
        make_kit(name, arguments.python, wheel)


if __name__ == "__main__":
    main()
