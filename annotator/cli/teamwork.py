"""The commands that take a task from its annotators to a release."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from annotator.cli.opening import opened
from annotator.cli.options import Force, ProjectPath, Seed, TaskName
from annotator.cli.terminal import say
from annotator.errors import AnnotatorError
from annotator.report.edition import Context, Edition

_DryRun = Annotated[bool, Option("--dry-run", help="Only say what it would do.")]


def handout(
    path: ProjectPath,
    task: TaskName,
    names: Annotated[
        list[str] | None, Argument(metavar="NAMES", help="The annotators. With none, those who have it.")
    ] = None,
    folder: Annotated[Path, Option(metavar="PATH", help="Where the files go.")] = Path(),
    overlap: Annotated[
        int | None,
        Option(min=0, max=100, metavar="PERCENT", help="Of the items, for several people. [default: 100]"),
    ] = None,
    per_item: Annotated[
        int | None, Option(min=2, metavar="N", help="How many get each of those. [default: all]")
    ] = None,
) -> None:
    """Write a small project file for each annotator, or update theirs.

    Example: annotator handout work.senses finance A B C --overlap 50 --folder out
    """
    from annotator.project.handouts import hand_out
    from annotator.project.tasks import named_task

    with opened(path) as (project, progress):
        found = named_task(project.claim(), task)
        handed = hand_out(project, found, names or [], folder, overlap, per_item, progress)
    for each in handed:
        say(str(each))
        print(each.path)


def merge(
    path: ProjectPath,
    files: Annotated[
        list[Path], Argument(metavar="FILES", help="Annotators' files, or copies of the project.")
    ],
    dry_run: _DryRun = False,
) -> None:
    """Bring annotators' files back into the project. It says first what they hold.

    Example: annotator merge work.senses finance.A.senses finance.B.senses
    """
    from annotator.project import backups, merging

    with opened(path) as (project, progress):
        expected = merging.preview(project if dry_run else project.claim(), files, progress)
        print(*expected.summary, sep="\n", flush=True)
        if not dry_run:
            backups.back_up(project, progress)
            merging.merge(project, files, progress)
    say("Nothing was changed." if dry_run or expected.is_empty else f"Merged into {path}.")


def vote(
    path: ProjectPath,
    task: Annotated[str | None, Option(metavar="NAME", help="Only this task's items.")] = None,
    dry_run: _DryRun = False,
) -> None:
    """Settle disputes by majority. A flag is a vote, and ties stay open.

    Example: annotator vote work.senses --task finance
    """
    from annotator.project import adjudication
    from annotator.project.annotators import Annotator, adjudicator
    from annotator.project.decisions import record
    from annotator.project.ledger import Ledger
    from annotator.project.tasks import check_not_handed_out, named_task

    with opened(path) as (project, progress):
        check_not_handed_out(project)
        judge = Annotator(0, "") if dry_run else adjudicator(project.claim(), "Vote")
        result = adjudication.vote(
            Ledger(project, named_task(project, task) if task else None, progress), judge
        )
        if result.step and not dry_run:
            record(project, judge, result.step.changes)
    print(*result.summary, sep="\n")
    if dry_run:
        say("Nothing was changed.")


def publish(
    path: ProjectPath,
    task: TaskName,
    folder: Annotated[Path, Argument(metavar="FOLDER", help="Where the release goes.")],
    context: Annotated[
        Context, Option(case_sensitive=False, help="How much text goes out with an item.")
    ] = Context.SENTENCE,
    window: Annotated[
        int | None,
        Option(min=1, max=1000, metavar="N", help="Sentences on either side, in a window. [default: 2]"),
    ] = None,
    development: Annotated[
        int, Option("--dev", min=0, max=99, metavar="PERCENT", help="Split off a development part.")
    ] = 0,
    seed: Seed = 0,
    source: Annotated[str, Option(metavar="TEXT", help="Where the text is from.")] = "",
    licence: Annotated[
        str, Option("--licence", "--license", metavar="TEXT", help="The text's licence.")
    ] = "",
    acknowledge: Annotated[
        bool, Option("--acknowledge", help="Go on despite unmerged files and open disputes.")
    ] = False,
    force: Force = False,
) -> None:
    """Write a task's release: XML, keys, checksums and a datasheet.

    Example: annotator publish work.senses finance release --dev 20 --licence "CC BY 4.0"
    """
    from annotator.project.tasks import named_task
    from annotator.report import release

    if window and context is not Context.WINDOW:
        raise AnnotatorError("--window goes with --context window")
    edition = Edition(context, window or Edition().window, development, seed, source, licence)
    with opened(path) as (project, progress):
        try:
            released = release.publish(
                project, named_task(project, task), folder, edition, acknowledge, force, progress
            )
        except release.LooseEndsError as error:
            raise AnnotatorError(f"{error} To publish all the same, add --acknowledge") from error
    print(*released.files, sep="\n")
    say(released.summary)
    if not licence:
        say("The datasheet says that the text's licence is not stated. Give it with --licence.")
