"""Wordnets in WN-LMF. `wn` parses them, and no more: it opens neither its database nor the network."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

import wn
from wn import lmf
from wn.compat.sensekey import unescape
from wn.util import ProgressHandler

from annotator.corpus import Word
from annotator.errors import FileError
from annotator.formats.files import blamed_on
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry
from annotator.lexicon.plain import POS_LETTERS, as_form, as_key, as_language, as_text
from annotator.lexicon.relating import Link
from annotator.progress import Progress, tracked

Element: TypeAlias = Any  # one of wn.lmf's dictionaries

_HEADER = (
    '<?xml version="1.0" encoding="UTF-8"?>\n'
    '<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-{}.dtd">\n'
)
_ROOT = re.compile(r"<LexicalResource[\s>][^>]*")
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")
_SENSE_KEY = re.compile(r"\S+%[1-5]:\d\d:\d\d:\S*:\d*")
_POS = {letter: pos for pos, letter in POS_LETTERS.items()} | {"s": "ADJ"}
_KINDS = {  # where WordNet's database has another name
    **{f"holo_{whole}": f"{whole}_holonym" for whole in ("member", "part", "substance")},
    **{f"mero_{whole}": f"{whole}_meronym" for whole in ("member", "part", "substance")},
    **{f"domain_{domain}": domain for domain in ("topic", "region")},
    **{f"has_domain_{domain}": f"{domain}_member" for domain in ("topic", "region")},
    "exemplifies": "usage",
    "is_exemplified_by": "usage_member",
}


def parse(text: str, path: Path, progress: Progress) -> list[Element]:
    """The file's lexicons. `wn` takes only one spelling of the first two lines, so it gets a copy with those.
    The copy declares no entities."""

    total = text.count("</") + text.count("/>") + 1

    class Handler(ProgressHandler):
        done = 0

        def update(self, n: int = 1, force: bool = False) -> None:
            self.done += n
            if self.done % 5000 == 0:
                progress(f"Reading {path.name}", min(1, self.done / total))

    if not (root := _ROOT.search(text, 0, 100_000)):
        raise FileError(path, "XML, but not WN-LMF: it has no <LexicalResource>")
    if entity := _ENTITY.search(text, root.start()):
        line = text.count("\n", 0, entity.start()) + 1
        raise FileError(path, f"entities are not resolved. Write {entity[0]} as plain text", line)
    version = "1.0" if "purl.org/dc" in root[0] and "WN-LMF-1.0" in text[: root.start()] else "1.1"
    with blamed_on(path), tempfile.TemporaryDirectory() as folder:
        copy, blank = Path(folder, "wordnet.xml"), "\n" * (text.count("\n", 0, root.start()) - 2)
        copy.write_text(_HEADER.format(version) + blank + text[root.start() :], "utf-8")
        try:
            return list(lmf.load(copy, Handler)["lexicons"])
        except wn.Error as error:
            raise FileError(path, f"not valid WN-LMF: {error.__cause__ or error}") from error
        except (AssertionError, LookupError, ValueError) as error:
            cause = str(error) or "an element lacks an attribute or a child that it needs"
            raise FileError(path, f"not valid WN-LMF: {cause}") from error


def as_inventory(parts: list[Element], progress: Progress) -> tuple[Inventory, list[Link], int]:
    """A lexicon and then its extensions as one inventory; its relations; and how many senses are left out,
    for their part of speech or for want of a synset."""
    last = parts[-1]
    inventory = Inventory(as_text(last["label"]) or last["id"], as_text(last["version"]), {})
    inventory.language = as_language(last["language"])
    written: dict[str, list[Element]] = {}
    for synset in (synset for part in parts for synset in part.get("synsets", [])):
        written.setdefault(synset["id"], []).append(synset)

    numbers, keys, synset_of, left_out = Counter[Word](), dict[str, str](), {}, 0
    senses = list(_senses(parts, inventory))
    for lexicon, lemma, sense in tracked(senses, f"Reading {inventory.name}", progress):
        form, pos, id = as_form(lemma["writtenForm"]), _POS.get(lemma["partOfSpeech"]), sense.get("synset")
        if not (form and pos and id in written):
            left_out += not sense.get("external")
            continue
        synset_of[sense["id"]], word = id, Word.of(form, pos)
        if id in inventory.synsets and inventory.synsets[id].pos != pos:
            written[f"{id} {pos}"], id = written[id], f"{id} {pos}"
        if id not in inventory.synsets:
            inventory.synsets[id] = _synset(written[id], pos, inventory.language)
        synset = inventory.synsets[id]
        if any(other.form.lower() == word.lemma for other in synset.senses):  # "Earth" and "earth"
            continue
        key = next(
            (k for k in (_sense_key(lexicon, sense), as_key(sense["id"])) if k and k not in keys), None
        )
        if key is None:
            raise ValueError(f"two senses have the id {sense['id']}")
        keys[key], numbers[word] = sense["id"], numbers[word] + 1
        count = min(sum(max(count["value"], 0) for count in sense.get("counts", [])), 10**9)
        synset.senses.append(SenseEntry(key, form, sense.get("n") or numbers[word], count))
        synset.examples += _texts(sense.get("examples", []), inventory.language)
    for id, synset in inventory.synsets.items():
        if members := written[id][0].get("members"):
            places = {member: place for place, member in enumerate(members)}
            synset.senses.sort(key=lambda sense: places.get(keys[sense.key], len(places)))

    sources = [(synset["id"], synset) for each in written.values() for synset in each]
    sources += [(synset_of.get(sense["id"], ""), sense) for *_, sense in senses]
    links = [
        (id, as_key(_KINDS.get(link["relType"], link["relType"])), synset_of.get(target, target))
        for id, source in sources
        for link in source.get("relations", [])
        for target in [link["target"]]
    ]
    return inventory, links, left_out


def _senses(parts: list[Element], inventory: Inventory) -> Iterator[tuple[Element, Element, Element]]:
    """Each with its lexicon and lemma. An entry's other forms become the inventory's irregular ones."""
    lemmas: dict[str, Element] = {}
    for part in parts:
        for entry in part.get("entries", []):
            lemma = lemmas.get(entry["id"]) if entry.get("external") else entry["lemma"]
            lemmas[entry["id"]] = lemma = lemma or {"writtenForm": "", "partOfSpeech": ""}
            base, pos = as_form(lemma["writtenForm"]).lower(), _POS.get(lemma["partOfSpeech"])
            for form in (as_form(each.get("writtenForm", "")).lower() for each in entry.get("forms", [])):
                if pos and base and form not in ("", base):
                    inventory.irregular.setdefault((form, pos), []).append(base)
            yield from ((part, lemma, sense) for sense in entry.get("senses", []))


def _synset(written: list[Element], pos: str, language: str) -> SynsetEntry:
    first = written[0]
    definitions, examples = (
        [x for each in written for x in each.get(n, [])] for n in ("definitions", "examples")
    )
    own, any_language = _texts(definitions, language), _texts(definitions, "")
    return SynsetEntry(
        pos,
        [],
        (own or any_language or [""])[0],
        _texts(examples, language),
        as_key(first.get("lexfile") or ""),
        ili=first["ili"] if re.fullmatch(r"i\d+", first.get("ili", "")) else "",
        is_foreign=bool(any_language) and not own,
    )


def _texts(elements: list[Element], language: str) -> list[str]:
    own = (each for each in elements if each.get("language", language).lower().startswith(language[:2]))
    return [text for each in own if (text := as_text(each["text"]))]


def _sense_key(lexicon: Element, sense: Element) -> str | None:
    """The English wordnets keep Princeton's kind of key: as an identifier, or escaped in the id."""
    key = (sense.get("meta") or {}).get("identifier", "")
    if not key and "__" in sense["id"]:
        flavor = "oewn" if lexicon["version"] < "2025" else "oewn-v2"
        key = unescape(sense["id"].removeprefix(f"{lexicon['id']}-"), flavor)
    return key.lower() if _SENSE_KEY.fullmatch(key) else None
