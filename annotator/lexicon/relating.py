"""The relations of a wordnet that has words for only some of its synsets, or borrows them from another."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias

from annotator.lexicon.compile import Inventory
from annotator.lexicon.lookup import Lexicon

Link: TypeAlias = tuple[str, str, str]  # a synset's id, the kind of relation, and the other's id

_UPWARD = {"hypernym": "hyponym", "instance_hypernym": "instance_hyponym"}
_DOWNWARD = {down: up for up, down in _UPWARD.items()}
_OF_WORDS = ("derivation", "pertainym", "participle")  # these hold in one language only


def relate(inventory: Inventory, links: Iterable[Link]) -> None:
    """A link may name a synset that the inventory lacks. Such a hypernym gives way to its own hypernyms."""
    synsets, above = inventory.synsets, defaultdict(set)
    for one, kind, other in links:
        if kind in _UPWARD:
            above[one].add((kind, other))
        elif kind in _DOWNWARD:
            above[other].add((_DOWNWARD[kind], one))
        elif one in synsets and other in synsets:
            synsets[one].relations.append((kind, other))
    for id, synset in synsets.items():
        waiting = list(seen := set(above[id]))
        while waiting:
            kind, other = waiting.pop()
            if other not in synsets:
                waiting += (new := {(kind, higher) for _, higher in above[other]} - seen)
                seen |= new
            elif other != id:
                synset.relations.append((kind, other))
                synsets[other].relations.append((_UPWARD[kind], id))


def borrow(inventory: Inventory, lender: Lexicon) -> list[Link]:
    """Fill in the glosses that are missing, and give the lender's relations. Synsets meet by their ILI."""
    by_ili = {synset.ili: id for id, synset in inventory.synsets.items() if synset.ili}
    ids = [by_ili.get(ili, f" {number}") for number, ili in enumerate(lender.ilis.all)]
    for number, id in enumerate(ids):
        if synset := inventory.synsets.get(id):
            synset.supersense = synset.supersense or lender.supersenses[number]
            if not synset.gloss:
                synset.gloss, synset.is_foreign = (
                    lender.glosses[number],
                    lender.language != inventory.language,
                )
    kinds = lender.relation_kinds
    return [
        (ids[one], kinds[kind], ids[other])
        for one, other, kind in lender.relations.tolist()
        if kinds[kind] not in _OF_WORDS or lender.language == inventory.language
    ]
