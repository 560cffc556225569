"""Vectors for targets where the encoder cannot serve, so that `combined` can still learn from decisions."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import length_hint

import numpy as np

from annotator.corpus import CONTENT_POS, Document
from annotator.lexicon import Lexicon
from annotator.progress import Progress
from annotator.systems.base import Vectors
from annotator.systems.ragged import Floats
from annotator.systems.vectors import SIZE, as_bytes

NEAR = 10  # tokens on each side
BESIDE = {-2: 0.5, -1: 1, 0: 1, 1: 1, 2: 0.5}  # the weights of the words at these places


def usage_vectors(
    lexicon: Lexicon, documents: Iterable[Document], progress: Progress
) -> Iterator[tuple[Document, Vectors]]:
    """English is read by the encoder, and another language by the words around each target."""
    if lexicon.is_english:
        from annotator.systems.network import shipped_network

        yield from shipped_network().targets(documents, progress)
        return
    total = length_hint(documents)
    for done, document in enumerate(documents):
        progress("Reading documents", done / max(total, done + 1))
        yield document, _by_words(document)


def _by_words(document: Document) -> Vectors:
    """Each word near a target adds a random direction of its own, so like contexts get like sums."""
    vectors = np.zeros((len(document.targets), SIZE), np.float32)
    for vector, target in zip(vectors, document.targets, strict=True):
        head, (_, first, stop) = target.tokens[0], document.sentence_of(target)
        for at in range(max(first, head - NEAR), min(stop, head + NEAR + 1)):
            start, end, lemma, pos = document.tokens[at]
            if at - head in BESIDE:
                vector += BESIDE[at - head] * _direction(f"{at - head} {document.text[start:end].lower()}")
            if pos in CONTENT_POS and at != head:
                vector += abs(at - head) ** -0.3 * _direction(lemma.lower())
    return as_bytes(vectors)


@lru_cache(20_000)
def _direction(feature: str) -> Floats:
    bits = np.unpackbits(np.frombuffer(hashlib.shake_128(feature.encode()).digest(SIZE // 8), np.uint8))
    return 2 * bits.astype(np.float32) - 1
