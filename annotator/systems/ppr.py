"""Personalised PageRank, word to word (Agirre and Soroa 2009).

A walk over the graph of synsets keeps restarting at the senses of the words around a target, and the
candidate that it visits most is the answer. The target's own word is left out of the context, or its
senses would vote for each other. PageRank is linear in where it restarts, so we walk once from each
distinct word, and every target that has the word in its context shares that walk.

Departures from the paper, all but the first of which `as-printed` takes back:

- The graph has weighted links from each synset to the words of its gloss (see `linking`), and tag counts
  weigh both a word's senses and the result, as in UKB's best setting.
- Each context word gives a candidate log(1 + lift), where the lift is how much more its walk visits the
  candidate than an aimless walk does. In a plain sum of PageRanks, one word that happens to be a
  neighbour outvotes all the others.
- The context is the words near the target, weighted by distance, and the whole document.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from annotator.progress import Progress, silent
from annotator.systems.base import Setup
from annotator.systems.calibration import calibration_name, calibration_of
from annotator.systems.context import Context
from annotator.systems.driver import batches
from annotator.systems.queries import Queries
from annotator.systems.ragged import Floats, owners, select
from annotator.systems.walker import Walker

DOCUMENT_SHARE = 0.65  # of the evidence; the rest is from the near words


class Ppr(Walker):
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        super().__init__(setup, progress)
        self.calibration = calibration_of(calibration_name("ppr", self.lexicon))

    def weigh(self, contexts: Sequence[Context], progress: Progress) -> Iterator[Floats]:
        if self.setup.settings["as-printed"]:
            passages = [self.clues.passage(context) for context in contexts]
            for context, lifts in zip(
                contexts, self.from_words(passages, progress, np.positive), strict=True
            ):
                yield (lifts + 1e-9) * self.resting(context.senses) * self.frequencies[context.senses]
        else:
            for context, evidence in zip(contexts, _evidence(self, contexts, progress), strict=True):
                yield self.calibration.apply(context.starts, self.belief(context.senses, evidence))


def context_evidence(walker: Walker, project: Sequence[Context], progress: Progress) -> Iterator[Floats]:
    """The evidence in each document of a project, worked out in batches."""
    for batch, step in batches(project, len(project), walker.read_ahead, progress):
        yield from _evidence(walker, batch, step)


def _evidence(walker: Walker, contexts: Sequence[Context], progress: Progress) -> Iterator[Floats]:
    """For each document, every candidate's weighted mean of log(1 + lift) over its context."""
    wholes, queries = [], []
    for context in contexts:
        progress("Reading documents", 0)
        wholes.append(_WholeDocument(walker, context))
        queries += [walker.clues.near(context), wholes[-1].all_words, wholes[-1].own_word]
    answers = iter(walker.from_words(queries, progress))
    for whole, near, all_words, own_word in zip(wholes, answers, answers, answers, strict=True):
        yield (1 - DOCUMENT_SHARE) * near + DOCUMENT_SHARE * whole.mean_of_others(all_words, own_word)


class _WholeDocument:
    """The document as each word's context: one sum over all its words, less that word's own term."""

    def __init__(self, walker: Walker, context: Context) -> None:
        words, kinds, weights = walker.clues.vocabulary(context)
        asked, target_word = np.unique(kinds[context.places], return_inverse=True)
        starts, senses = select(walker.lexicon.word_start, words[asked])
        synsets = walker.clues.sense_synset[senses]
        ends = np.array([0, 1])
        self.all_words = Queries(ends * len(synsets), synsets, ends * len(words), words, weights)
        self.own_word = Queries(starts, synsets, np.arange(len(starts)), words[asked], weights[asked])
        self._other_weight = np.maximum(weights.sum() - weights[asked], 1e-9)[owners(starts)]
        self._by_target = select(starts, target_word)[1]

    def mean_of_others(self, all_words: Floats, own_word: Floats) -> Floats:
        means: Floats = np.maximum(all_words - own_word, 0) / self._other_weight
        return means[self._by_target]
