"""The encoder's vectors for a project's senses."""

from collections.abc import Sequence

import numpy as np

from annotator.project.inventory import Inventory
from annotator.systems.base import Vectors
from annotator.systems.network import shipped_network
from annotator.systems.serving import reads_glosses
from annotator.systems.vectors import SIZE
from annotator.systems.windows import definition


def defined(inventory: Inventory, senses: Sequence[int]) -> Vectors:
    """Each as read from its definition; or nought, like no target, where the encoder cannot serve."""
    if not reads_glosses(lexicon := inventory.lexicon):
        return np.zeros((len(senses), SIZE), np.int8)
    return shipped_network().definitions(
        [
            "; ".join([f"{own.lemma}: {own.gloss}", *own.examples])
            if (own := inventory.own.get(sense))
            else definition(lexicon, lexicon.sense_synset[sense])
            for sense in senses
        ]
    )


def meanings(inventory: Inventory, senses: Sequence[int]) -> Vectors:
    """The best that there are for a word's candidates, which has its own senses last."""
    own = [sense for sense in senses if sense in inventory.own]
    given = shipped_network().senses(inventory.lexicon, np.array(senses[: len(senses) - len(own)], np.int64))
    return np.concatenate([given, defined(inventory, own)]) if own else given
