"""The labelled texts that systems may be tuned on."""

import copy
from pathlib import Path

import numpy as np

from annotator.corpus import Target
from annotator.formats.semcor import read_semcor
from annotator.lexicon import Lexicon
from annotator.systems.priors import word_counts
from annotator.training.examples import has_all_words, is_held_out
from annotator.training.labelled import Labelled

DOMAINS = ("bnc", "sports", "finance")


def is_for_tuning(target: Target) -> bool:
    """In the domains, the words from a to m are. The rest are only for reporting."""
    return target.lemma < "n"


def development_sets(data: Path, lexicon: Lexicon, scratch: Path) -> list[tuple[Lexicon, Labelled]]:
    """Each set, with the lexicon to run it on."""
    sets = [Labelled.read(data / "all-words" / "semeval2007.data.xml")]
    for name in DOMAINS:
        texts = Labelled.read(data / "domains" / f"{name}.data.xml").only(is_for_tuning)
        sets.append(
            texts._replace(documents=[d for d in texts.documents if any(map(is_for_tuning, d.targets))])
        )
    semcor = held_out_semcor(data / "corpora" / "semcor.zip", lexicon, scratch)
    return [semcor, *((lexicon, texts) for texts in sets)]


def held_out_semcor(semcor: Path, lexicon: Lexicon, scratch: Path) -> tuple[Lexicon, Labelled]:
    """SemCor's held-out documents, and the lexicon as if they had never been tagged.

    WordNet's tag counts come from SemCor, so those of these documents are taken off, and whatever is
    derived from the counts is built anew in `scratch`. A word left with no count has no gold here: the
    order of its senses would give the answer away. Nor has a name, which SemCor labels by its kind.
    """
    texts = Labelled([], {})
    counts = lexicon.sense_count.copy()
    for document, labels in read_semcor(semcor):
        if is_held_out(document) and has_all_words(document):
            texts.documents.append(document)
            for target in document.targets:
                senses = [s for s in map(lexicon.find, labels.get(target.id, ())) if s is not None]
                counts[senses] -= 1
                if senses and document.tokens[target.tokens[0]].pos != "PROPN":
                    texts.gold[target.id] = labels[target.id]
    unseen = copy.copy(lexicon)
    unseen.sense_count, unseen.folder = np.maximum(counts, 0), scratch
    tagged = set(np.flatnonzero(word_counts(unseen)).tolist())
    return unseen, texts.only(lambda target: lexicon.word(target.lemma, target.pos) in tagged)
