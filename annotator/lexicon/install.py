"""The lexicons on this machine: WordNet 3.0, compiled on first use, and those that the user has added."""

import re
import zlib
from contextlib import suppress
from itertools import count
from pathlib import Path

import numpy as np

from annotator.errors import AnnotatorError, FileError
from annotator.lexicon.carried import lexicon_home
from annotator.lexicon.compile import Inventory, compile_inventory
from annotator.lexicon.lookup import DEFAULT, SUFFIX, Lexicon
from annotator.lexicon.portable import MOST_CARRIED, content_of, digest_of, unpacked
from annotator.lexicon.store import Arrays, pack_strings
from annotator.progress import Progress, part, silent

_DEFAULT_DIGEST = "cf367d17d97a"  # of WordNet 3.0, which projects record with none


def _folder(id: str) -> Path:
    return lexicon_home() / f"{id}{SUFFIX}"


def is_installed() -> bool:
    """Whether WordNet 3.0 is compiled."""
    return _folder(DEFAULT).is_dir()


def open_lexicon(progress: Progress = silent, source: Path | None = None) -> Lexicon:
    """WordNet 3.0. `source` is a folder or zip file to compile it from, if that is still to be done."""

    def build() -> Arrays:
        from annotator.lexicon.locate import locate
        from annotator.lexicon.wndb import read_wndb

        progress("Looking for WordNet", 0)
        inventory = read_wndb(locate(source, progress), part(progress, 0.1, 0.7))
        progress("Compiling WordNet", 0.7)
        return compile_inventory(inventory)

    return Lexicon(_folder(DEFAULT), build)


def added_lexicons() -> list[Lexicon]:
    """All but WordNet 3.0, by id. A damaged one counts as missing, and is named when it is added again."""
    added = []
    for folder in set(lexicon_home().glob(f"*{SUFFIX}")) - {_folder(DEFAULT)}:
        with suppress(FileError, KeyError):
            added.append(Lexicon(folder))
    return sorted(added, key=lambda lexicon: lexicon.id)


def open_named(name: str | None, progress: Progress = silent) -> Lexicon:
    """The lexicon with this id, or the only one so named. With no name, WordNet 3.0."""
    if name is None or as_id(name) in (DEFAULT, "wordnet"):
        return open_lexicon(progress)
    added, id = added_lexicons(), as_id(name)
    found = [each for each in added if each.id == id] or [
        each for each in added if id in (as_id(each.name), as_id(each.title)) or each.id.startswith(f"{id}-")
    ]
    if len(found) == 1:
        return found[0]
    ids = ", ".join([DEFAULT, *(each.id for each in added)])
    raise AnnotatorError(
        f"no inventory is called “{name}”. Choose from {ids}, or add one: annotator lexicon add FILE"
    )


def open_recorded(name: str, version: str, copy: bytes | None, progress: Progress) -> Lexicon | None:
    """The added lexicon that a project records, under the project's name for it. None for WordNet 3.0."""
    edition, mark, digest = version.rpartition("#")
    if not mark:
        return None
    if not (lexicon := with_digest(digest)):
        if not (inventory := unpacked(name, edition.strip(), digest, copy or b"")):
            alike = [each.id for each in added_lexicons() if each.title == f"{name} {edition}".strip()]
            differs = f" ({alike[0]} has that name, but other content)" if alike else ""
            raise AnnotatorError(
                f"its inventory, {name} {version}, is not installed on this machine{differs}. Add the file "
                "that the project was made with, under File > Inventories or with: annotator lexicon add FILE"
            )
        lexicon = add_lexicon(inventory, progress)
    lexicon.name, lexicon.edition, lexicon.version = name, edition.strip(), version
    return lexicon


def with_digest(digest: str) -> Lexicon | None:
    return next((lexicon for lexicon in added_lexicons() if lexicon.digest == digest), None)


def add_lexicon(inventory: Inventory, progress: Progress = silent, id: str = "") -> Lexicon:
    """Nothing is ever replaced: the same content is found again, and other content gets an id of its own."""
    progress(f"Compiling {inventory.name}", 0)
    content = content_of(inventory)
    digest = digest_of(content)
    if digest == _DEFAULT_DIGEST:
        return Lexicon(_folder(DEFAULT), lambda: compile_inventory(inventory))
    if known := with_digest(digest):
        return known
    progress(f"Compiling {inventory.name}", 0.3)
    arrays = {**compile_inventory(inventory), "digest": pack_strings([digest])}
    if len(content) <= MOST_CARRIED:
        arrays["copy"] = np.frombuffer(zlib.compress(content), np.uint8)
    progress(f"Compiling {inventory.name}", 0.9)
    stem = as_id(id or f"{inventory.name} {inventory.version}")[:60] or "inventory"
    ids = (stem + f"-{number}" * (number > 1) for number in count(1))
    lexicons = (Lexicon(_folder(each), lambda: arrays) for each in ids if each != DEFAULT)
    return next(lexicon for lexicon in lexicons if lexicon.digest == digest)


def as_id(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.lower()).strip("-.")
