"""The headword list. While a project has one, work is confined to its words."""

from collections.abc import Iterable, Sequence

from sqlalchemy import func, select

from annotator.corpus import Word
from annotator.formats.headwords import Headword
from annotator.project.decisions import Step
from annotator.project.documents import DocumentInfo
from annotator.project.edits import Edit
from annotator.project.file import Project
from annotator.project.tables import target, word_list

_DOCUMENTS = 100  # searched at once


class Scope:
    """Without entries it is false, and holds every word."""

    def __init__(self, entries: Iterable[Headword] = ()) -> None:
        self.entries = list(entries)
        self._places = {entry[:2]: place for place, entry in enumerate(self.entries)}

    def __bool__(self) -> bool:
        return bool(self.entries)

    def __contains__(self, word: Word) -> bool:
        return not self.entries or self.place(word) >= 0

    def place(self, word: Word) -> int:
        """Of the entry that lists the word, or -1."""
        return self._places.get(word, self._places.get((word.lemma, None), -1))


def load_scope(project: Project) -> Scope:
    with project.reading() as db:
        return Scope(Headword(*entry) for entry in db.execute(select(word_list.c.entries)).scalar_one())


def set_headwords(entries: Iterable[Headword]) -> Step:
    return Step([], [Edit.of(word_list, 1, entries=[list(entry) for entry in entries])])


def in_scope(project: Project, documents: Sequence[DocumentInfo]) -> list[DocumentInfo]:
    """Those that hold a listed lemma."""
    lemmas = [entry.lemma for entry in load_scope(project).entries]
    if not lemmas:
        return list(documents)
    listed = func.lower(func.replace(target.c.lemma, " ", "_")).in_(lemmas)
    query = select(target.c.document_id).distinct().where(listed, ~target.c.removed)
    found: set[int] = set()
    for at in range(0, len(documents), _DOCUMENTS):
        with project.reading() as db:
            ids = [info.id for info in documents[at : at + _DOCUMENTS]]
            found.update(db.scalars(query.where(target.c.document_id.in_(ids))))
    return [info for info in documents if info.id in found]
