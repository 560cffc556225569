"""Text as a transformer reads it: word pieces, in windows of whole sentences."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from annotator.corpus import Document
from annotator.lexicon import Lexicon
from annotator.systems.ragged import Ints, select, starts_of

WIDTH = 112  # pieces; neighbouring sentences share a window while they fit
MARGIN = 24  # pieces read past a cut in a sentence that is longer than that
LONGEST_WORD = 12  # pieces; the rest of a web address or a formula tells nothing
LONGEST_DEFINITION = 96

_PLAIN = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "`": "'", "_": " "})
_TREEBANK = {"``": '"', "''": '"', "-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"}


class Window(NamedTuple):
    """The vector of targets[i] is made from the pieces at places[starts[i]:starts[i + 1]]."""

    pieces: Ints
    targets: Ints
    starts: Ints
    places: Ints


class Cutter:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # so that "[SEP]" in a document stays text
        self._tokenizer = tokenizer
        self._opening, self._unknown, self._closing = tokenizer.encode("\N{SNOWMAN}").ids
        self._word = lru_cache(200_000)(self._word_pieces)

    def _pieces(self, text: str) -> list[int]:
        pieces: list[int] = self._tokenizer.encode(text.translate(_PLAIN), add_special_tokens=False).ids
        return pieces or [self._unknown]

    def _word_pieces(self, word: str) -> list[int]:
        return self._pieces(_TREEBANK.get(word.lower(), word))[:LONGEST_WORD]

    def _enclosed(self, pieces: Sequence[int]) -> Ints:
        return np.array([self._opening, *pieces, self._closing], np.int64)

    def whole(self, text: str) -> Window:
        """A definition, as one target."""
        pieces = self._enclosed(self._pieces(text)[:LONGEST_DEFINITION])
        return Window(pieces, np.zeros(1, np.int64), np.array([0, len(pieces)]), np.arange(len(pieces)))

    def windows(self, document: Document, width: int = WIDTH) -> Iterator[Window]:
        """Each target is in exactly one of them."""
        words = [self._word(document.text[token.start : token.end]) for token in document.tokens]
        pieces = list(chain.from_iterable(words))
        word_starts = starts_of(np.array(list(map(len, words)), np.int64))
        tokens = np.array([token for target in document.targets for token in target.tokens], np.int64)
        token_starts = starts_of(np.array([len(target.tokens) for target in document.targets], np.int64))
        starts, places = select(word_starts, tokens)
        starts = starts[token_starts]
        order = np.argsort(places[starts[:-1]], kind="stable")
        firsts = places[starts[order]]
        ends = word_starts[[sentence.stop for sentence in document.sentences]].tolist()
        for read, own in _spans(ends, width):
            targets = order[slice(*np.searchsorted(firsts, [own.start, own.stop]))]
            if len(targets):
                own_starts, at = select(starts, targets)
                within = np.minimum(places[at], read.stop - 1) - read.start + 1
                yield Window(self._enclosed(pieces[read.start : read.stop]), targets, own_starts, within)


def _spans(ends: Iterable[int], width: int) -> Iterator[tuple[range, range]]:
    """For each window, the pieces that it reads, and those among them whose targets it serves."""
    first = 0
    for start, stop in pairwise([0, *ends, None]):
        assert start is not None
        if start > first and (stop is None or stop - first > width):
            length = start - first
            cuts = np.linspace(first, start, 2 if length < 2 * WIDTH else length // WIDTH + 2).astype(int)
            for left, right in pairwise(cuts.tolist()):
                yield range(max(first, left - MARGIN), min(start, right + MARGIN)), range(left, right)
            first = start


def definition(lexicon: Lexicon, synset: int) -> str:
    """A glossary's examples are read too. Those of WordNet went into the training instead."""
    senses, examples = lexicon.members(synset), "" if lexicon.is_general else lexicon.examples[synset]
    names = ", ".join(lexicon.forms[sense] for sense in senses[:5])
    return "; ".join([f"{names}: {lexicon.glosses[synset]}", *filter(None, examples.split("\t"))])
