"""Turn an inventory, whatever it was read from, into the arrays that `Lexicon` serves."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from annotator.lexicon.store import Arrays, pack_strings


class SenseEntry(NamedTuple):
    key: str
    form: str  # as written in the synset: "New_York"
    number: int
    tag_count: int


@dataclass
class SynsetEntry:
    pos: str
    senses: list[SenseEntry]
    gloss: str
    examples: list[str] = field(default_factory=list)
    supersense: str = ""
    relations: list[tuple[str, str]] = field(default_factory=list)  # kind, id of the other synset
    ili: str = ""  # its place in the interlingual index, which wordnets share
    is_foreign: bool = False  # its gloss is in another language than the inventory


@dataclass
class Inventory:
    name: str
    version: str
    synsets: dict[str, SynsetEntry]
    irregular: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # (form, pos) -> lemmas
    language: str = "en"  # BCP 47

    def ordered_ids(self) -> list[str]:
        """By sense key, so that the source's own ids and order leave no trace."""
        return sorted(self.synsets, key=lambda id: min(s.key for s in self.synsets[id].senses))


def compile_inventory(inventory: Inventory) -> Arrays:
    """Keys and forms hold no white space, and no text holds a tab or a line feed."""
    ids = inventory.ordered_ids()
    place = {id: index for index, id in enumerate(ids)}
    synsets = [inventory.synsets[id] for id in ids]
    senses = sorted(
        (f"{sense.form.lower()} {synset.pos}", sense.number, index, sense)
        for index, synset in enumerate(synsets)
        for sense in synset.senses
    )
    words, word_start, sense_word = np.unique(
        np.array([row[0] for row in senses], object), return_index=True, return_inverse=True
    )
    sense_id = {row[3].key: index for index, row in enumerate(senses)}
    kinds = sorted({kind for synset in synsets for kind, _ in synset.relations})
    relations = sorted(
        {
            (index, place[other], kinds.index(kind))
            for index, synset in enumerate(synsets)
            for kind, other in synset.relations
        }
    )
    return {
        "identity": pack_strings([inventory.name, inventory.version]),
        "language": pack_strings([inventory.language]),
        "words": pack_strings(words),
        "word_start": np.append(word_start, len(senses)).astype(np.int32),
        "keys": pack_strings(sense_id),
        "forms": pack_strings(row[3].form for row in senses),
        "sense_word": sense_word.astype(np.int32),
        "sense_synset": np.array([row[2] for row in senses], np.int32),
        "sense_count": np.array([row[3].tag_count for row in senses], np.int32),
        "synset_start": np.cumsum([0] + [len(synset.senses) for synset in synsets], dtype=np.int32),
        "synset_senses": np.array([sense_id[s.key] for synset in synsets for s in synset.senses], np.int32),
        "glosses": pack_strings(synset.gloss for synset in synsets),
        "examples": pack_strings("\t".join(synset.examples) for synset in synsets),
        "supersenses": pack_strings(synset.supersense for synset in synsets),
        "ilis": pack_strings(synset.ili for synset in synsets),
        "foreign": np.array([synset.is_foreign for synset in synsets]),
        "relation_kinds": pack_strings(kinds),
        "relations": np.array(relations, np.int32).reshape(-1, 3),
        "irregular": pack_strings(
            " ".join([form, pos, *lemmas]) for (form, pos), lemmas in sorted(inventory.irregular.items())
        ),
    }
