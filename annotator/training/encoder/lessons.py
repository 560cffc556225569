"""The labelled text that the encoder learns from: SemCor, and the lexicon's own examples."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from annotator.corpus import Document, Labels, Sentence, Target, Token
from annotator.lexicon import Lexicon
from annotator.systems.priors import sense_frequencies
from annotator.systems.ragged import Floats, Ints, select, starts_of
from annotator.systems.windows import Cutter, Window
from annotator.text.spacing import Prose
from annotator.text.vocabulary import Vocabulary
from annotator.text.words import split_words
from annotator.training.encoder.unlabelled import with_every_target

PRIOR_POWER = 0.7  # of the tag counts. They are given to the model, which has only the rest to learn
COMMON = 50  # a word tagged more often than this weighs less each time


class Text(NamedTuple):
    """Target t has the candidates senses[starts[t]:starts[t + 1]]. Unlabelled targets have none right."""

    document: Document
    starts: Ints
    senses: Ints
    right: Floats
    priors: Floats  # logarithms
    weights: Floats  # of each target


class Lesson(NamedTuple):
    text: Text
    window: Window


def lessons(texts: Iterable[Text], cutter: Cutter, width: int) -> list[Lesson]:
    return [Lesson(text, window) for text in texts for window in cutter.windows(text.document, width)]


class Preparer:
    """Keeps the targets that have several senses."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._frequencies = sense_frequencies(lexicon)
        self._counts = np.add.reduceat(lexicon.sense_count, lexicon.word_start[:-1])

    def text(self, document: Document, labels: Labels, running: bool = True) -> Text:
        """Tag counts hold only in `running` text, and those of the document's own labels are taken off."""
        lexicon = self.lexicon
        targets = [t for t in document.targets if len(lexicon.candidates(t.lemma, t.pos)) > 1]
        words = np.array([lexicon.word(t.lemma, t.pos) for t in targets], np.int64)
        starts, senses = select(lexicon.word_start, words)
        keys = [lexicon.keys.all[sense] for sense in senses]
        answers = (
            labels.get(t.id, ())
            for t, size in zip(targets, np.diff(starts), strict=True)
            for _ in range(size)
        )
        right = np.array([key in answer for key, answer in zip(keys, answers, strict=True)], np.float32)
        own = Counter(key for answer in labels.values() for key in answer)
        seen = np.minimum([own[key] for key in keys], lexicon.sense_count[senses])
        priors = np.log(self._frequencies[senses] - seen) * PRIOR_POWER * running
        weights = np.maximum(self._counts[words] * running / COMMON, 1) ** -0.3
        return Text(replace(document, targets=targets), starts, senses, right, priors, weights)

    def labelled(self, document: Document, labels: Labels, every_target: bool = False) -> Text:
        """Without names, which SemCor labels by their kind."""
        if every_target:
            document = with_every_target(document, self.lexicon)
        targets = [
            target
            for target in document.targets
            if (every_target or target.id in labels) and document.tokens[target.tokens[0]].pos != "PROPN"
        ]
        return self.text(replace(document, targets=targets), labels)

    def examples(self, synonyms: bool) -> Iterator[Text]:
        """The lexicon's examples as written, or with each synonym in place of the word illustrated."""
        lexicon = self.lexicon
        vocabulary = Vocabulary(lexicon)
        for synset, examples in enumerate(lexicon.examples.all):
            senses = lexicon.members(synset)
            for example in filter(None, examples.split("\t")):
                words = [word.form for word in split_words(example, vocabulary)]
                found = ((sense, _find(lexicon, sense, words)) for sense in senses)
                shown, places = max(found, key=lambda each: len(each[1]))
                if places and not synonyms:
                    yield self._example(words, places, shown)
                elif places and "_".join(words[places[0] : places[-1] + 1]) == lexicon.forms[shown]:
                    for sense in senses[senses != shown]:
                        parts = lexicon.forms[sense].split("_")
                        changed = [*words[: places[0]], *parts, *words[places[-1] + 1 :]]
                        yield self._example(changed, range(places[0], places[0] + len(parts)), sense)

    def _example(self, words: list[str], places: Iterable[int], sense: int) -> Text:
        prose = Prose()
        tokens = [Token(*span, "", "X") for span in prose.extend(words)]
        target = Target("", tuple(places), *self.lexicon.words[self.lexicon.sense_word[sense]].split())
        document = Document("", str(prose), tokens, [Sentence("", 0, len(tokens))], [target])
        return self.text(document, {"": (self.lexicon.keys[sense],)}, running=False)


def _find(lexicon: Lexicon, sense: int, words: list[str]) -> list[int]:
    """Where the parts of a sense's lemma stand in `words`, in order and perhaps inflected."""
    lemma, pos = lexicon.words[lexicon.sense_word[sense]].split()
    parts = lemma.split("_")
    places: list[int] = []
    for at, word in enumerate(map(str.lower, words)):
        if parts[len(places)] in (word, *lexicon.lemmas(word, pos)):
            places.append(at)
            if len(places) == len(parts):
                return places
    return []


class Candidates(NamedTuple):
    """Those of every target in some lessons, as a row each."""

    synsets: Ints
    present: Floats
    right: Floats
    priors: Floats
    weights: Floats

    @classmethod
    def of(cls, lexicon: Lexicon, lessons: Iterable[Lesson]) -> "Candidates":
        parts = []
        for text, window in lessons:
            starts, at = select(text.starts, window.targets)
            parts.append(
                (
                    np.diff(starts),
                    text.senses[at],
                    text.right[at],
                    text.priors[at],
                    text.weights[window.targets],
                )
            )
        sizes, senses, right, priors, weights = map(np.concatenate, zip(*parts, strict=True))
        present = np.arange(sizes.max()) < sizes[:, None]
        at = starts_of(sizes)[:-1, None] + np.arange(sizes.max()) * present
        rows = (present, right[at] * present, priors[at], weights)
        return cls(lexicon.sense_synset[senses][at].astype(np.int64), *(r.astype(np.float32) for r in rows))
