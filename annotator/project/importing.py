"""Adding documents. Each file goes in whole or not at all."""

import re
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from annotator.errors import Cancelled, FileError
from annotator.formats.collection import scan_notices
from annotator.formats.finding import Entry, Found, find
from annotator.progress import Progress, silent
from annotator.project.file import Project
from annotator.project.intake import Imported, Intake, Part, delete_source
from annotator.project.preparing import Outcome, prepare

_SAVE_EVERY = 0.5  # seconds: short files share a commit
_PACKED = {".docx": 5, ".pdf": 3}  # about how much more text they may hold than their size


def import_files(
    project: Project,
    paths: list[Path],
    progress: Progress = silent,
    on_saved: Callable[[], None] = lambda: None,
) -> Imported:
    """A bad file is reported, and the others go in. Cancelling keeps the files saved so far."""
    progress("Looking for files", 0)
    return _import(project, find(paths), progress, on_saved)


def import_text(project: Project, title: str, text: str, progress: Progress = silent) -> Imported:
    """Pasted text, which is plain whatever it looks like."""
    path, data = Path(re.sub(r"[/\\:\x00-\x1f]", "-", title) + ".txt"), text.encode(errors="replace")
    return _import(project, Found([Entry(path, len(data), text=data)]), progress, lambda: None)


def _import(project: Project, found: Found, progress: Progress, on_saved: Callable[[], None]) -> Imported:
    result = Imported(repeats=found.notes, failures=found.failures)
    job = Intake(project, result)
    new_words = tuple(word for word in project.inventory.added if not project.lexicon.candidates(*word))
    size = sum(entry.size * _PACKED.get(entry.path.suffix.lower(), 1) for entry in found.entries)

    def report(part: Part, share: float) -> None:
        progress("Importing", part.start + share * (part.end - part.start))

    waiting: list[tuple[Part, Outcome]] = []
    saved_at = -_SAVE_EVERY
    try:
        with closing(prepare(project.lexicon, new_words, job.parts(found.entries), size, report)) as outcomes:
            for part, outcome in outcomes:
                waiting.append((part, outcome))
                if part.source and outcome and not isinstance(outcome, FileError):
                    result.repeats += scan_notices(part.source, outcome[0].metadata)
                if time.monotonic() - saved_at > _SAVE_EVERY:
                    job.save(waiting, on_saved)
                    waiting, saved_at = [], time.monotonic()
                report(part, 1)
    except (Cancelled, KeyboardInterrupt):
        job.drop_unfinished()
        raise
    job.save(waiting, on_saved)
    return job.finish()


def take_back(project: Project, imported: Imported) -> None:
    """Remove what an import has just added. Foreign keys refuse if anything has been decided there."""
    with project.writing() as db:
        for source_id in imported.added:
            delete_source(None, db, source_id)
