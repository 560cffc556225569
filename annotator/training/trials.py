"""`combined` on labelled texts, with the gold keys playing the annotator."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.choice import Choice
from annotator.lexicon import Lexicon
from annotator.systems.calibration import Calibration
from annotator.systems.combined import Combined
from annotator.systems.encoder import Encoder
from annotator.systems.evidence import Evidence
from annotator.systems.learning import Learner, Learning, Order
from annotator.systems.mixing import Mix, mixed
from annotator.systems.ppr import Ppr
from annotator.systems.ragged import Floats, Ints, owners, select
from annotator.systems.wsd_tm import WsdTm
from annotator.training.labelled import Labelled, Outcomes


class Trial(NamedTuple):
    """One project."""

    evidence: Evidence
    right: NDArray[np.bool_]  # by entry
    scored: Ints  # the rows that have gold

    @classmethod
    def of(cls, lexicon: Lexicon, texts: Labelled, calibrated: bool = True) -> "Trial":
        system = Combined(Choice("combined").setup(lexicon))
        for part in () if calibrated else system.parts:
            if isinstance(part, Encoder | Ppr | WsdTm):
                part.calibration = Calibration()
        evidence = system.gather(texts.documents).with_candidates()
        places = zip(evidence.documents.tolist(), evidence.targets.tolist(), strict=True)
        gold = [texts.gold.get(texts.documents[document].targets[at].id, ()) for document, at in places]
        entries = zip(owners(evidence.starts).tolist(), evidence.senses.tolist(), strict=True)
        right = np.array([lexicon.keys.all[sense] in gold[row] for row, sense in entries])
        return cls(evidence, right, np.flatnonzero(list(map(bool, gold))))

    @property
    def several(self) -> Ints:
        """The scored rows that have several senses."""
        return self.scored[np.diff(self.evidence.starts)[self.scored] > 1]

    def part(self, rows: Ints) -> "Trial":
        """A smaller project, of these rows."""
        evidence = self.evidence
        starts, entries = select(evidence.starts, rows)
        smaller = evidence._replace(
            starts=starts,
            senses=evidence.senses[entries],
            opinions=evidence.opinions[:, entries],
            documents=evidence.documents[rows],
            targets=evidence.targets[rows],
            places=evidence.places[rows],
        )
        return Trial(smaller, self.right[entries], np.flatnonzero(np.isin(rows, self.scored)))

    def outcomes(self, probabilities: Floats, rows: Ints) -> Outcomes:
        starts, entries = select(self.evidence.starts, rows)
        return Outcomes(starts, probabilities[entries], self.right[entries])

    def learner(self, mix: Mix, learning: Learning) -> Learner:
        return Learner(self.evidence, mixed(self.evidence, mix), learning)

    def teach(self, learner: Learner, rows: Iterable[int]) -> None:
        starts, senses = self.evidence.starts, self.evidence.senses
        entries = {row: slice(starts[row], starts[row + 1]) for row in rows}
        learner.teach(
            {row: dict.fromkeys(senses[e][self.right[e]].tolist(), 1) for row, e in entries.items()}
        )

    def review(self, learner: Learner, order: Order, most: float = 1, goal: float = 2) -> Ints:
        """The rows that a person answers in turn: the share `most`, or until the share `goal` is right."""
        rows = self.several
        waiting = np.ones(len(rows), np.bool_)
        answered: list[int] = []
        while (
            len(answered) < most * len(rows) and np.mean(self.right[learner.chosen[rows]] | ~waiting) < goal
        ):
            ranks = -rows if order == Order.READING else learner.priorities[order][rows]
            at = np.where(waiting, ranks, -np.inf).argmax()
            waiting[at] = False
            answered.append(rows[at])
            self.teach(learner, answered[-1:])
        return np.array(answered, np.int64)
