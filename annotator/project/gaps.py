"""Where the inventory may fall short: words and phrases that it lacks, and uses that fit no sense."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from annotator.corpus import CONTENT_POS, Document, Word
from annotator.lexicon.morphology import regular_stems
from annotator.progress import Progress, silent, tracked
from annotator.project.advice import Advice
from annotator.project.census import Census
from annotator.project.decisions import NO_SENSE, Method
from annotator.project.documents import DocumentInfo, load_document
from annotator.project.file import Project
from annotator.project.inventory import Inventory
from annotator.systems.misfits import worst_cluster
from annotator.systems.ragged import Ints
from annotator.text import english

SHOWN = 300  # of each list
_LEAST_WORD, _LEAST_PHRASE = 2, 3  # occurrences
_IGNORED = (
    english.FUNCTION_WORDS
    | english.NUMBERS
    | english.COMPANY_ENDINGS
    | english.ABBREVIATIONS
    | english.PREFIXES
)


class Missing(NamedTuple):
    word: Word
    occurrences: int


class Misfit(NamedTuple):
    targets: Ints  # of one word, the most typical first
    fit: float


def missing_words(
    project: Project, documents: Sequence[DocumentInfo], progress: Progress = silent
) -> list[Missing]:
    """Commonest first. A phrase is marked down as far as its words also occur apart."""
    unknown, phrases, singles = Counter[Word](), Counter[tuple[str, ...]](), Counter[str]()
    inventory = project.inventory
    for info in tracked(documents, "Looking for missing words", progress):
        document = load_document(project, info.id).document
        unknown.update(_outside_targets(document, by_lemma=not inventory.lexicon.is_general))
        for run in _noun_runs(document):
            singles.update(lemma for lemma, _ in run)
            phrases.update(
                tuple(lemma for lemma, _ in run[stop - size : stop])
                for size in (2, 3)
                for stop in range(size, len(run) + 1)
                if run[stop - 1][1] == "NOUN"
            )
    scores = {entry: float(entry.occurrences) for entry in _by_stem(inventory, unknown)}
    longer = Counter[tuple[str, ...]]()  # the most often that a pair is part of one triple
    for parts, count in phrases.items():
        for pair in (parts[:2], parts[1:]) if len(parts) == 3 else ():
            longer[pair] = max(longer[pair], count)
    for parts, count in phrases.items():
        word = Word("_".join(parts), "NOUN")
        if count >= _LEAST_PHRASE and longer[parts] < 0.7 * count and not inventory.candidates(*word):
            scores[Missing(word, count)] = count * math.sqrt(
                count / math.sqrt(singles[parts[0]] * singles[parts[-1]])
            )
    return sorted(scores, key=lambda entry: (-scores[entry], entry))[:SHOWN]


def _outside_targets(document: Document, by_lemma: bool) -> Iterator[Word]:
    """Lemmas serve where they did not come from the inventory itself."""
    covered = {token for target in document.targets for token in target.tokens}
    openers = {sentence.first for sentence in document.sentences}
    for at, (start, end, lemma, pos) in enumerate(document.tokens):
        form = document.text[start:end]
        if (
            pos in CONTENT_POS
            and at not in covered
            and (form.islower() or (at in openers and form.istitle()))
        ):
            yield Word((lemma if by_lemma else form).lower(), pos)


def _by_stem(inventory: Inventory, counts: Counter[Word]) -> Iterator[Missing]:
    """Each under its commonest part of speech, with its inflected forms, if no part of speech has it."""
    forms, stems = {word.lemma for word in counts}, dict[str, Counter[str]]()
    for (form, pos), count in counts.items():
        is_word = len(form) > 2 and form.replace("-", "").isalpha() and form not in _IGNORED
        if is_word and not any(
            inventory.lexicon.lemmas(form, p) or inventory.candidates(form, p) for p in CONTENT_POS
        ):
            plural = (
                regular_stems(form, pos)[-1:]
                if inventory.lexicon.is_general
                and pos == "NOUN"
                and not form.endswith(("us", "is", "ics", "men"))
                else []
            )
            possible = regular_stems(form, pos) if inventory.lexicon.is_english else []
            stem = next((stem for stem in possible if stem in forms), next(iter(plural), form))
            stems.setdefault(stem, Counter())[pos] += count
    for stem, kinds in stems.items():
        if kinds.total() >= _LEAST_WORD:
            yield Missing(Word(stem, kinds.most_common(1)[0][0]), kinds.total())


def _noun_runs(document: Document) -> Iterator[list[tuple[str, str]]]:
    """Adjectives and nouns in a row, outside multiwords."""
    joined = {token for target in document.targets if len(target.tokens) > 1 for token in target.tokens}
    for _, first, stop in document.sentences:
        run: list[tuple[str, str]] = []
        for at, (start, end, lemma, pos) in enumerate(document.tokens[first:stop], first):
            form = document.text[start:end]
            is_plain = (
                len(form) > 2 and form.isalpha() and (form.islower() or (at == first and form.istitle()))
            )
            if (
                pos in ("NOUN", "ADJ")
                and is_plain
                and at not in joined
                and lemma not in _IGNORED
                and lemma not in english.ORDINARY_MODIFIERS
            ):
                run.append((lemma, pos))
            elif run:
                yield run
                run = []
        yield run


def unsettled(census: Census) -> Ints:
    """The targets of listed words that nobody has looked at, or for which they found no sense."""
    is_open = (census.words_of > 0) & ((census.entries >= 0)[census.words_of] | (not census.scope))
    for target, standing in census.standing.decisions.items():
        if any(each.flag != NO_SENSE and each.method != Method.BULK for each in standing.values()):
            is_open[target] = False
    return np.flatnonzero(is_open)


def misfits(advice: Advice, targets: Ints, progress: Progress = silent) -> list[Misfit]:
    """For each word, the cluster of these targets that fits its senses worst. The worst come first."""
    found = [
        Misfit(word.targets[cluster.members], cluster.fit)
        for word in advice.by_word(targets, "Looking for missing senses", progress)
        if (cluster := worst_cluster(word.vectors, word.senses))
    ]
    return sorted(found, key=lambda misfit: misfit.fit)[:SHOWN]
