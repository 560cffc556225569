"""WordNet made as poor as other inventories are, to fit and measure what the systems do with those.

WordNet puts a word's commonest sense first. Other inventories seldom can, so the order is spoilt too.
"""

import zlib
from collections.abc import Iterable
from pathlib import Path

from annotator.corpus import Document
from annotator.lexicon import Lexicon
from annotator.lexicon.compile import Inventory, SenseEntry, SynsetEntry, compile_inventory


def as_glossary(lexicon: Lexicon, documents: Iterable[Document], folder: Path) -> Lexicon:
    """The targets' senses with their glosses and nothing else. Half of the words have them in any order."""
    synsets = {}
    for word in {target.word for document in documents for target in document.targets}:
        for sense in map(lexicon.sense, lexicon.candidates(*word)):
            number = _arbitrary(sense.key) if _arbitrary(word.lemma) % 2 else sense.number
            synsets[sense.key] = SynsetEntry(
                word.pos, [SenseEntry(sense.key, word.lemma, number, 0)], sense.gloss
            )
    return Lexicon(folder, lambda: compile_inventory(Inventory("Glossary", "", synsets)))


def as_foreign(lexicon: Lexicon, folder: Path) -> Lexicon:
    """As most wordnets of other languages are: synsets and relations, with no counts, glosses or order."""
    synsets: dict[str, SynsetEntry] = {}
    for key, word, synset in zip(lexicon.keys.all, lexicon.sense_word, lexicon.sense_synset, strict=True):
        lemma, pos = lexicon.words.all[word].split()
        entry = synsets.setdefault(str(synset), SynsetEntry(pos, [], ""))
        entry.senses.append(SenseEntry(key, lemma, _arbitrary(key), 0))
    for one, other, kind in lexicon.relations.tolist():
        synsets[str(one)].relations.append((lexicon.relation_kinds[kind], str(other)))
    return Lexicon(folder, lambda: compile_inventory(Inventory("Foreign", "", synsets, language="und")))


def _arbitrary(text: str) -> int:
    return zlib.crc32(text.encode())
