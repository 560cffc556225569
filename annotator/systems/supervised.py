"""What the supervised systems share: a classifier for each word, fitted when that word is first met."""

from abc import ABC, abstractmethod
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfTransformer

from annotator.corpus import Document
from annotator.errors import AnnotatorError
from annotator.lexicon import Lexicon
from annotator.lexicon.store import Arrays
from annotator.progress import Progress, silent, tracked
from annotator.systems import features
from annotator.systems.base import Corpus, Scores, Setup
from annotator.systems.first_sense import FirstSense
from annotator.systems.ragged import Floats, Ints, owners, select, starts_of

MOST_EXAMPLES = 3000  # of one word: a sample beyond that, so that no fit holds up a cancellation
BACK_OFF = 0.05  # the least share of probability left to WordNet's order, and so to senses with no example

_KEPT = 1000  # classifiers
_STEP = 500  # targets classified at once

Classifier: TypeAlias = Callable[[csr_matrix], Floats]
"""Gives each row a probability for each class, in ascending order of class."""


class _Expert(NamedTuple):
    """What was learned about one word."""

    examples: int
    shares: Callable[[list[list[int]]], Floats]  # from the features of targets, a column for each candidate


class Supervised(ABC):
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        corpus = setup.corpus
        if corpus is None:
            raise AnnotatorError("this system learns from a labelled corpus. Name one, such as SemCor")
        self.lexicon, self.seed = setup.lexicon, setup.seed
        self._first_sense = FirstSense(setup)
        self._examples = self.lexicon.derived(
            f"examples-{features.VERSION}-{corpus.digest}", lambda: _read(corpus, self.lexicon, progress)
        )
        self._expert = lru_cache(_KEPT)(self._train)

    @abstractmethod
    def fit(self, examples: csr_matrix, classes: Ints) -> Classifier:
        """The rows have unit length, and there are at least two classes."""

    def suggest(self, documents: Iterable[Document], progress: Progress = silent) -> Iterator[Scores]:
        for document in documents:
            scores = next(self._first_sense.suggest([document]))
            contexts = features.Contexts(document)
            for word, targets in tracked(self._groups(document), "Classifying", progress):
                if expert := self._expert(word):
                    shares = expert.shares([contexts.features(document.targets[at]) for at in targets])
                    back_off = max(BACK_OFF, 1 / (expert.examples + 2))
                    _, places = select(scores.starts, np.array(targets))
                    scores.probabilities[places] *= back_off
                    scores.probabilities[places] += (1 - back_off) * shares.ravel()
            yield scores

    def _groups(self, document: Document) -> list[tuple[int, list[int]]]:
        """Words, each with some of its targets."""
        targets = defaultdict(list)
        for index, target in enumerate(document.targets):
            if (word := self.lexicon.word(target.lemma, target.pos)) is not None:
                targets[word].append(index)
        return [
            (word, own[at : at + _STEP]) for word, own in targets.items() for at in range(0, len(own), _STEP)
        ]

    def _train(self, word: int) -> _Expert | None:
        first, stop = self.lexicon.word_start[word : word + 2]
        rows = np.arange(*self._examples["senses"].searchsorted([first, stop]))
        if not len(rows):
            return None
        if len(rows) > MOST_EXAMPLES:
            rows = np.random.default_rng([self.seed, word]).choice(rows, MOST_EXAMPLES, replace=False)
        seen, classes = np.unique(self._examples["senses"][rows] - first, return_inverse=True)
        spread = np.eye(stop - first)[seen]
        if len(seen) == 1:
            return _Expert(len(rows), lambda targets: spread.repeat(len(targets), axis=0))
        starts, places = select(self._examples["starts"], rows)
        space = _Space(starts, self._examples["features"][places])
        classifier = self.fit(space.examples, classes)
        return _Expert(len(rows), lambda targets: classifier(space.vectors(targets)) @ spread)


class _Space:
    """Vectors over the features of one word's examples: the rarer, the heavier."""

    def __init__(self, starts: Ints, codes: Ints) -> None:
        self._codes, columns = np.unique(codes, return_inverse=True)
        counts = csr_matrix((np.ones(len(columns)), columns, starts))
        weighting = TfidfTransformer().fit(counts)
        self._weights = weighting.idf_
        self.examples = weighting.transform(counts)

    def vectors(self, targets: list[list[int]]) -> csr_matrix:
        codes = np.concatenate(targets)
        columns = self._codes.searchsorted(codes).clip(max=len(self._codes) - 1)
        known = self._codes[columns] == codes
        rows, columns = owners(starts_of(np.array([len(t) for t in targets])))[known], columns[known]
        weights = self._weights[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
        return csr_matrix((weights, (rows, columns)), (len(targets), len(self._codes)))


def _read(corpus: Corpus, lexicon: Lexicon, progress: Progress) -> Arrays:
    """The features of each label of a word with several senses, in order of sense."""
    senses, lengths, codes = array("i"), array("i"), array("I")
    any_known = False
    share = 0.0

    def reading(what: str, done: float) -> None:
        nonlocal share
        progress("Reading the labelled corpus", share := done)

    for document, labels in corpus.read(reading):
        contexts = features.Contexts(document)
        for target in tracked(document.targets, "", lambda *_: reading("", share)):
            for sense in map(lexicon.find, labels.get(target.id, ())):
                if sense is None:
                    continue
                any_known, word = True, lexicon.sense_word[sense]
                if lexicon.word_start[word + 1] - lexicon.word_start[word] > 1:
                    found = contexts.features(target)
                    senses.append(sense)
                    lengths.append(len(found))
                    codes.extend(found)
    if not any_known:
        raise AnnotatorError(
            f"the corpus has no labels with senses of {lexicon.title}. "
            "Name SemCor, or Raganato XML with its key file"
        )
    order = np.argsort(senses, kind="stable")
    starts, places = select(starts_of(np.array(lengths, np.int64)), order)
    return {"senses": np.array(senses)[order], "starts": starts, "features": np.array(codes)[places]}
