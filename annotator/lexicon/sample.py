"""An inventory made from the sense ids of a lexical sample."""

import re
from collections.abc import Iterable

from annotator.corpus import CONTENT_POS, Document, Word
from annotator.errors import AnnotatorError
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry
from annotator.lexicon.install import add_lexicon
from annotator.lexicon.lookup import Lexicon
from annotator.lexicon.plain import qualified


def add_sample(name: str, documents: Iterable[Document]) -> Lexicon:
    """Senses go in the order of their ids, with no counts or examples, which would give the labels away."""
    keys: dict[Word, set[str]] = {}
    for document in documents:
        for target in document.targets:
            if target.pos in CONTENT_POS:
                keys.setdefault(target.word, set()).update(document.labels.get(target.id, ()))
    synsets: dict[str, SynsetEntry] = {}
    for word, own in sorted(keys.items()):
        for number, id in enumerate(sorted(own, key=_natural), 1):
            key = qualified(word, id) if id in synsets else id
            synsets[key] = SynsetEntry(word.pos, [SenseEntry(key, word.lemma, number, 0)], "")
    if not synsets:
        raise AnnotatorError(f"{name} has no labels to make an inventory from")
    return add_lexicon(Inventory(name, "", synsets))


def _natural(id: str) -> tuple[str, str]:
    """So that 10 follows 9."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), id), id
