"""Install Sense Annotator from this kit, with no network. It needs no administrator."""

import argparse
import json
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

KIT = Path(__file__).resolve().parent
IS_WINDOWS = sys.platform == "win32"
MARK = "installed-from-kit"


class Refusal(Exception):
    pass


def default_folder() -> Path:
    if IS_WINDOWS:
        return Path(os.environ["LOCALAPPDATA"], "Programs", "sense-annotator")
    return Path.home() / ".local" / "opt" / "sense-annotator"


def check_machine() -> None:
    needs = json.loads((KIT / "needs.json").read_text("utf-8"))
    # On Windows, platform.machine() tells of the processor even to a 32-bit Python.
    machine = sysconfig.get_platform().rpartition("-")[2] if IS_WINDOWS else platform.machine()
    has = {"python": sysconfig.get_python_version(), "system": sys.platform, "machine": machine}
    if has != needs:
        theirs, ours = ("Python {python} on {system} {machine}".format(**each) for each in (needs, has))
        raise Refusal(
            f"this kit is for {theirs}, but this is {ours}. Install that Python, or make another kit"
        )


def make_environment(folder: Path) -> Path:
    """Only an earlier install's own environment is replaced."""
    if folder.exists() and any(folder.iterdir()) and not (folder / MARK).exists():
        raise Refusal(f"{folder} holds other files. Name a new or empty folder")
    if not any(KIT.glob("wheels/pip-*.whl")) or not (KIT / "lexicons").is_dir():
        raise Refusal("parts of this kit are missing. Unpack all of it, and try again")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARK).touch()
    venv.create(folder / "env", clear=True, symlinks=not IS_WINDOWS)
    return folder / "env" / ("Scripts" if IS_WINDOWS else "bin")


def install(scripts: Path) -> None:
    wheels = KIT / "wheels"
    pip = next(wheels.glob("pip-*.whl")) / "pip"  # it runs from inside its wheel
    options = ["--isolated", "--quiet", "--no-compile", "--no-index", f"--find-links={wheels.as_uri()}"]
    subprocess.run([scripts / "python", "-I", pip, "install", *options, "sense-annotator"], check=True)
    (package,) = {path.resolve() for path in scripts.parent.glob("[Ll]ib/**/site-packages/annotator")}
    shutil.copytree(KIT / "lexicons", package / "resources" / "lexicons", copy_function=shutil.copyfile)


def try_out(scripts: Path) -> None:
    """This also compiles the default system for this processor. If it fails, its log is left to be read."""
    home = scripts.parent / "trial"
    variables = {**os.environ, "ANNOTATOR_HOME": str(home)}
    command = [str(scripts / "annotator"), "demo", "--no-window"]
    subprocess.run(command, env=variables, stdout=subprocess.DEVNULL, check=True)
    shutil.rmtree(home)


def add_to_menu(folder: Path, scripts: Path) -> None:
    if IS_WINDOWS:
        make = (
            "$shell = New-Object -ComObject WScript.Shell;"
            "$link = $shell.CreateShortcut($shell.SpecialFolders.Item('Programs') + '\\Sense Annotator.lnk');"
            "$link.TargetPath = $env:PROGRAM; $link.Arguments = '-I -m annotator'; $link.Save()"
        )
        variables = {**os.environ, "PROGRAM": str(scripts / "pythonw.exe")}
        subprocess.run(["powershell", "-NoProfile", "-Command", make], env=variables, check=True)
        print("Sense Annotator is in your Start menu")
    elif sys.platform == "darwin":
        starter = Path.home() / "Applications" / "Sense Annotator.command"
        starter.parent.mkdir(exist_ok=True)
        starter.write_text(f"#!/bin/sh\nexec {shlex.quote(str(scripts / 'annotator'))}\n", "utf-8")
        starter.chmod(0o755)
        print(f"To open the window, double-click {starter}")
    else:
        shutil.copytree(KIT / "desktop", folder, dirs_exist_ok=True)
        (folder / "annotator").unlink(missing_ok=True)
        (folder / "annotator").symlink_to(scripts / "annotator")
        subprocess.run(["sh", folder / "add-to-menu"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=default_folder(), help="default: %(default)s")
    folder = parser.parse_args().folder.resolve()
    try:
        check_machine()
        scripts = make_environment(folder)
        print(f"Installing in {folder}", flush=True)
        install(scripts)
        print("Trying the demo", flush=True)
        try_out(scripts)
        print(f"Installed. The command is {scripts / 'annotator'}", flush=True)
        add_to_menu(folder, scripts)
    except subprocess.CalledProcessError as error:
        sys.exit(f"Sense Annotator: stopped, because {error.cmd[0]} failed")
    except (Refusal, OSError) as error:
        sys.exit(f"Sense Annotator: {error}")


if __name__ == "__main__":
    main()
