"""What the deciding keys do, to the current target or to every selected line. Each is one step to undo."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from annotator.gui import messages
from annotator.gui.cursor import Cursor
from annotator.gui.session import Session
from annotator.project import targets
from annotator.project.decisions import UNSURE, WITHDRAWAL, Change, Decision, Method, Step
from annotator.project.judging import Case
from annotator.wording import counted


def choose(cursor: Cursor, key: str) -> None:
    """Lines of another word than the current one are passed over."""
    _label(cursor, key, lambda case: [key], cursor.skip)


def toggle(cursor: Cursor, key: str) -> None:
    """Add the sense to the decision or take it out, and stay."""
    focus, who = cursor.focus(), cursor.session.who.id
    if focus:
        is_chosen = key in focus.case.decisions.get(who, WITHDRAWAL).senses
        inventory = cursor.session.project.inventory
        word = inventory.word(inventory.find(key) or 0)

        def senses(case: Case) -> list[str]:
            mine = case.decisions.get(who, WITHDRAWAL).senses if case.word == word else ()
            return [other for other in mine if other != key] + [key] * (not is_chosen)

        _label(cursor, key, senses, lambda: None)


def _label(cursor: Cursor, key: str, senses: Callable[[Case], list[str]], then: Callable[[], None]) -> None:
    session, focus, cases = cursor.session, cursor.focus(), cursor.cases()
    inventory = session.project.inventory
    if not focus or (sense := inventory.find(key)) is None:
        return
    if sense in inventory.own and inventory.own[sense].retired and key in senses(focus.case):
        session.said.emit("That sense is retired. F4 brings it back.")
        return
    word = inventory.word(sense)
    step, fitting = Step([], []), [case for case in cases if case.word in (word, focus.case.word)]
    for case in fitting:
        if case.word != word:  # the sense is of another part of speech
            edit = targets.change_word(session.project, *case.spot, word)
            step.changes.extend(edit.changes)
            step.edits.extend(edit.edits)
            case = case._replace(said=None)
        step.changes.extend(_changes(session, case, senses(case), None))
    passed = f" ({counted(len(cases) - len(fitting), 'line')} of other words passed over)" * (
        len(cases) > len(fitting)
    )
    mine = senses(focus.case)
    what = "; ".join(map(inventory.gloss, mine)) or "decision cleared"
    perform_asking(session, step, f"{_subject(fitting)}{passed}: {what}", then)


def flag(cursor: Cursor, name: str) -> None:
    session, cases = cursor.session, cursor.cases()
    changes = [change for case in cases for change in _changes(session, case, (), name)]
    if cases:
        session.perform(Step(changes, []), f"{_subject(cases)}: {name}", cursor.skip)


def confirm(cursor: Cursor) -> None:
    """Go on. A decision that was made in bulk has now been looked at."""
    session = cursor.session
    for case in cursor.cases():
        mine = case.decisions[session.who.id]
        changes = _changes(session, case, mine.senses, mine.flag)
        session.perform(Step(changes, []), f"{_subject([case])}: confirmed", cursor.skip)


def withdraw(cursor: Cursor) -> None:
    session = cursor.session
    cases = [case for case in cursor.cases() if session.who.id in case.decisions]
    changes = [Change(*case.spot, session.who.id, WITHDRAWAL) for case in cases]
    if cases:
        session.perform(Step(changes, []), f"{_subject(cases)}: decision cleared", cursor.moved.emit)


def set_note(cursor: Cursor, note: str) -> None:
    """A note belongs to a decision, so an undecided target is flagged as unsure."""
    session, changes, cases = cursor.session, [], cursor.cases()
    for case in cases:
        mine = case.decisions.get(session.who.id)
        if note != (mine.note if mine else ""):
            decision = mine or case.judge((), UNSURE, session.showing)
            changes.append(Change(*case.spot, session.who.id, decision._replace(note=note)))
    if changes:
        session.perform(Step(changes, []), f"{_subject(cases)}: note {'saved' if note else 'removed'}")


def accept_unread(session: Session, cases: Sequence[Case], then: Callable[[], None]) -> None:
    """The suggestion for each of these that the annotator has not decided, marked as made in bulk."""
    open_cases = [case for case in cases if session.who.id not in case.decisions]
    changes = [
        Change(*case.spot, session.who.id, case._replace(seen=False).judge(case.said.keys, None, shown=True))
        for case in open_cases
        if case.said
    ]
    if open_cases and not changes:
        session.said.emit("There are no suggestions here to accept.")
    else:
        session.perform(Step(changes, []), f"Accepted {counted(len(changes), 'suggestion')} in bulk", then)


def perform_asking(
    session: Session, step: Step, message: str, then: Callable[[], object] = lambda: None
) -> None:
    """An edit says which decisions it withdraws, and asks first if any is someone else's."""
    last = {change[1:3]: change for change in step.changes}.values()
    withdrawn = [change.annotator_id for change in last if change.decision == WITHDRAWAL and step.edits]
    message += f". It withdrew {counted(len(withdrawn), 'decision')}; Ctrl+Z undoes it" * bool(withdrawn)
    if others := [who for who in withdrawn if who != session.who.id]:
        names = ", ".join(dict.fromkeys(map(session.name_of, others)))
        question = (
            f"This withdraws {counted(len(others), 'decision')} by {names}, made on what is being changed."
        )
        window = session.parent()
        assert isinstance(window, QWidget)
        messages.confirm(window, question, "&Withdraw", lambda: session.perform(step, message, then))
    else:
        session.perform(step, message, then)


def _changes(session: Session, case: Case, senses: Sequence[str], flag: str | None) -> list[Change]:
    """None if it would say what the annotator has said already. A note stays."""
    earlier = case.decisions.get(session.who.id, WITHDRAWAL)
    decision: Decision = (
        case.judge(senses, flag, session.showing, earlier.note) if senses or flag else WITHDRAWAL
    )
    is_confirmed = earlier.method == Method.BULK and decision.method != Method.BULK
    return (
        [Change(*case.spot, session.who.id, decision)]
        if is_confirmed or decision.label != earlier.label
        else []
    )


def _subject(cases: Sequence[Case]) -> str:
    unseen = sum(not case.seen for case in cases)
    if len(cases) == 1:
        return cases[0].word.written
    return counted(len(cases), "line") + f", {unseen:,} of them unseen and so marked as bulk" * bool(unseen)
