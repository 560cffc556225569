"""A target in its sentence, for lists that show targets from many documents."""

import re
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from annotator.project.advice import Spot
from annotator.project.documents import Stored, load_document
from annotator.project.file import Project

_REACH = 14  # tokens on either side
_KEPT = 12  # documents


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str


class Excerpts:
    def __init__(self, project: Project) -> None:
        self._load: Callable[[int], Stored] = lru_cache(_KEPT)(partial(load_document, project))

    def of(self, spot: Spot) -> Excerpt:
        """The target's sentence on one line, cut short if it is long."""
        _, document, target_ids = self._load(spot.document_id)
        target, tokens = document.targets[target_ids.index(spot.target_id)], document.tokens
        sentence, first, last = document.sentence_of(target), target.tokens[0], target.tokens[-1]
        left, right = max(sentence.first, first - _REACH), min(sentence.stop - 1, last + _REACH)
        edges = tokens[left].start, tokens[first].start, tokens[last].end, tokens[right].end
        before, words, after = (re.sub(r"\s+", " ", document.text[a:b]) for a, b in pairwise(edges))
        return Excerpt(
            "… " * (left > sentence.first) + before, words, after + " …" * (right < sentence.stop - 1)
        )
