"""Renaming documents, putting them into collections, and removing them. Each verb gives a step."""

from collections.abc import Iterable

from annotator.errors import AnnotatorError
from annotator.project.decisions import Step
from annotator.project.documents import DocumentInfo
from annotator.project.edits import Edit
from annotator.project.tables import document
from annotator.wording import one_line


def refile(documents: Iterable[DocumentInfo], collection: str, title: str | None = None) -> Step:
    """A title is only for people: the ids in exports stay as they are."""
    given = {"collection": collection} | ({} if title is None else {"title": title})
    names = {field: one_line(name).strip() for field, name in given.items()}
    for field in (field for field, name in names.items() if not name):
        raise AnnotatorError(f"the {field} cannot be empty.")
    return Step([], [Edit.of(document, info.id, **names) for info in documents])


def remove(documents: Iterable[DocumentInfo]) -> Step:
    """Their texts and decisions stay in the file, out of every view, report and export."""
    return Step([], [Edit.of(document, info.id, removed=True) for info in documents])
