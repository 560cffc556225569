"""The two commands that open the window."""

import os
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from annotator.cli.options import chosen
from annotator.cli.suggesting import run_systems
from annotator.cli.terminal import progress_bar, say
from annotator.errors import AnnotatorError, FileError
from annotator.systems.catalogue import SYSTEMS


def open_(
    paths: Annotated[
        list[Path] | None, Argument(metavar="PATHS", help="A project, files to add, or both.")
    ] = None,
) -> None:
    """Open the window. The word open may be left out.

    Example: annotator open work.senses story.txt
    """
    for path in paths or []:
        if not path.exists():
            raise FileError(path, "no such file")
    if not _has_display() and not os.environ.get("QT_QPA_PLATFORM"):
        raise AnnotatorError("there is no display to open the window on. For the commands: annotator --help")
    _show(paths or [], demo=False)


def demo(
    no_window: Annotated[bool, Option("--no-window", help="Do as if there were no display.")] = False,
) -> None:
    """Open a sample project. With no display, take it to an export and a report.

    Example: annotator demo
    """
    if _has_display() and not no_window:
        _show([], demo=True)
    from annotator.lexicon import open_lexicon
    from annotator.project.demo import open_demo
    from annotator.project.exporting import export
    from annotator.report.data import Report
    from annotator.report.page import save_page

    with progress_bar() as progress, open_demo(open_lexicon(progress), progress) as project:
        run_systems(project, chosen([info.name for info in SYSTEMS if info.main], None, 0, None), progress)
        exported = export(project, project.path.with_suffix(""), replace_files=True)
        page = project.path.with_suffix(".report.html")
        save_page(Report(project), page, replace=True)
    say(f"{exported.summary} The sample labels are model-labelled.")
    print(project.path, *exported.files, page, sep="\n")


def _has_display() -> bool:
    if os.environ.get("QT_QPA_PLATFORM", "").startswith(("offscreen", "minimal")):
        return False
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, ["DISPLAY", "WAYLAND_DISPLAY"]))


def _show(paths: list[Path], demo: bool) -> None:
    try:
        from annotator.gui.app import run
    except ImportError as error:
        remedy = "On Debian or Ubuntu, packaging/run installs the libraries that it needs"
        raise AnnotatorError(f"Qt cannot be loaded: {error}. {remedy}") from error
    raise Exit(run(paths, demo))
