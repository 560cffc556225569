"""The lexicons on this machine: WordNet 3.0, compiled on first use, and those that the user has added."""

import re
import zlib
from itertools import count
from pathlib import Path

import numpy as np

from annotator.errors import AnnotatorError
from annotator.lexicon.compile import Inventory, compile_inventory
from annotator.lexicon.lookup import DEFAULT, SUFFIX, Lexicon
from annotator.lexicon.portable import MOST_CARRIED, content_of, digest_of
from annotator.lexicon.store import Arrays, pack_strings
from annotator.paths import home
from annotator.progress import Progress, part, silent


def _folder(id: str) -> Path:
    return home() / "lexicons" / f"{id}{SUFFIX}"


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
    """All but WordNet 3.0, by id."""
    folders = (home() / "lexicons").glob(f"*{SUFFIX}")
    return sorted((Lexicon(f) for f in folders if f != _folder(DEFAULT)), key=lambda lexicon: lexicon.id)


def open_named(name: str | None, progress: Progress = silent) -> Lexicon:
    """The lexicon with this id, or the only one with this name. With no name, WordNet 3.0."""
    if name is None or _as_id(name) == DEFAULT:
        return open_lexicon(progress)
    added, id = added_lexicons(), _as_id(name)
    found = [each for each in added if each.id == id] or [each for each in added if _as_id(each.name) == id]
    if len(found) == 1:
        return found[0]
    ids = ", ".join([DEFAULT, *(each.id for each in added)])
    raise AnnotatorError(
        f"no inventory is called “{name}”. Choose from {ids}, or add one: annotator lexicon add FILE"
    )


def with_digest(digest: str) -> Lexicon | None:
    return next((lexicon for lexicon in added_lexicons() if lexicon.digest == digest), None)


def add_lexicon(inventory: Inventory, progress: Progress = silent) -> Lexicon:
    """Nothing is ever replaced: the same content is found again, and other content gets an id of its own."""
    progress(f"Compiling {inventory.name}", 0)
    content = content_of(inventory)
    digest = digest_of(content)
    if known := with_digest(digest):
        return known
    progress(f"Compiling {inventory.name}", 0.3)
    arrays = {**compile_inventory(inventory), "digest": pack_strings([digest])}
    if len(content) <= MOST_CARRIED:
        arrays["copy"] = np.frombuffer(zlib.compress(content), np.uint8)
    progress(f"Compiling {inventory.name}", 0.9)
    stem = _as_id(f"{inventory.name} {inventory.version}")[:60] or "inventory"
    ids = (id for number in count(1) if (id := stem + f"-{number}" * (number > 1)) != DEFAULT)
    lexicons = (Lexicon(_folder(id), lambda: arrays) for id in ids)
    return next(lexicon for lexicon in lexicons if lexicon.digest == digest)


def _as_id(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name.lower()).strip("-.")
