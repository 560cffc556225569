"""Whether the bytes of a project file, of any format, are still those that were written."""

import zlib
from collections.abc import Iterator

from annotator.progress import Progress
from annotator.project.database import Database

_PACKED = {"content": ("analysis", "the analysis"), "suggestion": ("scores", "the suggestions")}
_ROWS = 100  # read at once


def damage(database: Database, progress: Progress) -> Iterator[str]:
    """SQLite's own check, which holds the file throughout, then the checksums of the packed columns."""
    progress("Checking the file", 0)
    with database.reading() as db:
        found = db.exec_driver_sql("PRAGMA integrity_check").scalars().all()
    if found != ["ok"]:
        yield from (line for lines in found for line in lines.splitlines() if not line.startswith("***"))
        return
    for table, (column, what) in _PACKED.items():
        query, after = f"SELECT rowid, document_id, {column} FROM {table} WHERE rowid > ? LIMIT {_ROWS}", 0
        while True:
            progress("Checking the file", 0.5)
            with database.reading() as db:
                rows = db.exec_driver_sql(query, (after,)).all()
            if not rows:
                break
            after = rows[-1][0]
            for _, document_id, packed in rows:
                try:
                    zlib.decompress(packed)
                except (zlib.error, TypeError):
                    yield f"document {document_id}: {what} cannot be unpacked"
