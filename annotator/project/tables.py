"""The tables of a project file. A change here needs a migration, and a new `FORMAT` in file.py.

Senses are always named by key, so that a decision may name a sense from outside the lexicon.
"""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    Uuid,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)

project = Table(
    "project",
    metadata,
    Column("uuid", Uuid, primary_key=True),
    Column("inventory", Text, nullable=False),
    Column("inventory_version", Text, nullable=False),
)

# Of an inventory that is small enough to travel with the project: see lexicon/portable.py.
inventory_copy = Table("inventory_copy", metadata, Column("content", LargeBinary, nullable=False))

source = Table(
    "source",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("digest", Text, nullable=False, unique=True),
    Column("ready", Boolean, nullable=False),  # false while an import, of many transactions, is under way
    Column("prefix", Text),  # of its ids in exports; fixed by the first
)

document = Table(
    "document",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("source_id", ForeignKey("source.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),  # the id that files know it by
    Column("title", Text, nullable=False),
    Column("collection", Text, nullable=False),
    Column("target_count", Integer, nullable=False),
    Column("removed", Boolean, nullable=False, server_default=text("0")),
    Column("revision", Text, nullable=False, server_default=""),  # new whenever its targets are edited
    Column("metadata", JSON, nullable=False, server_default="{}"),
)

content = Table(
    "content",
    metadata,
    Column("document_id", ForeignKey("document.id"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("analysis", LargeBinary, nullable=False),  # tokens and sentences: see packing.py
)

target = Table(
    "target",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("document_id", ForeignKey("document.id"), nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("uuid", Uuid),  # of a target that a person made
    Column("tokens", Text, nullable=False),  # indexes, with spaces between
    Column("lemma", Text, nullable=False),
    Column("pos", Text, nullable=False),
    Column("start", Integer, nullable=False, server_default=text("0")),  # in the text, of its first token
    Column("stop", Integer, nullable=False, server_default=text("0")),  # and the end of its last
    Column("removed", Boolean, nullable=False, server_default=text("0")),
)

own_sense = Table(
    "own_sense",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("lemma", Text, nullable=False),
    Column("pos", Text, nullable=False),
    Column("gloss", Text, nullable=False),
    Column("examples", JSON, nullable=False),
    Column("hypernym", Text),
    Column("retired", Boolean, nullable=False),
    Column("merged_into", Text),  # the key of the sense that took its decisions
)

word_list = Table(
    "word_list",
    metadata,
    Column("id", Integer, primary_key=True),  # there is one
    Column("entries", JSON, nullable=False),  # lemma, part of speech or null, quota or null
)

annotator = Table(
    "annotator",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uuid", Uuid, nullable=False, unique=True),
    Column("name", Text, nullable=False, unique=True),
    Column("document_id", ForeignKey("document.id")),  # where they stopped
    Column("target_id", ForeignKey("target.id")),
    Column("system", Text),  # the label of the run that they follow; empty for none, null for the default
    Column("task_id", Integer),  # that they last worked in
    Column("adjudicates", Boolean, nullable=False, server_default=text("0")),  # a person's second identity
)

step = Table(
    "step",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("annotator_id", ForeignKey("annotator.id"), nullable=False),  # who can undo it
    Column("state", Text, nullable=False),  # done, undone, or past redoing: dropped
    Index(None, "annotator_id", "state"),
)

# Triggers refuse to change or delete a row.
decision = Table(
    "decision",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uuid", Uuid, nullable=False, unique=True),
    Column("supersedes", Uuid),
    Column("step_id", ForeignKey("step.id"), index=True),  # null if undo or redo appended it
    Column("annotator_id", ForeignKey("annotator.id"), nullable=False),
    Column("target_id", ForeignKey("target.id"), nullable=False, index=True),
    Column("time", Float, nullable=False),  # seconds since 1970, UTC
    Column("senses", Text, nullable=False),  # keys, with spaces between; with no flag either, a withdrawal
    Column("flag", Text),
    Column("note", Text, nullable=False),
    Column("method", Text, nullable=False),
    Column("system", Text),  # what the system said just before
    Column("suggested", Text),
    Column("confidence", Float),
    Column("shown", Boolean, nullable=False),
    Column("informed", Boolean, nullable=False, server_default=text("0")),  # after seeing others' labels
)

# Append-only too.
edit = Table(
    "edit",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("uuid", Uuid, nullable=False, unique=True),
    Column("step_id", ForeignKey("step.id"), index=True),
    Column("annotator_id", ForeignKey("annotator.id"), nullable=False),
    Column("time", Float, nullable=False),
    Column("subject", Text, nullable=False),  # the table that was edited
    Column("row_id", Integer, nullable=False),
    Column("before", JSON, nullable=False),  # by column
    Column("after", JSON, nullable=False),
    Column("supersedes", JSON, nullable=False, server_default="[]"),  # the row's last edits, by UUID in hex
    Index("ix_edit_subject", "subject", "row_id"),
)

# The last of each annotator's decisions on each target. It can be derived from the log.
standing = Table(
    "standing",
    metadata,
    Column("document_id", ForeignKey("document.id"), primary_key=True),
    Column("target_id", Integer, primary_key=True),
    Column("annotator_id", ForeignKey("annotator.id"), primary_key=True),
    Column("decision_id", ForeignKey("decision.id"), nullable=False),
    Column("decided", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

exposure = Table(
    "exposure",
    metadata,
    Column("annotator_id", ForeignKey("annotator.id"), primary_key=True),
    Column("document_id", ForeignKey("document.id"), primary_key=True),
    Column("kind", Text, primary_key=True),  # what they were shown there: suggestions or labels
    Column("time", Float, nullable=False),
)

# The same for single targets.
glimpse = Table(
    "glimpse",
    metadata,
    Column("annotator_id", ForeignKey("annotator.id"), primary_key=True),
    Column("target_id", ForeignKey("target.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("time", Float, nullable=False),
    sqlite_with_rowid=False,
)

task = Table(
    "task",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("revision", Integer, nullable=False),  # of two copies, the higher stands
    Column("terms", JSON, nullable=False),  # see tasks.py
)

item = Table(
    "item",
    metadata,
    Column("task_id", ForeignKey("task.id"), primary_key=True),
    Column("target_id", ForeignKey("target.id"), primary_key=True),
    Column("whole", Boolean, nullable=False),  # drawn with every word of its document
    sqlite_with_rowid=False,
)

assignment = Table(
    "assignment",
    metadata,
    Column("task_id", ForeignKey("task.id"), primary_key=True),
    Column("target_id", ForeignKey("target.id"), primary_key=True),
    Column("annotator_id", ForeignKey("annotator.id"), primary_key=True),
    sqlite_with_rowid=False,
)

# It has a row only in a file that was handed out.
handout = Table(
    "handout",
    metadata,
    Column("origin", Uuid, primary_key=True),  # the project that it came from
    Column("task_id", ForeignKey("task.id"), nullable=False),
    Column("annotator_id", ForeignKey("annotator.id"), nullable=False),
)

# Rows on which a merge may have left a conflict. Whether it still stands is derived from the logs.
contested = Table(
    "contested",
    metadata,
    Column("subject", Text, primary_key=True),
    Column("row_id", Integer, primary_key=True),
    sqlite_with_rowid=False,
)

run = Table(
    "run",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("label", Text, nullable=False, unique=True),
    Column("system", Text),  # null for an outside system, loaded from key files
    Column("settings", JSON, nullable=False),
    Column("seed", Integer, nullable=False),
    Column("corpus", Text),
    Column("stamp", Text, nullable=False),  # of all that the results depend on
)

suggestion = Table(
    "suggestion",
    metadata,
    Column("document_id", ForeignKey("document.id"), primary_key=True),
    Column("run_id", ForeignKey("run.id"), primary_key=True),
    Column("stamp", Text, nullable=False),  # out of date unless it is the run's
    Column("scores", LargeBinary, nullable=False),  # see packing.py
    Column("revision", Text, nullable=False, server_default=""),  # of the document, when they were made
    Index(None, "run_id", "stamp", "document_id", "revision"),
)
