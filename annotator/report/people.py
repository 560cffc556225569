"""How far the annotators agree with each other."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from annotator.agreement.coefficients import MISSING, Estimate, Ints, Ratings
from annotator.corpus import CONTENT_POS, Word
from annotator.project.decisions import UNSURE, Decision, Method
from annotator.project.inventory import Inventory
from annotator.project.ledger import Entry, Ledger
from annotator.report.items import grouping

CONFUSIONS = 50  # listed
WORD_ITEMS = 5  # with fewer, a word's kappa is far too low: one item in dispute gives -1
NO_SENSE_GIVEN = "no sense given"


class Basis(StrEnum):
    """Which labels are compared. Each but the first departs from that in one way."""

    HEADLINE = "headline"
    WITHOUT_FLAGS = "without_flags"
    SUPERSENSES = "supersenses"
    FINAL_LABELS = "final_labels"
    ALL_WORDS = "all_words"


class Split(StrEnum):
    OVERALL = "overall"
    PAIR = "pair"
    POS = "pos"
    COLLECTION = "collection"
    WORD = "word"


class Figures(NamedTuple):
    name: str
    targets: Ints  # the shared items, those disagreed on first
    raters: int  # on each of the items of Fleiss' kappa
    observed_agreement: Estimate
    cohen_kappa: Estimate
    fleiss_kappa: Estimate
    krippendorff_alpha: Estimate
    krippendorff_alpha_masi: Estimate

    @property
    def estimates(self) -> dict[str, Estimate]:
        return {name: value for name, value in self._asdict().items() if isinstance(value, Estimate)}


class Confusion(NamedTuple):
    word: Word
    labels: tuple[tuple[str, ...], tuple[str, ...]]  # keys; none for a flag
    targets: Ints


class _Labels(NamedTuple):
    table: Ints  # by entry and annotator: a place in `sets`
    sets: list[frozenset[Hashable]]


class People:
    """Figures are computed when first asked for."""

    def __init__(self, ledger: Ledger) -> None:
        self.inventory = ledger.project.inventory
        self._entries = [e for e in ledger.entries if len(e.decisions) > 1 or len(e.unswayed) > 1]
        self._targets = np.array([entry.id for entry in self._entries], np.intp)
        ids = {who for entry in self._entries for who in entry.unswayed}
        ids.update(who for e in self._entries if e.decisions != e.unswayed for who in _final(e))
        self._columns = {who: at for at, who in enumerate(sorted(ids, key=ledger.names.__getitem__))}
        self.names = [ledger.names[who] for who in self._columns]
        words, self._word_of = grouping([entry.word for entry in self._entries])
        self._several = np.array([len(self.inventory.candidates(*word)) > 1 for word in words], np.bool_)
        self._groupings = {
            Split.OVERALL: (["All"], np.zeros_like(self._targets)),
            Split.POS: grouping([entry.word.pos for entry in self._entries], CONTENT_POS),
            Split.COLLECTION: grouping([entry.document.collection for entry in self._entries]),
            Split.WORD: ([f"{word.written} ({word.kind})" for word in words], self._word_of),
        }
        self._unswayed = self._tabulate([entry.unswayed for entry in self._entries])
        self.figures: Callable[[Basis, Split], list[Figures]] = cache(self._figures)
        self._labels = cache(self._relabel)
        self.bases = [b for b in Basis if b is not Basis.SUPERSENSES or self.inventory.lexicon.supersenses[0]]

    def __bool__(self) -> bool:
        """Whether any two of them have labelled the same target."""
        return any(self.figures(basis, Split.OVERALL) for basis in (Basis.ALL_WORDS, Basis.FINAL_LABELS))

    def _tabulate(self, labels: Sequence[dict[int, Decision]]) -> _Labels:
        """“Unsure” is no label. The other flags are one: the empty set."""
        places: dict[frozenset[Hashable], int] = {frozenset(): 0}
        table = np.full((len(labels), len(self.names)), MISSING, np.intp)
        cells = [
            (row, self._columns[who], places.setdefault(frozenset(decision.senses), len(places)))
            for row, given in enumerate(labels)
            for who, decision in given.items()
            if decision.flag != UNSURE
        ]
        rows, columns, values = np.array(cells, np.intp).reshape(-1, 3).T
        table[rows, columns] = values
        return _Labels(table, list(places))

    def _relabel(self, basis: Basis) -> _Labels:
        table, sets = self._unswayed
        if basis is Basis.FINAL_LABELS and any(e.decisions != e.unswayed for e in self._entries):
            table, sets = self._tabulate(list(map(_final, self._entries)))
        if basis is Basis.WITHOUT_FLAGS:
            table = np.where(table == 0, MISSING, table)
        if basis is Basis.SUPERSENSES:
            coarse = [frozenset[Hashable](_supersense(self.inventory, str(key)) for key in s) for s in sets]
            sets, places = grouping(coarse)
            table = np.append(places, MISSING)[table]
        counted = self._several[self._word_of] | (basis is Basis.ALL_WORDS)
        return _Labels(np.where(counted[:, None], table, MISSING), sets)

    def _figures(self, basis: Basis, split: Split) -> list[Figures]:
        """Of each group that has a shared item."""
        labels = self._labels(basis)
        if basis is not Basis.HEADLINE and self._is_headline(labels):
            return self.figures(Basis.HEADLINE, split)
        if split is not Split.PAIR:
            return self._rate(labels, *self._groupings[split])
        return [
            figures
            for a, b in combinations(range(len(self.names)), 2)
            for figures in self._rate(
                labels._replace(table=labels.table[:, [a, b]]),
                [f"{self.names[a]} and {self.names[b]}"],
                np.zeros_like(self._targets),
            )
        ]

    def _is_headline(self, labels: _Labels) -> bool:
        table, sets = self._labels(Basis.HEADLINE)
        return labels.sets == sets and np.array_equal(labels.table, table)

    def _rate(self, labels: _Labels, names: list[str], groups: Ints) -> list[Figures]:
        given = labels.table != MISSING
        rows = np.flatnonzero(given.sum(axis=1) > 1)
        if not len(rows):
            return []
        table = labels.table[:, given[rows].any(axis=0)]
        agree = ((table == table.max(axis=1, keepdims=True)) | (table == MISSING)).all(axis=1)
        rows = rows[np.lexsort((agree[rows], groups[rows]))]
        lines = np.split(self._targets[rows], np.searchsorted(groups[rows], range(1, len(names))))
        rated = Ratings(table, labels.sets, groups, len(names))
        estimates = rated.observed(), rated.cohen(), rated.fleiss(), rated.alpha(), rated.alpha(by_masi=True)
        every = map(Figures, names, lines, rated.raters().tolist(), *estimates)
        return [figures for figures in every if len(figures.targets)]

    def mean_word_kappa(self, basis: Basis) -> tuple[float | None, int]:
        """Fleiss' kappa averaged over the words that have one, and enough items; and how many those are."""
        estimates = (word.fleiss_kappa for word in self.figures(basis, Split.WORD))
        kappas = [each.value for each in estimates if each.value is not None and each.items >= WORD_ITEMS]
        return fmean(kappas) if kappas else None, len(kappas)

    def confusions(self) -> list[Confusion]:
        """The pairs of labels that most often meet on one item."""
        (table, sets), found = self._labels(Basis.HEADLINE), defaultdict(list)
        keys = cache(lambda label: tuple(sorted(map(str, sets[label]))))
        for entry, row in zip(self._entries, table.tolist(), strict=True):
            if len(given := set(row) - {MISSING}) > 1:
                for pair in combinations(sorted(map(keys, given), reverse=True), 2):
                    found[entry.word, pair].append(entry.id)
        commonest = sorted(found, key=lambda key: (-len(found[key]), key))[:CONFUSIONS]
        return [Confusion(*key, np.array(found[key], np.intp)) for key in commonest]


def _final(entry: Entry) -> dict[int, Decision]:
    return {who: each for who, each in entry.labels.items() if each.method != Method.BULK}


def _supersense(inventory: Inventory, key: str) -> str:
    """An own sense has its hypernym's, or else stands alone."""
    sense = inventory.find(key)
    if sense in inventory.own:
        above = inventory.own[sense].hypernym
        return _supersense(inventory, above) if above else key
    return (
        key if sense is None else inventory.lexicon.supersenses[inventory.lexicon.sense_synset[sense]] or key
    )
