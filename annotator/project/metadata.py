"""What a document's file said about it, such as the other columns of its row."""

from functools import lru_cache

from sqlalchemy import select

from annotator.project.file import Project
from annotator.project.tables import document
from annotator.wording import one_line

_LONGEST = 80  # characters of a value


class Descriptions:
    """Each document's metadata on one line. It never changes, so it is read once."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self.of = lru_cache(1000)(self._read)

    def _read(self, document_id: int) -> str:
        with self._project.reading() as db:
            metadata = db.execute(select(document.c.metadata).filter_by(id=document_id)).scalar_one()
        pairs = (
            f"{name}: {value[:_LONGEST]}{'…' * (len(value) > _LONGEST)}" for name, value in metadata.items()
        )
        return one_line(" · ".join(pairs))
