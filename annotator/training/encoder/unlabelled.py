"""Text without senses, on which the student learns what the teacher would say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from annotator.corpus import CONTENT_POS, Document, Sentence, Target
from annotator.lexicon import Lexicon
from annotator.systems.ragged import Ints, starts_of
from annotator.systems.windows import definition
from annotator.text import Analyser

_PAGE = 200  # definitions to a document


def with_every_target(document: Document, lexicon: Lexicon) -> Document:
    """A tagged document, with targets added for the content words that have none."""

    def tagged(pos: str, lemma: str) -> int:
        return int(lexicon.sense_count[lexicon.candidates(lemma, pos)].sum())

    covered = {token for target in document.targets for token in target.tokens}
    added = [
        Target(f"added{at}", (at,), lemma, token.pos)
        for at, token in enumerate(document.tokens)
        if token.pos in CONTENT_POS and at not in covered
        for lemma in sorted(lexicon.lemmas(token.lemma, token.pos), key=partial(tagged, token.pos))[-1:]
    ]
    return replace(document, targets=sorted(document.targets + added, key=lambda target: target.tokens))


def definitions(lexicon: Lexicon, synsets: Ints) -> Iterator[tuple[Document, Ints]]:
    """Documents that have a definition for each sentence, and the synsets that those define."""
    analyser = Analyser(lexicon)
    for page in np.array_split(synsets, len(synsets) // _PAGE + 1):
        texts = [definition(lexicon, synset) + "\n\n" for synset in page]
        document = analyser.analyse("".join(texts), "")
        offsets = starts_of(np.array(list(map(len, texts))))
        edges = np.searchsorted([token.start for token in document.tokens], offsets).tolist()
        sentences = [Sentence("", first, stop) for first, stop in pairwise(edges)]
        yield replace(document, sentences=sentences), page
