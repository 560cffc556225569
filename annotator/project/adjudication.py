"""What waits for the adjudicator, and the steps that settle it."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from annotator.progress import Progress, silent, tracked
from annotator.project import targets
from annotator.project.annotators import Annotator
from annotator.project.conflicts import Conflict
from annotator.project.decisions import UNSURE, WITHDRAWAL, Change, Decision, Step
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.gold import CONFLICT, DISPUTED, RULINGS, SHORT, counts, majority
from annotator.project.judging import Case, Said
from annotator.project.ledger import Entry, Ledger
from annotator.project.prospects import best_run
from annotator.project.runs import suggestions_in
from annotator.project.tables import target
from annotator.wording import counted

SURE = 0.8
"""The confidence from which a system's dissent is worth a look."""


def is_disputed(entry: Entry) -> bool:
    """Where all are unsure, it falls to the adjudicator too."""
    _, reason, _, ruling = entry.verdict
    return reason in (DISPUTED, CONFLICT) or (reason == UNSURE and not ruling)


def likely_errors(ledger: Ledger, progress: Progress = silent) -> list[tuple[Entry, Said]]:
    """Agreed labels that the strongest stored system, given no decisions, disputes. The surest come first."""
    project, run, found = ledger.project, best_run(ledger.project), []
    if not run:
        return []
    agreed = [entry for entry in ledger.entries if entry.verdict.senses and not entry.verdict.ruling]
    documents = [list(own) for _, own in groupby(agreed, lambda entry: entry.document.id)]
    for entries in tracked(documents, "Looking for likely errors", progress):
        stored = suggestions_in(project, entries[0].document.id, [run.label]).get(run.label)
        for entry in entries:
            said = Said.by(run.label, stored, entry.id, entry.word, project.inventory)
            if said and (said.confidence or 0) >= SURE and said.keys[0] not in entry.verdict.senses:
                found.append((entry, said))
    return sorted(found, key=lambda pair: -(pair[1].confidence or 0))


def dissent(project: Project, case: Case) -> Said | None:
    """What `likely_errors` shows of this target."""
    if not (run := best_run(project)):
        return None
    stored = suggestions_in(project, case.spot.document_id, [run.label]).get(run.label)
    return Said.by(run.label, stored, case.spot.target_id, case.word, project.inventory)


def rule(
    project: Project, judge: Annotator, case: Case, ruling: Decision, conflict: Conflict | None = None
) -> Step:
    """It replaces any other ruling, and leaves the annotators' labels as they are.

    In a conflict the target stays, as the word whose sense is chosen, and displaces any that overlap it.
    """
    spot, word, standing, *_ = case
    others = [who for who, each in standing.items() if each.method in RULINGS and who != judge.id]
    step = Step([*(Change(*spot, who, WITHDRAWAL) for who in others), Change(*spot, judge.id, ruling)], [])
    if conflict and ruling != WITHDRAWAL:
        senses = (project.inventory.find(key) for key in ruling.senses)
        word = next((project.inventory.word(sense) for sense in senses if sense is not None), word)
        step += Step([], [Edit.of(target, spot.target_id, removed=False, **word._asdict())])
        step += targets.remove(project, spot.document_id, conflict.overlaps)
    return step


class Vote(NamedTuple):
    step: Step
    kept: int
    dropped: Counter[str]  # by reason
    waiting: int  # for more labels, or for the adjudicator to settle a conflict

    @property
    def summary(self) -> list[str]:
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in self.dropped.items())
        lines = [
            f"The vote keeps {counted(self.kept, 'item')} and drops {self.dropped.total():,}"
            + (f" ({reasons})." if reasons else "."),
            f"It settles {counted(len({c.target_id for c in self.step.changes}), 'dispute')}.",
        ]
        passed = f"It passes over {self.waiting:,} with too few labels, or with a conflict between files."
        return lines + [passed] * bool(self.waiting)


def vote(ledger: Ledger, judge: Annotator) -> Vote:
    """A flag is a vote, ties stay open, and what has been adjudicated stays so."""
    changes, kept, dropped, waiting = [], 0, Counter[str](), 0
    for entry in ledger.entries:
        senses, reason, _, ruling = entry.verdict
        labels = [each for each in entry.decisions.values() if counts(each, entry.planned)]
        if reason in (SHORT, CONFLICT) or not (ruling or len(labels) > 1):
            waiting += 1
            continue
        if reason == DISPUTED and not ruling and (winner := majority(labels)):
            case = Case(entry.spot, entry.word, entry.decisions, None, True)
            changes += rule(ledger.project, judge, case, winner).changes
            senses, reason = winner.senses, winner.flag or ""
        kept += bool(senses)
        if not senses:
            dropped["with no majority" if reason in (DISPUTED, UNSURE) else "given no sense"] += 1
    return Vote(Step(changes, []), kept, dropped, waiting)


def changed_after_dissent(ledger: Ledger) -> Iterator[bool]:
    """For each label that was looked at again because a system disputed it: whether it was changed."""
    for entry in ledger.entries:
        if (ruling := entry.verdict.ruling) and ruling.system:
            yield any(label.label != ruling.label for label in entry.labels.values())
