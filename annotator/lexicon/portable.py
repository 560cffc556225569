"""An inventory as JSON that depends only on its content: what its digest is taken of, and projects carry.

Projects name their inventory by that digest, so what is written here must stay the same in every release.
"""

import hashlib
import json
import zlib

from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry

MOST_CARRIED = 10_000_000  # bytes of JSON: some 50,000 senses, which pack into 2 MB


def content_of(inventory: Inventory) -> bytes:
    """All but its name and version."""
    ids = inventory.ordered_ids()
    place = {id: index for index, id in enumerate(ids)}
    synsets = [
        (s.pos, s.senses, s.gloss, s.examples, s.supersense, relations, s.ili, s.is_foreign)
        for s in map(inventory.synsets.__getitem__, ids)
        for relations in [sorted({(kind, place[other]) for kind, other in s.relations})]
    ]
    irregular = sorted((*word, lemmas) for word, lemmas in inventory.irregular.items())
    return json.dumps([inventory.language, synsets, irregular], separators=(",", ":")).encode()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def unpacked(name: str, version: str, digest: str, copy: bytes) -> Inventory | None:
    """The inventory whose content was compressed into `copy`, unless that is damaged."""
    try:
        content = zlib.decompressobj().decompress(copy, MOST_CARRIED)
    except zlib.error:
        return None
    if digest_of(content) != digest:
        return None
    language, synsets, irregular = json.loads(content)
    entries = {
        str(index): SynsetEntry(
            pos,
            [SenseEntry(*sense) for sense in senses],
            gloss,
            examples,
            supersense,
            [(kind, str(other)) for kind, other in relations],
            *rest,
        )
        for index, (pos, senses, gloss, examples, supersense, relations, *rest) in enumerate(synsets)
    }
    return Inventory(
        name, version, entries, {(form, pos): lemmas for form, pos, lemmas in irregular}, language
    )
