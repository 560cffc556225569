"""A document as one annotator works on it."""

from collections.abc import Collection, Iterable, Sequence

from annotator.project.advice import Advice
from annotator.project.annotators import Annotator, Exposure
from annotator.project.decisions import (
    WITHDRAWAL,
    Change,
    Decision,
    decided_targets,
    decisions_in,
    has_others,
)
from annotator.project.documents import Spot
from annotator.project.file import Project
from annotator.project.judging import Case, Said
from annotator.project.lazily import load_lazily
from annotator.project.packing import Suggestions
from annotator.project.runs import suggestions_in

_NEAR = 200  # targets whose decisions are read together


class Worksheet:
    """Targets are named by their place in the document."""

    def __init__(
        self,
        project: Project,
        who: Annotator,
        document_id: int,
        exposure: Exposure | None = None,
        systems: Collection[str] | None = None,
    ) -> None:
        """With `systems`, the other runs' suggestions are left for `read_suggestions`."""
        self.project, self.who = project, who
        (self.id, self.document, self.target_ids), self.offsets = load_lazily(project, document_id)
        self.places = dict(zip(self.target_ids, range(len(self.target_ids)), strict=True))
        self.decided = set(decided_targets(project, who, document_id))
        self._decisions: dict[int, dict[int, Decision]] = {}  # read when first asked for
        self._has_others = has_others(project, who, document_id)
        self._exposure = exposure or Exposure(project, who)
        self.stored = self.read_suggestions(systems)
        self.advice: Advice | None = None

    @property
    def suggestions(self) -> dict[str, Suggestions | Advice]:
        """By the label of the run. Advice, once it covers the document, stands in for its stored run."""
        advice = self.advice
        return {**self.stored, **({advice.label: advice} if advice and self.id in advice.documents else {})}

    def read_suggestions(self, systems: Collection[str] | None = None) -> dict[str, Suggestions]:
        found = suggestions_in(self.project, self.id, systems)
        for suggestions in found.values():
            suggestions.answers(self.target_ids[:1])  # builds its index now, off the window's thread
        return found

    def candidates(self, place: int) -> Sequence[int]:
        target = self.document.targets[place]
        return self.project.inventory.candidates(target.lemma, target.pos)

    def decisions(self, place: int) -> dict[int, Decision]:
        """Everyone's, by annotator."""
        if self.target_ids[place] not in self._decisions:
            near = self.target_ids[(first := place - place % _NEAR) : first + _NEAR]
            found = decisions_in(self.project, self.id, near)
            self._decisions |= {id: found.get(id, {}) for id in near}
        return self._decisions[self.target_ids[place]]

    def decision(self, place: int) -> Decision | None:
        return self.decisions(place).get(self.who.id)

    def expose(self) -> None:
        """To be called before the document's suggestions and others' labels are shown."""
        self._exposure.record("suggestions", [self.id] * bool(self.suggestions))
        self._exposure.record("labels", [self.id] * self._has_others)

    def said(self, place: int, system: str) -> Said | None:
        found, word = self.suggestions.get(system), self.document.targets[place].word
        return Said.by(system, found, self.target_ids[place], word, self.project.inventory)

    def case(self, place: int, system: str) -> Case:
        spot, word = Spot(self.id, self.target_ids[place]), self.document.targets[place].word
        return Case(spot, word, self.decisions(place), self.said(place, system), self._exposure.covers(*spot))

    def apply(self, changes: Iterable[Change]) -> None:
        """Take in changes that are now on disk."""
        for document_id, target_id, annotator_id, decision in changes:
            if document_id == self.id:
                standing = self._decisions.get(target_id, {})
                standing[annotator_id] = decision
                if decision == WITHDRAWAL:
                    del standing[annotator_id]
                if annotator_id != self.who.id:
                    self._has_others = True
                elif decision == WITHDRAWAL:
                    self.decided.discard(target_id)
                else:
                    self.decided.add(target_id)
