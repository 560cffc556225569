"""The commands that add and list inventories."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from annotator.cli.terminal import progress_bar, say

app = Typer(
    help="""Add and list sense inventories: other wordnets, and glossaries.

    Example: annotator lexicon add terms.csv
    """,
    rich_markup_mode=None,
)


@app.command()
def add(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATHS", help="A WordNet database folder, a WN-LMF file, or a glossary as CSV."),
    ],
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="What to call it, if not as its file says.")
    ] = None,
    language: Annotated[
        str | None, Option(metavar="CODE", help="A glossary's language, such as de, if not English.")
    ] = None,
) -> None:
    """Install an inventory for new projects.

    It prints the id that --lexicon takes. A glossary has the columns lemma, part of speech, id and gloss.

    Example: annotator lexicon add english-wordnet-2024.xml.gz
    """
    from annotator.formats.inventories import Adder

    ids = []
    with progress_bar() as progress:
        for added in Adder(progress, name, language).add(paths):
            ids.append(added.lexicon.id)
            for line in added.summary:
                say(line)
    print(*ids, sep="\n")


@app.command("list")
def list_() -> None:
    """List the inventories on this machine.

    Example: annotator lexicon list
    """
    from annotator.lexicon.listing import COLUMNS, listing

    rows = [COLUMNS, *listing()]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
