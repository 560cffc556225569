"""Format 3: documents' metadata, tasks, and what merging needs."""

import json

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("document", sa.Column("metadata", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("annotator", sa.Column("task_id", sa.Integer(), nullable=True))
    for table, name in [("annotator", "adjudicates"), ("decision", "informed")]:
        op.add_column(table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.text("0")))
    op.add_column("edit", sa.Column("supersedes", sa.JSON(), nullable=False, server_default="[]"))
    op.create_index("ix_edit_subject", "edit", ["subject", "row_id"])
    op.create_table("inventory_copy", sa.Column("content", sa.LargeBinary(), nullable=False))
    op.create_table(
        "task",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_task")),
        sa.UniqueConstraint("name", name=op.f("uq_task_name")),
    )
    op.add_column("own_sense", sa.Column("merged_into", sa.Text(), nullable=True))
    op.create_table(
        "glimpse",
        *(_reference("glimpse", other) for other in ("annotator", "target")),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("time", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("annotator_id", "target_id", "kind", name=op.f("pk_glimpse")),
        sqlite_with_rowid=False,
    )
    _link("item", ["task", "target"], sa.Column("whole", sa.Boolean(), nullable=False))
    _link("assignment", ["task", "target", "annotator"])
    op.create_table(
        "handout",
        sa.Column("origin", sa.Uuid(), nullable=False),
        *(_reference("handout", other) for other in ("task", "annotator")),
        sa.PrimaryKeyConstraint("origin", name=op.f("pk_handout")),
    )
    op.create_table(
        "contested",
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("row_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("subject", "row_id", name=op.f("pk_contested")),
        sqlite_with_rowid=False,
    )
    _complete_logs(op.get_bind())
    op.execute("PRAGMA user_version = 3")


def _reference(table: str, other: str) -> sa.Column[int]:
    key = sa.ForeignKey(f"{other}.id", name=op.f(f"fk_{table}_{other}_id"))
    return sa.Column(f"{other}_id", sa.Integer(), key, nullable=False)


def _link(table: str, others: list[str], *more: sa.Column[bool]) -> None:
    key = sa.PrimaryKeyConstraint(*(f"{other}_id" for other in others), name=op.f(f"pk_{table}"))
    op.create_table(
        table, *(_reference(table, other) for other in others), *more, key, sqlite_with_rowid=False
    )


def _complete_logs(db: sa.Connection) -> None:
    """An earlier file was never merged, so its clocks and the order of its rows can be trusted."""
    guards = db.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE name LIKE '%_no_update'").all()
    for name, _ in guards:
        op.execute(f"DROP TRIGGER {name}")
    op.execute(
        "UPDATE decision SET informed = 1 WHERE method != 'imported' AND EXISTS ("
        "SELECT 1 FROM exposure JOIN target USING (document_id) WHERE target.id = decision.target_id "
        "AND exposure.annotator_id = decision.annotator_id AND kind = 'labels' "
        "AND exposure.time < decision.time)"
    )
    earlier = "SELECT id, lag(uuid) OVER (PARTITION BY subject, row_id ORDER BY id) FROM edit"
    if rows := [(json.dumps([uuid]), id) for id, uuid in db.exec_driver_sql(earlier) if uuid]:
        db.exec_driver_sql("UPDATE edit SET supersedes = ? WHERE id = ?", rows)
    for _, sql in guards:
        op.execute(sql)
