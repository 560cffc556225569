#!/usr/bin/env python3
"""Build the bundle for Linux, in dist/: one folder that runs with no Python and no network."""

import argparse
import platform
import shutil
import sys

from offline import building
from offline.building import PACKAGING, WORK


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    if not shutil.which("dpkg-query"):
        sys.exit("Sense Annotator: the bundle is built on Debian or Ubuntu. Elsewhere, use packaging/kit.py")
    building.install_wheel("bundle")
    building.compile_lexicons()
    building.say("running PyInstaller")
    frozen = building.emptied(WORK / "frozen")
    places = ["--distpath", str(frozen), "--workpath", str(frozen / "work")]
    spec = PACKAGING / "offline" / "bundle.spec"
    building.run("PyInstaller", "--log-level=ERROR", *places, spec)
    folder = (frozen / "annotator").rename(frozen / f"{building.NAME}-linux-{platform.machine()}")
    shutil.copytree(building.LEXICONS, folder / "_internal" / "annotator" / "resources" / "lexicons")
    building.add_desktop_entry(folder)
    building.add_notices(folder)
    building.pack(folder, ".tar.gz")


if __name__ == "__main__":
    main()
