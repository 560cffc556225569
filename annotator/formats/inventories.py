"""Adding the inventories that a file or folder holds, whatever their format."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from annotator.errors import AnnotatorError, FileError
from annotator.formats.files import blamed_on, decode, read_bytes
from annotator.formats.glossary import read_glossary
from annotator.formats.packed import unpacked
from annotator.lexicon import Lexicon, add_lexicon, added_lexicons, is_installed
from annotator.lexicon.compile import Inventory
from annotator.lexicon.install import as_id
from annotator.lexicon.lookup import DEFAULT
from annotator.lexicon.plain import as_language, as_text
from annotator.lexicon.relating import borrow, relate
from annotator.lexicon.wndb import read_wndb
from annotator.progress import Progress, part
from annotator.wording import counted

LIMIT_MB = 500  # of one WN-LMF file

_SPREADSHEETS = (".xlsx", ".xls", ".ods", ".numbers")


class Added(NamedTuple):
    lexicon: Lexicon
    is_new: bool
    notes: list[str]

    @property
    def summary(self) -> list[str]:
        lexicon = self.lexicon
        size = f"{counted(len(lexicon.word_start) - 1, 'word')}, {counted(len(lexicon.sense_word), 'sense')}"
        verb = "was added" if self.is_new else "is already installed"
        return [f"{lexicon.title} {verb} as {lexicon.id}: {size}.", *self.notes]


@dataclass
class Adder:
    """`name` replaces the inventory's own. `language` is a glossary's, as a wordnet states its own."""

    progress: Progress
    name: str | None = None
    language: str | None = None

    def add(self, paths: list[Path]) -> Iterator[Added]:
        """A wordnet that needs another of them is added after it."""
        wordnets: list[tuple[Path, Any]] = []
        for path in paths:
            if path.suffix.lower() in _SPREADSHEETS:
                raise FileError(path, "a spreadsheet. Save it as CSV, and add that")
            with unpacked(path.parent if _in_database(path) else path, self.progress) as content:
                files = sorted(content.rglob("*")) if content.is_dir() else [content]
                if database := next((file.parent for file in files if file.name == "data.noun"), None):
                    yield self._database(database, path)
                elif found := [file for file in files if _is_xml(file, alone=file == content)]:
                    wordnets += [(path, each) for file in found for each in self._parse(file, path, content)]
                else:
                    tables = [file for file in files if file == content or _is_table(file)]
                    if len(tables) != 1:
                        raise FileError(path, "holds no WordNet database, no WN-LMF and no single glossary")
                    yield self._add(*read_glossary(tables[0], self.language))
        known = {(each["id"], each["version"]): each for _, each in wordnets}
        for path, each in sorted(wordnets, key=lambda pair: bool(pair[1].get("requires"))):
            try:
                yield self._wordnet(_with_bases(each, known))
            except (AnnotatorError, ValueError) as error:
                raise FileError(path, str(error)) from error

    def _add(self, inventory: Inventory, notes: list[str], id: str = "") -> Added:
        if self.language and as_language(self.language) != inventory.language:
            raise AnnotatorError(
                f"the language of {inventory.name} is {inventory.language}, as it says itself"
            )
        if self.name and as_text(self.name):
            inventory.name, id = self.name, self.name
        inventory.name = as_text(inventory.name)
        before = {lexicon.id for lexicon in added_lexicons()} | ({DEFAULT} if is_installed() else set())
        lexicon = add_lexicon(inventory, part(self.progress, 0.8, 1), id)
        return Added(lexicon, lexicon.id not in before, notes)

    def _database(self, folder: Path, path: Path) -> Added:
        for name in ("index.sense", "data.verb", "data.adj", "data.adv"):
            if not (folder / name).is_file():
                raise FileError(path, f"not a complete WordNet database: {name} is not there")
        return self._add(read_wndb(folder, part(self.progress, 0, 0.8)), [])

    def _parse(self, file: Path, path: Path, content: Path) -> list[Any]:
        from annotator.formats.wordnets import parse  # wn is slow to import

        shown = path / file.relative_to(content)
        found = parse(decode(read_bytes(file, LIMIT_MB), shown), shown, part(self.progress, 0, 0.6))
        if not found:
            raise FileError(shown, "holds no lexicon")
        return found

    def _wordnet(self, parts: list[Any]) -> Added:
        from annotator.formats.wordnets import as_inventory

        inventory, links, left_out = as_inventory(parts, part(self.progress, 0.6, 0.8))
        if not inventory.synsets:
            raise AnnotatorError(f"{inventory.name} has no senses of nouns, verbs, adjectives or adverbs")
        notes = [f"Left out {counted(left_out, 'sense')} of other parts of speech, or with no synset."]
        notes *= left_out > 0
        needed = [f"{each['id']} {each['version']}" for one in parts for each in one.get("requires", [])]
        if needed or not links:
            if lender := _lender(inventory, needed):
                links += borrow(inventory, lender)
                notes.append(f"It borrows relations, and any glosses that it lacks, from {lender.title}.")
            elif needed:
                remedy = f"{needed[0]}. Add that wordnet first, or Open English WordNet in its place"
                if not links and not any(synset.gloss for synset in inventory.synsets.values()):
                    raise AnnotatorError(f"{inventory.name} takes its relations and glosses from {remedy}")
                notes.append(f"It lacks the relations that it would take from {remedy}.")
        relate(inventory, links)
        return self._add(inventory, notes, f"{parts[-1]['id']} {parts[-1]['version']}")


def _in_database(path: Path) -> bool:
    return path.stem in ("data", "index") and path.is_file() and (path.parent / "data.noun").is_file()


def _is_table(file: Path) -> bool:
    return file.suffix.lower() in (".csv", ".tsv") and not file.name.startswith(".")


def _is_xml(file: Path, alone: bool) -> bool:
    """Among other files, only WN-LMF counts."""
    if not alone and (file.suffix.lower() != ".xml" or not file.is_file()):
        return False
    with blamed_on(file), file.open("rb") as opened:
        start = opened.read(4096).replace(b"\0", b"")
    return b"LexicalResource" in start or (alone and b"<?xml" in start[:20])


def _with_bases(lexicon: Any, known: dict[tuple[str, str], Any]) -> list[Any]:
    parts = [lexicon]
    while base := parts[0].get("extends"):
        if (base["id"], base["version"]) not in known or len(parts) > len(known):
            raise AnnotatorError(f"an extension of {base['id']} {base['version']}. Add both files at once")
        parts.insert(0, known[base["id"], base["version"]])
    return parts


def _lender(inventory: Inventory, needed: list[str]) -> Lexicon | None:
    """The wordnet that it names, or else the English one with which it shares most synsets."""
    ilis, ids = {synset.ili for synset in inventory.synsets.values()} - {""}, set(map(as_id, needed))
    ranks = {
        lexicon: (lexicon.id in ids, shared, lexicon.synset_total)
        for lexicon in added_lexicons()
        if len(lexicon.relations) and (lexicon.id in ids or lexicon.is_english)
        if (shared := len(ilis.intersection(lexicon.ilis.all)))
    }
    return max(ranks, key=ranks.__getitem__, default=None)
