"""What the bundle and the kits are made from: the wheel, an environment that runs it, and the lexicon."""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

PACKAGING = Path(__file__).resolve().parents[1]
ROOT = PACKAGING.parent
WORK = Path(os.environ.get("ANNOTATOR_BUILD") or ROOT / "build" / "offline").resolve()
LEXICONS = WORK / "home" / "lexicons"
DIST = ROOT / "dist"

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
NAME = f"{PROJECT['name']}-{PROJECT['version']}"
PYTHON = WORK / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def say(message: str) -> None:
    print(f"Sense Annotator: {message}", file=sys.stderr)


def run(program: str | Path, *arguments: str | Path, **variables: str) -> None:
    """Run a module or script in the build's environment, which does not see the checkout."""
    command = [PYTHON, "-I", *(["-m"] if isinstance(program, str) else []), program, *arguments]
    environment = {**os.environ, "PYTHONPATH": "", **variables}
    if subprocess.run(command, env=environment, cwd=WORK, stdout=sys.stderr).returncode:
        sys.exit(f"Sense Annotator: the build stopped, because {program} {arguments[0]} failed")


def emptied(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def install_wheel(extra: str = "") -> Path:
    """Build the wheel, and install it in the build's environment."""
    say(f"building the wheel, and installing it in {WORK}")
    if not PYTHON.exists():
        venv.create(WORK / "venv", with_pip=True, symlinks=os.name != "nt")
    run("pip", "install", "--quiet", "--disable-pip-version-check", "uv>=0.8")
    folder = emptied(WORK / "wheel")
    run("uv", "build", "--quiet", "--out-dir", folder, ROOT)  # by way of an sdist, so no stale file gets in
    (wheel,) = folder.glob("*.whl")
    wanted = f"{wheel}[{extra}]" if extra else wheel
    run("uv", "pip", "install", "--quiet", "--python", PYTHON, "--reinstall-package", PROJECT["name"], wanted)
    return wheel


def compile_lexicons() -> None:
    """Fill LEXICONS: WordNet, with its licence and all that the systems derive from it to run the demo."""
    say("compiling WordNet")
    home = emptied(LEXICONS.parent)
    variables = {"ANNOTATOR_HOME": str(home), "NUMBA_CACHE_DIR": str(WORK / "kernels")}
    run("annotator", "demo", "--no-window", **variables)
    for thesauri in LEXICONS.glob("*/thesauri"):  # of the demo's texts
        shutil.rmtree(thesauri)
    run(PACKAGING / "offline" / "wordnet_licence.py", _wordnet_licence(), **variables)


def _wordnet_licence() -> Path:
    (wordnet,) = filter(Path.is_dir, LEXICONS.glob("wordnet-*"))
    return wordnet / "LICENSE"


def add_notices(folder: Path) -> None:
    """The manual, and the licences that the libraries do not bring themselves."""
    for name in (*PROJECT["license-files"], "README.md", "CHANGELOG.md"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / "docs", folder / "docs")
    shutil.copytree(PACKAGING / "licences", folder / "licences", dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "models" / "encoder" / "LICENSE", folder / "licences" / "Apache-2.0.txt")
    shutil.copy(_wordnet_licence(), folder / "licences" / "WordNet.txt")


def pack(folder: Path, suffix: str) -> None:
    """Replace the folder by a .zip or .tar.gz of it in dist/, and print that file's path."""
    say(f"packing {folder.name}")
    archive = folder.with_name(folder.name + suffix)
    if suffix == ".zip":
        shutil.make_archive(str(folder), "zip", folder.parent, folder.name)
    else:
        with tarfile.open(archive, "w:gz", compresslevel=3) as tar:  # the default takes minutes
            tar.add(folder, folder.name)
    shutil.rmtree(folder)
    DIST.mkdir(exist_ok=True)
    print(shutil.move(archive, DIST / archive.name))


def add_desktop_entry(folder: Path) -> None:
    shutil.copytree(PACKAGING / "desktop", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "resources" / "icons" / "annotator.svg", folder / "sense-annotator.svg")
