"""Undo and redo. Both append to the logs, and neither touches what someone else has done since."""

from collections.abc import Container, Mapping, Sequence

from sqlalchemy import Connection, func, select, update

from annotator.errors import AnnotatorError
from annotator.project import edits as edit_log
from annotator.project.annotators import Annotator
from annotator.project.decisions import (
    CONTENT,
    DROP_UNDONE,
    NO_SENSE,
    Change,
    Decision,
    Step,
    append,
    finished,
    read_row,
)
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import decision, edit, standing, step, target


def undo(project: Project, actor: Annotator) -> Step | None:
    """Take back this person's last step, if there is one."""
    return _replay(project, actor, forward=False)


def redo(project: Project, actor: Annotator) -> Step | None:
    return _replay(project, actor, forward=True)


def can_undo_and_redo(project: Project, actor: Annotator) -> tuple[bool, bool]:
    with project.reading() as db:
        return _next_step(db, actor, False) is not None, _next_step(db, actor, True) is not None


def next_step_size(project: Project, actor: Annotator, forward: bool) -> tuple[int, int]:
    """How many decisions and edits the next undo, or redo, has to make."""
    with project.reading() as db:
        step_id = _next_step(db, actor, forward) or 0
        changes, edits = (
            db.execute(select(func.count()).where(log.c.step_id == step_id)).scalar_one()
            for log in (decision, edit)
        )
    return changes, edits


def _next_step(db: Connection, actor: Annotator, forward: bool) -> int | None:
    edge, state = (func.min, "undone") if forward else (func.max, "done")
    found: int | None = db.scalar(select(edge(step.c.id)).filter_by(annotator_id=actor.id, state=state))
    return found


def _replay(project: Project, actor: Annotator, forward: bool) -> Step | None:
    """A step that edited targets is replayed whole, or dropped so that those beyond it can be reached."""
    with project.writing() as db:
        step_id = _next_step(db, actor, forward)
        if step_id is None:
            return None
        edits, (wanted, expected) = (
            edit_log.replayed(db, step_id, forward),
            _changes(db, actor, step_id, forward),
        )
        own = {c[1:3]: (c.decision.label, old.label) for c, old in zip(wanted, expected, strict=True)}
        if not (is_blocked := _is_built_on(db, edits, own)):
            # While any of it stands it is done, so that a long step that is cut short can be undone.
            db.execute(update(step).where(step.c.id == step_id).values(state="done"))
            made = append(project, db, wanted, None, expected, by_edit=bool(edits))
            done = Step(made, edit_log.apply(project, db, actor, edits, None))
        elif forward:
            db.execute(DROP_UNDONE, {"who": actor.id})
        state = "dropped" if is_blocked else "done" if forward else "undone"
        db.execute(update(step).where(step.c.id == step_id).values(state=state))
    if is_blocked:
        raise AnnotatorError(
            f"that edit cannot be {'redone' if forward else 'undone'}: someone else has since decided or "
            "edited its words. Nothing was changed. Edit the target again if it is wrong."
        )
    return finished(project, done)


def _changes(
    db: Connection, actor: Annotator, step_id: int, forward: bool
) -> tuple[list[Change], list[Decision]]:
    """The decisions to make and those that they replace, less any whose target another has since edited."""
    earlier = decision.alias()
    place = target.c.document_id, decision.c.target_id, decision.c.annotator_id
    joined = decision.join(target).outerjoin(earlier, earlier.c.uuid == decision.c.supersedes)
    made = select(*place).select_from(joined).where(decision.c.step_id == step_id).order_by(decision.c.id)
    when = db.scalar(select(decision.c.time).filter_by(step_id=step_id).limit(1)) or 0
    by_others = edit.c.subject == target.name, edit.c.annotator_id != actor.id, edit.c.time > when
    made = made.where(decision.c.target_id.not_in(select(edit.c.row_id).where(*by_others)))
    after = db.execute(made.add_columns(*CONTENT)).all()
    before = db.execute(made.add_columns(*(earlier.c[name] for name in Decision._fields))).all()
    old, new = (before, after) if forward else (after, before)
    return [Change(row[0], row[1], row[2], read_row(row)) for row in new], [read_row(row) for row in old]


def _is_built_on(
    db: Connection, edits: Sequence[Edit], own: Mapping[tuple[int, int], Container[object]]
) -> bool:
    """Whether these edits would spoil a decision that they do not replace, or cross a later edit.

    `own` has the step's labels, before and after, by target and annotator.
    """
    of_targets = {each.row_id: each for each in edits if each.subject == target.name}
    for id, (_, _, after, before) in of_targets.items():
        row = db.execute(select(target).filter_by(id=id)).one()._asdict()
        if (now := {name: row[name] for name in after}) == after:
            continue  # by a replay that was cut short
        if now != before:
            return True
        decided = (
            select(standing.c.annotator_id, *CONTENT).join_from(standing, decision).where(standing.c.decided)
        )
        for found in db.execute(
            decided.where(standing.c.document_id == row["document_id"], standing.c.target_id == id)
        ):
            made = read_row(found)
            is_spoilt = after.get("removed") or made.flag in (None, NO_SENSE)
            if is_spoilt and made.label not in own.get((id, found[0]), ()):
                return True
        if after.get("removed") is False:
            near = select(target.c.id, target.c.tokens).filter_by(
                document_id=row["document_id"], removed=False
            )
            for other, tokens in db.execute(
                near.where(target.c.start < row["stop"], target.c.stop > row["start"])
            ):
                if other not in of_targets and set(tokens.split()) & set(row["tokens"].split()):
                    return True
    return False
