"""Saving the report from the window."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from annotator.gui.forms import pick
from annotator.gui.session import Session
from annotator.gui.transfers import Transfers
from annotator.progress import Progress
from annotator.report.as_json import save_json
from annotator.report.data import Report
from annotator.report.text import save_csv

_KINDS = "Web pages (*.html);;JSON (*.json);;Spreadsheets (*.csv)"


def save_report(parent: QWidget, session: Session, transfers: Transfers) -> None:
    """In the format that the file's name asks for."""

    def work(path: Path, replace: bool, progress: Progress) -> Path:
        from annotator.report.page import save_page  # Matplotlib is slow to import

        save = {".json": save_json, ".csv": save_csv}.get(path.suffix.lower(), save_page)
        save(Report(session.project, progress=progress, task=session.task), path, replace)
        return path

    def picked(paths: list[Path]) -> None:
        path = paths[0] if paths[0].suffix else paths[0].with_suffix(".html")
        transfers.write(
            "Saving the report", partial(work, path), lambda _: session.said.emit(f"Saved {path}")
        )

    start = session.project.path.absolute().with_suffix(".report.html")
    pick(parent, "Save the report", start, QFileDialog.FileMode.AnyFile, _KINDS, picked)
