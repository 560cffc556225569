"""A document as one annotator works on it."""

from collections.abc import Iterable

from annotator.project.advice import Advice
from annotator.project.annotators import Annotator, expose, exposures
from annotator.project.decisions import NO_SENSE, WITHDRAWAL, Change, Decision, Method, decisions_in
from annotator.project.documents import load_document, load_targets
from annotator.project.file import Project
from annotator.project.packing import Suggestions
from annotator.project.runs import suggestions_in


class Worksheet:
    """Targets are named by their place in the document."""

    def __init__(self, project: Project, who: Annotator, document_id: int) -> None:
        self.project, self.who = project, who
        self.id, self.document, self.target_ids = load_document(project, document_id)
        self.places = {id: place for place, id in enumerate(self.target_ids)}
        self._decisions = decisions_in(project, document_id, self.target_ids)
        self._has_others = any(by.keys() - {who.id} for by in self._decisions.values())
        self._exposures = exposures(project, who, document_id)
        self.stored = self.read_suggestions()
        self.advice: Advice | None = None

    @property
    def suggestions(self) -> dict[str, Suggestions | Advice]:
        """By the label of the run. Advice, once it covers the document, stands in for its stored run."""
        advice = self.advice
        return {**self.stored, **({advice.label: advice} if advice and self.id in advice.documents else {})}

    def read_suggestions(self) -> dict[str, Suggestions]:
        found = suggestions_in(self.project, self.id)
        for suggestions in found.values():
            suggestions.answers(self.target_ids[:1])  # builds its index now, off the window's thread
        return found

    def candidates(self, place: int) -> range:
        target = self.document.targets[place]
        return self.project.lexicon.candidates(target.lemma, target.pos)

    def decisions(self, place: int) -> dict[int, Decision]:
        """Everyone's, by annotator."""
        return self._decisions.get(self.target_ids[place], {})

    def decision(self, place: int) -> Decision | None:
        return self.decisions(place).get(self.who.id)

    def expose(self) -> None:
        """To be called before the document's suggestions and others' labels are shown."""
        if self.suggestions and "suggestions" not in self._exposures:
            expose(self.project, self.who, self.id, "suggestions")
            self._exposures.add("suggestions")
        if self._has_others and "labels" not in self._exposures:
            expose(self.project, self.who, self.id, "labels")
            self._exposures.add("labels")

    def choose(self, place: int, key: str | None, system: str, shown: bool) -> Decision:
        """The decision for this sense, or that none fits, with how it was made and what `system` said."""
        found, id = self.suggestions.get(system), self.target_ids[place]
        said = found.answer(id) if found else ()
        if not self._exposures:
            method = Method.BLIND
        elif said and shown:
            method = Method.ACCEPTED if key in said else Method.CORRECTED
        else:
            method = Method.CHOSEN
        decision = Decision((key,), method) if key else Decision((), method, NO_SENSE)
        if not (found and said):
            return decision
        return decision._replace(
            system=system, suggested=" ".join(said), confidence=found.confidence(id), shown=shown
        )

    def apply(self, changes: Iterable[Change]) -> None:
        """Take in changes that are now on disk."""
        for document_id, target_id, annotator_id, decision in changes:
            if document_id == self.id:
                standing = self._decisions.setdefault(target_id, {})
                standing[annotator_id] = decision
                if decision == WITHDRAWAL:
                    del standing[annotator_id]
                self._has_others |= annotator_id != self.who.id

    def first_undecided(self, places: Iterable[int], several_senses: bool) -> int | None:
        undecided = (place for place in places if not self.decision(place))
        return next((p for p in undecided if not several_senses or len(self.candidates(p)) > 1), None)


def has_open_choice(project: Project, who: Annotator, document_id: int) -> bool:
    """Whether this person has yet to decide a target there that has several senses."""
    targets = load_targets(project, document_id)
    decided = decisions_in(project, document_id, list(targets))
    undecided = (target for id, target in targets.items() if who.id not in decided.get(id, ()))
    return any(len(project.lexicon.candidates(target.lemma, target.pos)) > 1 for target in undecided)
