"""Commands that work on a project."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from annotator.cli.options import Corpora, Force, Json, ProjectPath, Seed, Settings, chosen
from annotator.cli.terminal import progress_bar, say
from annotator.errors import AnnotatorError, FileError
from annotator.progress import Progress, part
from annotator.systems.catalogue import DEFAULT_SYSTEM, SYSTEMS
from annotator.wording import counted

if TYPE_CHECKING:
    from annotator.choice import Choice
    from annotator.project.file import Project


class ExportFormat(StrEnum):
    raganato = "raganato"


@contextmanager
def _opened(path: Path) -> Iterator[tuple["Project", Progress]]:
    from annotator.lexicon import open_lexicon
    from annotator.project.file import Project

    with progress_bar() as progress, Project(path, open_lexicon(progress)) as project:
        yield project, progress


def import_(
    path: ProjectPath,
    files: Annotated[
        list[Path] | None, Argument(metavar="FILES", help="Plain text, Raganato XML or folders.")
    ] = None,
    keys: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A key file for the files given, if any. Repeatable.")
    ] = None,
    annotator: Annotated[
        str | None, Option(metavar="NAME", help="Whose labels the keys are. For .gold.key.txt: gold.")
    ] = None,
    system: Annotated[
        str | None, Option(metavar="NAME", help="The outside system that gave the keys.")
    ] = None,
) -> None:
    """Add documents or keys, creating the project if need be.

    Example: annotator import work.senses test.data.xml --keys test.gold.key.txt --annotator Ann
    """
    from annotator.formats.files import is_project
    from annotator.formats.sources import document_files, gold_keys_beside, is_key_file
    from annotator.lexicon import open_lexicon
    from annotator.project.documents import list_documents
    from annotator.project.file import Project, is_free
    from annotator.project.loading import Owner, load_files

    keys = [*(keys or []), *filter(is_key_file, files or [])]
    files = [file for file in files or [] if file not in keys]
    if annotator is not None and system is not None:
        raise AnnotatorError("keys are an annotator's or a system's: give --annotator or --system, not both")
    name = annotator if system is None else system
    if name is None and not all(file.name.lower().endswith(".gold.key.txt") for file in keys):
        raise AnnotatorError("say whose keys these are, with --annotator NAME or --system NAME")
    if name is not None and not keys:
        raise AnnotatorError("--annotator and --system say whose keys to load: name the file with --keys")
    owner = Owner("gold" if name is None else name, is_system=system is not None)

    is_new, in_vain = is_free(path), False
    if path.suffix.lower() in (".txt", ".xml") and not is_project(path):
        raise FileError(path, "not a project. Name the project first: annotator import NAME.senses FILES")
    try:
        with progress_bar() as progress, Project.open_or_create(path, open_lexicon(progress)) as project:
            try:
                loaded = load_files(project, files, dict.fromkeys(keys, owner), progress)
            finally:
                in_vain = is_new and bool(files or keys) and not list_documents(project)
    finally:
        if in_vain:
            path.unlink()
    for line in loaded.notes + (loaded.summary if files or keys else [f"{path} is ready for documents."]):
        say(line)
    for beside in [] if keys else filter(Path.is_file, {*map(gold_keys_beside, document_files(files))}):
        say(f"{beside} was not loaded. To load it, import again with --keys.")
    for failure in loaded.failures:
        say(f"annotator: {failure}")
    if loaded.failures:
        raise Exit(1)


def suggest(
    path: ProjectPath,
    systems: Annotated[
        list[str] | None,
        Option("--system", metavar="NAME", help=f"A system, or all. Repeatable. [default: {DEFAULT_SYSTEM}]"),
    ] = None,
    settings: Settings = None,
    seed: Seed = 0,
    corpora: Corpora = None,
) -> None:
    """Store suggestions for the documents that lack them.

    Example: annotator suggest work.senses --system ppr
    """
    from annotator.project.documents import list_documents

    choices = chosen(systems or [DEFAULT_SYSTEM], settings, seed, corpora)
    with _opened(path) as (project, progress):
        if not list_documents(project):
            raise FileError(path, "has no documents. Add some with: annotator import")
        counts = run_systems(project, choices, progress)
    for choice, count in zip(choices, counts, strict=True):
        outcome = f"stored suggestions for {counted(count, 'document')}" if count else "up to date"
        say(f"{choice.label}: {outcome}.")


def run_systems(project: "Project", choices: list["Choice"], progress: Progress) -> list[int]:
    """How many documents each made suggestions for."""
    from annotator.project import suggesting

    steps = [part(progress, at / len(choices), (at + 1) / len(choices)) for at in range(len(choices))]
    saved = (suggesting.suggest(project, choice, step) for choice, step in zip(choices, steps, strict=True))
    return [len({id for ids in each for id in ids}) for each in saved]


def export(
    path: ProjectPath,
    prefix: Annotated[str, Argument(metavar="PREFIX", help="How the names of the files begin.")],
    format: Annotated[
        ExportFormat, Option(case_sensitive=False, help="Of the files.")
    ] = ExportFormat.raganato,
    annotator: Annotated[
        str | None, Option(metavar="NAME", help="Write this person's keys, not gold.")
    ] = None,
    system: Annotated[str | None, Option(metavar="NAME", help="Write this system's keys, not gold.")] = None,
    labelled_only: Annotated[
        bool, Option("--labelled-only", help="Mark as instances only the targets that have keys.")
    ] = False,
    without_bulk: Annotated[bool, Option("--without-bulk", help="Leave out decisions made in bulk.")] = False,
    wordnet_only: Annotated[
        bool, Option("--wordnet-only", help="Leave out the targets that have an own sense.")
    ] = False,
    all_words: Annotated[bool, Option("--all-words", help="Ignore the project's headword list.")] = False,
    force: Force = False,
) -> None:
    """Write PREFIX.data.xml and PREFIX.gold.key.txt.

    A third file lists the targets that the keys leave out, and why.

    Example: annotator export work.senses out/news
    """
    from annotator.project import exporting

    options = exporting.Options(labelled_only, without_bulk, wordnet_only, all_words)
    with _opened(path) as (project, progress):
        exported = exporting.export(project, prefix, annotator, system, options, force, progress)
    print(*exported.files, sep="\n")
    say(exported.summary)


def report(
    path: ProjectPath,
    as_json: Json = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Save a page with charts and every table.")
    ] = None,
    full: Annotated[bool, Option("--full", help="Print every table, however long.")] = False,
    systems: Annotated[
        list[str] | None,
        Option(
            "--system", metavar="NAME", help="Compare only these, or all; run them if need be. Repeatable."
        ),
    ] = None,
    settings: Settings = None,
    seed: Seed = 0,
    corpora: Corpora = None,
    force: Force = False,
) -> None:
    """Show how far the systems agree with gold.

    Example: annotator report work.senses --system all --html baselines.html
    """
    from annotator.project.runs import find_run, list_runs, named_run
    from annotator.report.as_json import report_json
    from annotator.report.data import Report
    from annotator.report.text import report_lines

    names = [name.lower() for name in systems or []]
    with _opened(path) as (project, progress):
        trained = set() if corpora else {run.system for run in list_runs(project)}
        built_in = {"all", *(s.name for s in SYSTEMS if s.corpus != "labelled" or s.name not in trained)}
        stored = [named_run(project, name) for name in names if name not in built_in]
        choices = chosen([name for name in names if name in built_in], settings, seed, corpora)
        run_systems(project, choices, progress)
        runs = [run for choice in choices if (run := find_run(project, choice.label))] + stored
        if not names or "all" in names:
            runs = list_runs(project)
        data = Report(project, list({run.id: run for run in runs}.values()), progress)
        progress("Resampling", 1)
        if html:
            from annotator.report.page import save_page

            save_page(data, html, force)
        lines = (
            [json.dumps(report_json(data), ensure_ascii=False), "\n"]
            if as_json
            else list(report_lines(data, full))
        )
    sys.stdout.writelines(lines)
    if html:
        say(f"Saved {html}")
    if not data.modes:
        say("There is no gold yet. Decide in the window, or load keys with: annotator import --keys")
    if not data.runs:
        say(f"No system has made suggestions yet. Run: annotator suggest {path}")
