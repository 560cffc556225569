"""Format 2: targets and documents that can be edited, own senses, the headword list, and a log of edits."""

import json
import zlib

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for name in ("start", "stop"):
        op.add_column("target", sa.Column(name, sa.Integer(), nullable=False, server_default=sa.text("0")))
    for table in ("target", "document"):
        op.add_column(table, sa.Column("removed", sa.Boolean(), nullable=False, server_default=sa.text("0")))
    for table in ("document", "suggestion"):
        op.add_column(table, sa.Column("revision", sa.Text(), nullable=False, server_default=""))
    op.drop_index("ix_suggestion_run_id", "suggestion")
    op.create_index("ix_suggestion_run_id", "suggestion", ["run_id", "stamp", "document_id", "revision"])
    op.create_table(
        "own_sense",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("pos", sa.Text(), nullable=False),
        sa.Column("gloss", sa.Text(), nullable=False),
        sa.Column("examples", sa.JSON(), nullable=False),
        sa.Column("hypernym", sa.Text(), nullable=True),
        sa.Column("retired", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_own_sense")),
        sa.UniqueConstraint("key", name=op.f("uq_own_sense_key")),
    )
    op.create_table(
        "word_list",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entries", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_word_list")),
    )
    op.execute("INSERT INTO word_list VALUES (1, '[]')")
    op.create_table(
        "edit",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("uuid", sa.Uuid(), nullable=False),
        sa.Column("step_id", sa.Integer(), nullable=True),
        sa.Column("annotator_id", sa.Integer(), nullable=False),
        sa.Column("time", sa.Float(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.Column("before", sa.JSON(), nullable=False),
        sa.Column("after", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["annotator_id"], ["annotator.id"], name=op.f("fk_edit_annotator_id")),
        sa.ForeignKeyConstraint(["step_id"], ["step.id"], name=op.f("fk_edit_step_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_edit")),
        sa.UniqueConstraint("uuid", name=op.f("uq_edit_uuid")),
    )
    op.create_index(op.f("ix_edit_step_id"), "edit", ["step_id"])
    for verb in ("update", "delete"):
        op.execute(
            f"CREATE TRIGGER edit_no_{verb} BEFORE {verb} ON edit "
            "BEGIN SELECT RAISE(ABORT, 'the log of edits is append-only'); END"
        )
    _free_names()
    _fill_offsets(op.get_bind())
    op.execute("PRAGMA user_version = 2")


def _free_names() -> None:
    """Outside systems may have the names of those that this release builds in."""
    taken = "SELECT label FROM run WHERE system IS NULL AND lower(label) IN ('combined', 'encoder')"
    op.execute(f"UPDATE annotator SET system = 'outside ' || system WHERE system IN ({taken})")
    op.execute(f"UPDATE run SET label = 'outside ' || label WHERE label IN ({taken})")


def _fill_offsets(db: sa.Connection) -> None:
    """It reads format 1's packed tokens itself, so that it keeps working when that layout changes."""
    for (id,) in db.exec_driver_sql("SELECT document_id FROM content").all():
        packed = db.exec_driver_sql("SELECT analysis FROM content WHERE document_id = ?", (id,)).scalar_one()
        pieces = [json.loads(line) for line in zlib.decompress(packed).split(b"\n")[1:]]
        starts, ends = ([offset for piece in pieces for offset in piece[column]] for column in (0, 1))
        targets = db.exec_driver_sql("SELECT id, tokens FROM target WHERE document_id = ?", (id,))
        split = ((target, tokens.split()) for target, tokens in targets)
        if rows := [(starts[int(tokens[0])], ends[int(tokens[-1])], target) for target, tokens in split]:
            db.exec_driver_sql("UPDATE target SET start = ?, stop = ? WHERE id = ?", rows)
