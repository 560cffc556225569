"""The command that writes labels out."""

from typing import Annotated

from typer import Argument, Option

from annotator.cli.opening import opened
from annotator.cli.options import Force, ProjectPath
from annotator.cli.terminal import say
from annotator.formats.exports import ExportFormat


def export(
    path: ProjectPath,
    prefix: Annotated[str, Argument(metavar="PREFIX", help="How the names of the files begin.")],
    format: Annotated[
        ExportFormat, Option(case_sensitive=False, help="Of the files.")
    ] = ExportFormat.RAGANATO,
    annotator: Annotated[
        str | None, Option(metavar="NAME", help="Write this person's keys, not gold.")
    ] = None,
    system: Annotated[str | None, Option(metavar="NAME", help="Write this system's keys, not gold.")] = None,
    labelled_only: Annotated[
        bool, Option("--labelled-only", help="Mark only the targets that have a label.")
    ] = False,
    without_bulk: Annotated[bool, Option("--without-bulk", help="Leave out decisions made in bulk.")] = False,
    wordnet_only: Annotated[
        bool, Option("--wordnet-only", help="Leave out the targets that have an own sense.")
    ] = False,
    all_words: Annotated[bool, Option("--all-words", help="Ignore the project's headword list.")] = False,
    force: Force = False,
) -> None:
    """Write PREFIX.data.xml and PREFIX.gold.key.txt, or another format.

    One more file lists the targets that the labels leave out, and why.

    Example: annotator export work.senses out/news
    """
    from annotator.project import exporting

    options = exporting.Options(labelled_only, without_bulk, wordnet_only, all_words, format)
    with opened(path) as (project, progress):
        exported = exporting.export(project, prefix, annotator, system, options, force, progress)
    print(*exported.files, sep="\n")
    say(exported.summary)
