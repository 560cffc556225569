"""WSD-TM (Chaplot and Salakhutdinov 2018): a topic model whose topics are synsets.

Every content word of a document is assigned a synset s by collapsed Gibbs sampling. For a token of word v,

    p(z = s | rest)  is proportional to  (eta_sv + n_sv) / (|eta_s| + n_s) * exp(alpha_s)

where eta_sv is how often v is tagged with s in the lexicon, and n counts the document's other assignments.
The paper gives alpha a normal prior with a uniform mean and with correlations from Lesk similarity, but
no way to infer it. With `as-printed` it is constant. Otherwise

    exp(alpha_s) = |eta_s| * degree(s) ^ DEGREE_POWER * document(s) ^ DOCUMENT_POWER * near(s) ^ NEAR_POWER

The first two factors stand for the prior's mean: how often s is tagged, and how much of the lexicon refers
to it. document(s) is the mean similarity of s to the synsets now assigned to the document's other words,
and near(s) its expected similarity to the words around the token. Similarity is a dot product (see `bags`),
so the sampler keeps one sum of bags, and its time is linear in the document's length.

Two more departures: counts are kept per document, and a sense's probability is the mean of its
conditional over the sweeps, where the paper takes the last sample.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from annotator.progress import Progress, part, silent, tracked
from annotator.systems import knowledge
from annotator.systems.bags import compare_with_near
from annotator.systems.base import Setup
from annotator.systems.calibration import Calibration, calibration_name, calibration_of
from annotator.systems.context import Context
from annotator.systems.driver import Driver
from annotator.systems.priors import sense_frequencies
from annotator.systems.queries import Clues
from annotator.systems.ragged import Floats, Ints, select, starts_of, sums_by
from annotator.systems.sampler import Model, initial_state, sweep

DEGREE_POWER = 0.3
DOCUMENT_POWER = 1.6
NEAR_POWER = 0.9
LEAST_SIMILARITY = 0.001
BURN_IN = 4  # sweeps before those that count

_DRAWS = 100_000  # between two reports of progress


class WsdTm(Driver):
    def __init__(self, setup: Setup, progress: Progress = silent) -> None:
        super().__init__(setup)
        lexicon = self.lexicon
        self.sweeps = int(setup.settings["sweeps"])
        self.as_printed = bool(setup.settings["as-printed"])
        fitted = calibration_of(calibration_name("wsd-tm", lexicon))
        self.calibration = Calibration() if self.as_printed else fitted
        self.bags = knowledge.topic_bags(lexicon, progress)
        self.clues = Clues(lexicon)
        self.eta = sense_frequencies(lexicon)
        self.eta_sums = sums_by(lexicon.sense_synset, self.eta)[lexicon.sense_synset]
        degrees = knowledge.degrees(lexicon, progress)[lexicon.sense_synset]
        self.prior = self.eta_sums * degrees**DEGREE_POWER

    def weigh(self, contexts: Sequence[Context], progress: Progress) -> Iterator[Floats]:
        for context in contexts:
            model, options = self.model(context, part(progress, 0, 0.5))
            conditionals = self.sample(model, part(progress, 0.5, 1))
            yield self.calibration.apply(context.starts, conditionals[options])

    def model(self, context: Context, progress: Progress) -> tuple[Model, Ints]:
        """The document with its tokens sorted by word, and which of the options are `context.senses`."""
        words, kinds, word_weights = self.clues.vocabulary(context)
        order = np.argsort(kinds, kind="stable")
        sense_starts, senses = select(self.lexicon.word_start, words)
        option_starts, option_senses = select(self.lexicon.word_start, context.words[order])
        options = select(option_starts, np.argsort(order)[context.places])[1]
        fixed = np.ones(len(option_senses))
        if not self.as_printed:
            fixed *= self.prior[option_senses]
            near = compare_with_near(self.bags, self.clues, context, progress)
            fixed[options] *= (near + LEAST_SIMILARITY) ** NEAR_POWER
        synsets = self.clues.sense_synset[senses]
        model = Model(
            sense_starts=sense_starts,
            token_starts=starts_of(np.bincount(kinds)),
            word_weights=word_weights,
            synsets=synsets,
            topics=np.unique(synsets, return_inverse=True)[1],
            eta=self.eta[senses],
            eta_sums=self.eta_sums[senses],
            option_starts=option_starts,
            fixed=fixed,
            power=0.0 if self.as_printed else DOCUMENT_POWER,
            least=LEAST_SIMILARITY,
        )
        return model, options

    def sample(self, model: Model, progress: Progress) -> Floats:
        """Each option's conditional probability, averaged over the sweeps."""
        random = np.random.default_rng(self.setup.seed)
        state = initial_state(model, self.bags)
        tokens = len(state.chosen)
        at_once = _DRAWS // (tokens + 1) + 1
        for sweeps, share in (BURN_IN, part(progress, 0, 0.1)), (self.sweeps, part(progress, 0.1, 1)):
            state.conditionals.fill(0)
            for done in tracked(range(0, sweeps, at_once), "Sampling senses", share):
                sweep(model, self.bags, state, random.random((min(at_once, sweeps - done), tokens)))
        return state.conditionals / self.sweeps
