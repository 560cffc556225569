"""Whether the bytes of a project file, of any format, are still those that were written."""

import zlib
from collections.abc import Iterator

from annotator.progress import Progress
from annotator.project.database import Database

_PACKED = {  # by table: the column, and what it holds
    "content": ("analysis", "'document ' || document_id || ': the analysis'"),
    "suggestion": ("scores", "'document ' || document_id || ': the suggestions'"),
    "inventory_copy": ("content", "'the copy of its inventory'"),
}
_ROWS = 100  # read at once


def damage(database: Database, progress: Progress) -> Iterator[str]:
    """SQLite's own check, which holds the file throughout, then the checksums of the packed columns."""
    progress("Checking the file", 0)
    with database.reading() as db:
        found = db.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        tables = db.exec_driver_sql("SELECT name FROM sqlite_master").scalars().all()
    if found != ["ok"]:
        yield from (line for lines in found for line in lines.splitlines() if not line.startswith("***"))
        return
    for table in (table for table in _PACKED if table in tables):
        column, what = _PACKED[table]
        query, after = f"SELECT rowid, {what}, {column} FROM {table} WHERE rowid > ? LIMIT {_ROWS}", 0
        while True:
            progress("Checking the file", 0.5)
            with database.reading() as db:
                rows = db.exec_driver_sql(query, (after,)).all()
            if not rows:
                break
            after = rows[-1][0]
            for _, name, packed in rows:
                try:
                    zlib.decompress(packed)
                except (zlib.error, TypeError):
                    yield f"{name} cannot be unpacked"
