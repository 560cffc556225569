"""The command that reports agreement."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from annotator.cli.opening import opened, serving
from annotator.cli.options import Corpora, Force, Json, ProjectPath, Seed, Settings, chosen
from annotator.cli.suggesting import run_systems
from annotator.cli.terminal import say
from annotator.systems.catalogue import SYSTEMS


def report(
    path: ProjectPath,
    as_json: Json = False,
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Save a page with charts and every table.")
    ] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Save every table for a spreadsheet.")] = None,
    task: Annotated[str | None, Option(metavar="NAME", help="Only this task's items.")] = None,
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
    """Show how far the annotators agree, and the systems with gold.

    Example: annotator report work.senses --system all --html baselines.html
    """
    from annotator.project.runs import find_run, list_runs, named_run
    from annotator.project.tasks import named_task
    from annotator.report.as_json import report_json
    from annotator.report.data import Report
    from annotator.report.text import report_lines, save_csv

    names = [name.lower() for name in systems or []]
    with opened(path) as (project, progress):
        within = named_task(project, task) if task else None
        trained = set() if corpora else {run.system for run in list_runs(project)}
        built_in = {"all", *(s.name for s in SYSTEMS if s.corpus != "labelled" or s.name not in trained)}
        stored = [named_run(project, name) for name in names if name not in built_in]
        choices = chosen([name for name in names if name in built_in], settings, seed, corpora)
        choices = serving(choices, project.lexicon)
        run_systems(project, choices, progress)
        runs = [run for choice in choices if (run := find_run(project, choice.label))] + stored
        if not names or "all" in names:
            runs = list_runs(project)
        data = Report(project, list({run.id: run for run in runs}.values()), progress, within)
        progress("Resampling", 1)
        if html:
            from annotator.report.page import save_page

            save_page(data, html, force)
        if csv:
            save_csv(data, csv, force)
        lines = (
            [json.dumps(report_json(data), ensure_ascii=False), "\n"]
            if as_json
            else list(report_lines(data, full))
        )
    sys.stdout.writelines(lines)
    for saved in filter(None, [html, csv]):
        say(f"Saved {saved}")
    if not data.modes:
        say("There is no gold yet. Decide in the window, or load keys with: annotator import --keys")
    if not data.runs:
        say(f"No system has made suggestions yet. Run: annotator suggest {path}")
