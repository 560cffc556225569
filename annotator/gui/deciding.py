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
    if focus := cursor.focus():
        is_chosen = key in (cursor.mine(focus.case) or WITHDRAWAL).senses
        inventory = cursor.session.project.inventory
        word = inventory.word(inventory.find(key) or 0)

        def senses(case: Case) -> list[str]:
            mine = (cursor.mine(case) or WITHDRAWAL).senses if case.word == word else ()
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
    steps, fitting = [], [case for case in cases if case.word in (word, focus.case.word)]
    for case in fitting:
        if case.word != word:  # the sense is of another part of speech
            steps.append(targets.change_word(session.project, *case.spot, word))
            case = case._replace(said=None)
        steps.append(_step(cursor, case, senses(case), None))
    passed = f" ({counted(len(cases) - len(fitting), 'line')} of other words passed over)" * (
        len(cases) > len(fitting)
    )
    mine = senses(focus.case)
    what = "; ".join(map(inventory.gloss, mine)) or "decision cleared"
    perform_asking(session, Step.of(steps), f"{_subject(fitting)}{passed}: {what}", then)


def flag(cursor: Cursor, name: str) -> None:
    take(cursor, Decision((), "", name))


def take(cursor: Cursor, label: Decision) -> None:
    """Give that decision's senses or flag, whatever they are, and go on."""
    session, cases = cursor.session, cursor.cases()
    if cases:
        step = Step.of(_step(cursor, case, label.senses, label.flag) for case in cases)
        what = label.flag or "; ".join(map(session.project.inventory.gloss, label.senses))
        perform_asking(session, step, f"{_subject(cases)}: {what}", cursor.skip)


def confirm(cursor: Cursor) -> None:
    """Go on. A decision that was made in bulk, or by vote, has now been looked at."""
    for case in cursor.cases():
        if mine := cursor.mine(case):
            step = _step(cursor, case, mine.senses, mine.flag)
            cursor.session.perform(step, f"{_subject([case])}: confirmed", cursor.skip)


def withdraw(cursor: Cursor) -> None:
    if cases := list(filter(cursor.mine, cursor.cases())):
        step = Step.of(cursor.making(case, WITHDRAWAL) for case in cases)
        cursor.session.perform(step, f"{_subject(cases)}: decision cleared", cursor.moved.emit)


def set_note(cursor: Cursor, note: str) -> None:
    """A note belongs to a decision, so an undecided target is flagged as unsure."""
    steps, cases = [], cursor.cases()
    for case in cases:
        mine = cursor.mine(case)
        if note != (mine.note if mine else ""):
            steps.append(
                cursor.making(case, (mine or cursor.judged(case, (), UNSURE, ""))._replace(note=note))
            )
    if steps:
        cursor.session.perform(Step.of(steps), f"{_subject(cases)}: note {'saved' if note else 'removed'}")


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


def _step(cursor: Cursor, case: Case, senses: Sequence[str], flag: str | None) -> Step:
    """Empty if it would say what has been said already. A note stays."""
    earlier = cursor.mine(case) or WITHDRAWAL
    decision = cursor.judged(case, senses, flag, earlier.note) if senses or flag else WITHDRAWAL
    is_confirmed = earlier.method in (Method.BULK, Method.MAJORITY) and decision.method != Method.BULK
    return cursor.making(case, decision) if is_confirmed or decision.label != earlier.label else Step([], [])


def _subject(cases: Sequence[Case]) -> str:
    unseen = sum(not case.seen for case in cases)
    if len(cases) == 1:
        return cases[0].word.written
    return counted(len(cases), "line") + f", {unseen:,} of them unseen and so marked as bulk" * bool(unseen)
