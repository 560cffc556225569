"""The compiled lexicons that an offline install carries among its resources."""

import shutil
from pathlib import Path

from annotator.lexicon.store import drafted
from annotator.paths import RESOURCES, home


def lexicon_home() -> Path:
    """The user's folder of compiled lexicons. Any carried one that it lacks is first copied into it."""
    folder = home() / "lexicons"
    for carried in RESOURCES.glob("lexicons/*"):
        if not (folder / carried.name).is_dir():
            _copy_whole(carried, folder / carried.name)
    return folder


def _copy_whole(source: Path, target: Path) -> None:
    """Without the files' permissions: the source may be read-only, and the systems add to the copy."""
    with drafted(target) as draft:
        for file in filter(Path.is_file, source.rglob("*")):
            copy = draft / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
