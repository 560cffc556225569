"""Format 3: documents' metadata."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("document", sa.Column("metadata", sa.JSON(), nullable=False, server_default="{}"))
    op.execute("PRAGMA user_version = 3")
