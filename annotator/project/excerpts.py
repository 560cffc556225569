"""A target in its sentence, for lists that show targets from many documents."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from annotator.corpus import Document, Target
from annotator.project.documents import Spot, load_document
from annotator.project.file import Project
from annotator.wording import one_line

_REACH = 14  # tokens on either side
_KEPT = 12  # documents


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str


class Excerpts:
    def __init__(self, project: Project) -> None:
        self._load = lru_cache(_KEPT)(partial(load_document, project))

    def of(self, spots: Iterable[Spot], reach: int = _REACH) -> dict[Spot, Excerpt]:
        """Each target's sentence on one line, cut short if it is long. One that is gone is left out."""
        found = {}
        for spot in spots:
            if spot.target_id not in self._load(spot.document_id).target_ids:  # it may be newer
                self._load.cache_clear()
            if spot.target_id in (stored := self._load(spot.document_id)).target_ids:
                found[spot] = _excerpt(stored.document, stored.target(spot.target_id), reach)
        return found


def _excerpt(document: Document, target: Target, reach: int) -> Excerpt:
    tokens, sentence, first, last = (
        document.tokens,
        document.sentence_of(target),
        target.tokens[0],
        target.tokens[-1],
    )
    left, right = max(sentence.first, first - reach), min(sentence.stop - 1, last + reach)
    edges = tokens[left].start, tokens[first].start, tokens[last].end, tokens[right].end
    before, words, after = (one_line(document.text[a:b]) for a, b in pairwise(edges))
    return Excerpt("… " * (left > sentence.first) + before, words, after + " …" * (right < sentence.stop - 1))
