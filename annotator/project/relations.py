"""The senses that a sense is related to, own senses among them."""

from collections import defaultdict

import numpy as np

from annotator.project.inventory import Inventory

TITLES = {
    "hypernym": "A kind of",
    "instance_hypernym": "An instance of",
    "hyponym": "Kinds",
    "instance_hyponym": "Instances",
    "antonym": "Opposite",
    "similar": "Similar to",
    "verb_group": "Grouped with",
    "part_meronym": "Parts",
    "member_meronym": "Members",
    "substance_meronym": "Made of",
    "part_holonym": "Part of",
    "member_holonym": "Member of",
    "substance_holonym": "Substance of",
    "entails": "Entails",
    "causes": "Causes",
    "derivation": "Related forms",
    "pertainym": "Pertains to",
    "participle": "Participle of",
    "attribute": "Attribute",
    "also": "See also",
    "topic": "Topic",
    "topic_member": "In this topic",
    "region": "Region",
    "region_member": "In this region",
    "usage": "Usage",
    "usage_member": "In this usage",
}


def related(inventory: Inventory, sense: int) -> dict[str, list[int]]:
    """By the relation's title. A synset is stood for by its first sense."""
    lexicon, found = inventory.lexicon, defaultdict(list)
    if sense in inventory.own:
        names = {inventory.key(sense)}
        if (above := inventory.find(inventory.own[sense].hypernym or "")) is not None:
            found["hypernym"].append(above)
    else:
        synset = lexicon.sense_synset[sense]
        names = {lexicon.keys[member] for member in lexicon.members(synset).tolist()}
        for _, other, kind in lexicon.relations[np.flatnonzero(lexicon.relations[:, 0] == synset)].tolist():
            found[lexicon.relation_kinds[kind]].append(int(lexicon.members(other)[0]))
    found["hyponym"][:0] = (
        n for n, own in inventory.own.items() if own.hypernym in names and not own.retired
    )
    return {TITLES.get(kind, kind): found[kind] for kind in dict.fromkeys([*TITLES, *found]) if found[kind]}
