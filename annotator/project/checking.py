"""Verifying a project: that the file is sound, and that what it holds twice agrees."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sqlalchemy import JSON, Connection, func, select

from annotator.errors import DamagedError
from annotator.progress import Progress, part, silent, tracked
from annotator.project.file import ProjectFile
from annotator.project.packing import Suggestions, unpack_analysis
from annotator.project.soundness import damage
from annotator.project.tables import content, metadata, suggestion, target
from annotator.wording import counted

# Each query selects the rows that break a rule.
_RULES = {
    "a row of {} refers to a missing row of {}": 'SELECT "table", parent FROM pragma_foreign_key_check',
    "the log of {0}s has lost its guard against change": """
        SELECT log FROM (SELECT 'decision' AS log UNION SELECT 'edit')
        WHERE (SELECT count(*) FROM sqlite_master WHERE type = 'trigger' AND tbl_name = log) < 2""",
    "target {}: annotator {} has decided it, but nothing stands": """
        SELECT target_id, annotator_id FROM decision EXCEPT SELECT target_id, annotator_id FROM standing""",
    "target {}: what stands for annotator {} is not their last word in the log": """
        SELECT standing.target_id, standing.annotator_id FROM standing JOIN decision ON id = decision_id
        WHERE decided = (method = 'withdrawn') OR uuid IN (SELECT supersedes FROM decision)""",
    "target {}: what stands for annotator {} is not a decision of theirs on it": """
        SELECT standing.target_id, standing.annotator_id FROM standing
        JOIN decision ON decision.id = decision_id JOIN target ON target.id = decision.target_id
        WHERE (standing.document_id, standing.target_id, standing.annotator_id)
           != (target.document_id, decision.target_id, decision.annotator_id)""",
    "decision {}: it supersedes one on another target, or another annotator's": """
        SELECT later.id FROM decision AS later JOIN decision AS earlier ON earlier.uuid = later.supersedes
        WHERE (earlier.target_id, earlier.annotator_id) != (later.target_id, later.annotator_id)""",
    "decision {}: it has neither a sense nor a flag": """
        SELECT id FROM decision WHERE senses = '' AND flag IS NULL AND method != 'withdrawn'""",
    "document {}: it counts {} targets, but has {}": """
        SELECT document.id, target_count,
            (SELECT count(*) FROM target WHERE document_id = document.id AND NOT removed) AS found
        FROM document JOIN source ON source.id = source_id WHERE ready AND found != target_count""",
    "document {}: it has no text": """
        SELECT document.id FROM document JOIN source ON source.id = source_id
        WHERE ready AND document.id NOT IN (SELECT document_id FROM content)""",
}
_HELD = {
    "document": "SELECT count(*) FROM document, source ON source.id = source_id WHERE ready AND NOT removed",
    "decision": "SELECT count(*) FROM standing WHERE decided",
}


class Checked(NamedTuple):
    problems: list[str]
    held: str = ""  # what a sound file holds, in words


def check(path: Path, progress: Progress = silent) -> Checked:
    """It works on a temporary copy, so the file is not changed and an open window does not have to wait."""
    problems: list[str] = []
    try:
        with ProjectFile(path, read_only=True) as file:
            file.use_copy()
            problems += damage(file, part(progress, 0, 0.3))
            if problems:
                return Checked(problems)
            with file.reading() as db:
                problems += _in_tables(db)
                problems += (
                    say.format(*row) for say, rule in _RULES.items() for row in db.exec_driver_sql(rule)
                )
                held = [
                    counted(db.exec_driver_sql(query).scalar_one(), noun) for noun, query in _HELD.items()
                ]
                documents = db.scalars(select(content.c.document_id)).all()
            for id in tracked(documents, "Checking the documents", part(progress, 0.4, 1)):
                problems += (f"document {id}: {problem}" for problem in _in_document(file, id))
    except DamagedError as error:
        cause = error.__cause__
        return Checked(
            [*problems, f"it cannot be read: {getattr(cause, 'orig', cause) or 'it has no identity'}"]
        )
    return Checked(problems, " and ".join(held))


def _in_tables(db: Connection) -> Iterator[str]:
    """Reading each table also shows that it has its columns."""
    for table in metadata.tables.values():
        db.execute(select(table).limit(0))
        for column in (column for column in table.c if isinstance(column.type, JSON)):
            if count := db.scalar(
                select(func.count()).where(func.json_valid(column) == 0, column.is_not(None))
            ):
                yield f"{column} is garbled in {counted(count, 'row')}"


def _in_document(file: ProjectFile, id: int) -> Iterator[str]:
    with file.reading() as db:
        text, analysis = db.execute(select(*content.c["text", "analysis"]).filter_by(document_id=id)).one()
        columns = target.c["id", "tokens", "start", "stop"]
        targets = db.execute(select(*columns).filter_by(document_id=id)).all()
        runs = db.execute(select(*suggestion.c["run_id", "scores"]).filter_by(document_id=id)).all()
    try:
        tokens, sentences = unpack_analysis(analysis)
        if not all(0 <= token.start <= token.end <= len(text) for token in tokens):
            yield "its tokens do not fit its text"
        if [0, *(each.stop for each in sentences)] != [*(each.first for each in sentences), len(tokens)]:
            yield "its sentences do not cover its tokens"
        for target_id, indexes, start, stop in targets:
            at = list(map(int, indexes.split()))
            is_ordered = at and all(a < b for a, b in pairwise([-1, *at, len(tokens)]))
            if not is_ordered or (start, stop) != (tokens[at[0]].start, tokens[at[-1]].end):
                yield f"target {target_id} is not where its tokens are"
        known = {row.id for row in targets}
        for run_id, packed in runs:
            if not _fits(Suggestions.unpack(packed), known):
                yield f"the suggestions of run {run_id} do not fit its targets"
    except (ValueError, TypeError, AttributeError, IndexError) as error:
        yield f"it holds values of the wrong shape ({error})"


def _fits(found: Suggestions, targets: set[int]) -> bool:
    return bool(
        targets.issuperset(found.targets.tolist())
        and np.all(np.diff(found.starts, prepend=0) >= 0)
        and found.starts[-1] == len(found.senses)
        and np.all((found.senses >= 0) & (found.senses < len(found.keys)))
        and not np.any((found.probabilities < 0) | (found.probabilities > 1.001))
    )
