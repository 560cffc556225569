"""Bringing a document's stored suggestions up to date after its targets were edited."""

from dataclasses import replace

import numpy as np

from annotator.corpus import Document, Sentence, Target
from annotator.lexicon import Lexicon
from annotator.project.documents import Stored
from annotator.project.packing import Suggestions
from annotator.systems.base import Scores, Vectors
from annotator.systems.ragged import firsts_of, select

_REACH = 4  # sentences on either side of an edited target


class Patch:
    """A system reads only `excerpt`, so that an edit costs the same in a long document as in a short one."""

    def __init__(self, lexicon: Lexicon, stored: Stored, old: Suggestions, vectors: Vectors | None) -> None:
        self._old = old.as_scores(lexicon)._replace(vectors=vectors)
        firsts = firsts_of(old.starts, self._old.senses)
        kept = {pair: row for row, pair in enumerate(zip(old.targets.tolist(), firsts.tolist(), strict=True))}
        self._rows: list[int] = []
        changed: list[Target] = []
        for id, target in zip(stored.target_ids, stored.document.targets, strict=True):
            row = kept.get((id, next(iter(lexicon.candidates(target.lemma, target.pos)), -1)))
            self._rows.append(len(old.targets) + len(changed) if row is None else row)
            changed += [target] * (row is None)
        self.excerpt = _excerpt(replace(stored.document, targets=changed))

    def applied(self, new: Scores) -> Scores:
        """The whole document's scores, given those of the excerpt."""
        old, rows = self._old, np.array(self._rows, np.int64)
        starts, entries = select(np.append(old.starts, old.starts[-1] + new.starts[1:]), rows)
        senses, probabilities = (np.append(*pair)[entries] for pair in zip(old[1:3], new[1:3], strict=True))
        vectors = (
            None
            if old.vectors is None or new.vectors is None
            else np.vstack([old.vectors, new.vectors])[rows]
        )
        return Scores(starts.astype(np.int32), senses, probabilities, vectors)


def _excerpt(document: Document) -> Document:
    """Only the sentences near its targets."""
    ends = [sentence.stop for sentence in document.sentences]
    own = np.searchsorted(ends, [target.tokens[0] for target in document.targets], "right").tolist()
    near = {at for place in own for at in range(max(0, place - _REACH), min(len(ends), place + _REACH + 1))}
    moved: dict[int, int] = {}
    sentences = []
    for id, first, stop in (document.sentences[at] for at in sorted(near)):
        sentences.append(Sentence(id, len(moved), len(moved) + stop - first))
        moved |= {token: token - first + sentences[-1].first for token in range(first, stop)}
    targets = [t._replace(tokens=tuple(moved[token] for token in t.tokens)) for t in document.targets]
    return Document(document.id, document.text, [document.tokens[at] for at in moved], sentences, targets)
