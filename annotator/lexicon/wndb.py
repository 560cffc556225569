"""Read WordNet's database files, as the manual pages wndb(5) and senseidx(5) describe them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources.abc import Traversable

from annotator.errors import FileError
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry
from annotator.progress import Progress, part, tracked

_FILES = {"noun": "NOUN", "verb": "VERB", "adj": "ADJ", "adv": "ADV"}
_POS = dict(zip("nvars12345", ["NOUN", "VERB", "ADJ", "ADV", "ADJ"] * 2, strict=True))
NEEDED = ["index.sense", *(f"data.{name}" for name in _FILES), *(f"{name}.exc" for name in _FILES)]

_NOUN_FILES = (
    "Tops act animal artifact attribute body cognition communication event feeling food group location "
    "motive object person phenomenon plant possession process quantity relation shape state substance time"
)
_VERB_FILES = (
    "body change cognition communication competition consumption contact creation emotion motion "
    "perception possession social stative weather"
)
# The lexicographer files, by number. Debian's WordNet has no `lexnames` to read them from.
_SUPERSENSES = [
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in _NOUN_FILES.split()),
    *(f"verb.{name}" for name in _VERB_FILES.split()),
    "adj.ppl",
]
_RELATIONS = {
    "!": "antonym",
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "%p": "part_meronym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic",
    "-c": "topic_member",
    ";r": "region",
    "-r": "region_member",
    ";u": "usage",
    "-u": "usage_member",
    "*": "entails",
    ">": "causes",
    "^": "also",
    "$": "verb_group",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
_WHAT = "Reading WordNet"
_FIRST_EXAMPLE = re.compile(r'(?:^|[;:,]\s*|(?<=\))\s*)"')


def read_version(folder: Traversable) -> str | None:
    """The version that the licence at the head of a data file names."""
    with (folder / "data.noun").open("rb") as file:
        match = re.search(rb"WordNet (\d[\d.]*) Copyright", file.read(4096))
    return match[1].decode() if match else None


def read_wndb(folder: Traversable, progress: Progress) -> Inventory:
    members: dict[str, dict[str, tuple[str, int, int]]] = defaultdict(dict)
    with _lines(folder / "index.sense", part(progress, 0, 0.2)) as lines:
        for key, offset, number, count in map(str.split, lines):
            lemma, _, address = key.partition("%")
            members[_POS[address[0]] + offset][lemma] = (key, int(number), int(count))

    inventory = Inventory("WordNet", read_version(folder) or "", {})
    for (name, pos), start, end in zip(
        _FILES.items(), (0.2, 0.7, 0.85, 0.97), (0.7, 0.85, 0.97, 1), strict=True
    ):
        with _lines(folder / f"data.{name}", part(progress, start, end)) as lines:
            for line in lines:
                id = pos + line[:8]
                inventory.synsets[id] = _synset(line, pos, members[id])
        if not (folder / f"{name}.exc").is_file():
            continue
        with _lines(folder / f"{name}.exc", part(progress, end, end)) as lines:
            for form, *lemmas in map(str.split, lines):
                inventory.irregular.setdefault((form, pos), []).extend(lemmas)
    if members.keys() - inventory.synsets.keys():
        raise FileError(str(folder), "a data file is cut short. Supply a complete copy of WordNet")
    _mend_cycle(inventory)
    return inventory


def _mend_cycle(inventory: Inventory) -> None:
    """In WordNet 3.0 "inhibit" and "restrain" are each other's hypernym. Distributors mend that in
    different ways, so we mend it in one: "inhibit" is a kind of "suppress"."""
    keys = ("inhibit%2:41:00::", "restrain%2:41:01::", "suppress%2:31:00::")
    found = {s.key: id for id, synset in inventory.synsets.items() for s in synset.senses if s.key in keys}
    if len(found) < len(keys) or inventory.version != "3.0":
        return
    inhibit, restrain, suppress = (found[key] for key in keys)
    for id, wrong, right in [
        (inhibit, ("hypernym", restrain), [("hypernym", suppress)]),
        (restrain, ("hyponym", inhibit), []),
        (suppress, None, [("hyponym", inhibit)]),
    ]:
        synset = inventory.synsets[id]
        synset.relations = [relation for relation in synset.relations if relation != wrong] + right


@contextmanager
def _lines(file: Traversable, progress: Progress) -> Iterator[Iterator[str]]:
    """The file's lines, less the licence. A failure to parse them is reported as damage to the file."""
    try:
        lines = [line for line in file.read_text("utf-8").splitlines() if line[:1].strip()]
        yield tracked(lines, _WHAT, progress)
    except OSError as error:
        raise FileError(str(file), error) from error
    except (ValueError, LookupError) as error:
        raise FileError(str(file), "damaged, or not from the same WordNet as the files beside it") from error


def _synset(line: str, pos: str, members: dict[str, tuple[str, int, int]]) -> SynsetEntry:
    head, _, text = line.partition("|")
    fields = head.split()
    pointers = 5 + 2 * int(fields[3], 16)
    senses: dict[str, SenseEntry] = {}
    for written in fields[4 : pointers - 1 : 2]:
        form = re.sub(r"\((a|p|ip)\)$", "", written)  # where an adjective may stand
        key, number, count = members[form.lower()]
        senses.setdefault(key, SenseEntry(key, form, number, count))  # "Earth" and "earth" share a key
    relations = [
        (_RELATIONS[fields[at]], _POS[fields[at + 2]] + fields[at + 1])
        for at in range(pointers, pointers + 4 * int(fields[pointers - 1]), 4)
    ]
    gloss, *rest = _FIRST_EXAMPLE.split(text.strip(), maxsplit=1)
    examples = [example.strip() for example in rest[0].split('"')[::2] if example.strip(" ;")] if rest else []
    supersense = _SUPERSENSES[int(fields[1])]
    return SynsetEntry(pos, list(senses.values()), gloss.rstrip("; "), examples, supersense, relations)
