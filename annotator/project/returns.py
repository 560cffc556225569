"""How far a task has come."""

from typing import NamedTuple

from annotator.project.adjudication import is_disputed
from annotator.project.gold import counts
from annotator.project.ledger import Ledger
from annotator.project.tasks import assignments
from annotator.wording import counted


class Return(NamedTuple):
    name: str
    done: int
    asked: int
    was_handed: bool


def returns(ledger: Ledger) -> list[Return]:
    """For each person who was handed items, or has labelled any. Nobody owes one that is ruled on."""
    assert ledger.task and ledger.items is not None
    handed, done = assignments(ledger.project, ledger.task), dict[int, set[int]]()
    for entry in ledger.entries:
        for who, decision in entry.decisions.items():
            if counts(decision, entry.planned):
                done.setdefault(who, set()).add(entry.id)
    found, ruled = [], {entry.id for entry in ledger.entries if entry.verdict.ruling}
    for who in handed.keys() | done.keys():
        asked = ledger.items.keys() & handed.get(who, ledger.items.keys())
        asked -= ruled - done.get(who, set())
        found.append(Return(ledger.names[who], len(asked & done.get(who, set())), len(asked), who in handed))
    return sorted(found)


def loose_ends(ledger: Ledger) -> list[str]:
    """What whoever publishes the task now has to acknowledge."""
    people = returns(ledger)
    lines = [
        f"{name}'s file is not merged, or not finished: {asked - done:,} of {counted(asked, 'item')} to come."
        for name, done, asked, was_handed in people
        if was_handed and done < asked
    ]
    ready = sum(
        bool(e.verdict.ruling) or sum(counts(d, e.planned) for d in e.decisions.values()) >= e.planned
        for e in ledger.entries
    )
    if ready < ledger.size and not lines:
        lines.append(f"Fewer labels than planned: {counted(ledger.size - ready, 'item')}.")
    if disputes := sum(map(is_disputed, ledger.entries)):
        lines.append(f"Still open: {counted(disputes, 'dispute')}.")
    return lines


def progress_lines(ledger: Ledger) -> list[str]:
    assert ledger.task
    gold, disputes = (
        sum(bool(e.verdict.senses) for e in ledger.entries),
        sum(map(is_disputed, ledger.entries)),
    )
    mode = "blind" if ledger.task.terms.blind else "with suggestions"
    head = f"{ledger.task.name}: {counted(ledger.size, 'item')}, {mode}; "
    head += f"{gold:,} with gold, {disputes:,} disputed."
    return [head, *(f"  {name}: {done:,} of {asked:,} labelled" for name, done, asked, _ in returns(ledger))]
