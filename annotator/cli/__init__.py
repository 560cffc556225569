"""The `annotator` command. Each command imports what it needs only when it runs, so that help is quick."""

import faulthandler
import gc
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from annotator.cli import (
    checking,
    exporting,
    importing,
    lexicons,
    reporting,
    sampling,
    standalone,
    suggesting,
    teamwork,
    window,
)
from annotator.cli.terminal import progress_bar
from annotator.cli.wildcards import expanded
from annotator.errors import AnnotatorError, ExistsError

app = typer.Typer(
    help="""Label the words of texts with their senses, helped by automatic suggestions.

    With no command, or with only a project or files, the window opens.

    Example: annotator work.senses
    """,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
_COMMANDS: dict[str, Callable[..., None]] = {
    "open": window.open_,
    "demo": window.demo,
    "import": importing.import_,
    "suggest": suggesting.suggest,
    "export": exporting.export,
    "report": reporting.report,
    "words": sampling.words,
    "sample": sampling.sample,
    "tasks": sampling.tasks,
    "handout": teamwork.handout,
    "merge": teamwork.merge,
    "vote": teamwork.vote,
    "publish": teamwork.publish,
    "check": checking.check,
    "tag": standalone.tag,
    "score": standalone.score,
    "systems": standalone.systems,
}
for _name, _command in _COMMANDS.items():
    app.command(_name)(_command)
app.add_typer(lexicons.app, name="lexicon")
_NAMES = {*_COMMANDS, "lexicon"}


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    wordnet: Annotated[
        Path | None, typer.Option(metavar="PATH", help="A WordNet 3.0 folder or zip file, for first use.")
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print(f"Sense Annotator {metadata.version('sense-annotator')}")
        raise typer.Exit
    if wordnet:
        from annotator.lexicon import open_lexicon

        with progress_bar() as progress:
            open_lexicon(progress, wordnet)
    if not context.invoked_subcommand:
        window.open_()


def _with_command(arguments: list[str]) -> list[str]:
    """Files with no command before them are for `open`."""
    for at, argument in enumerate(arguments):
        if not argument.startswith("-") and arguments[at - 1 : at] != ["--wordnet"]:
            is_file = argument not in _NAMES and (Path(argument).exists() or not argument.isalpha())
            return [*arguments[:at], *["open"] * is_file, *arguments[at:]]
    return arguments


def run(arguments: list[str]) -> int:
    """Run one command, and return its exit status."""
    try:
        return app(_with_command(arguments), prog_name="annotator", standalone_mode=False) or 0
    except typer.TyperException as error:
        message, status = error.format_message(), error.exit_code
    except ExistsError as error:
        message, status = f"{error}. Choose another name, or add --force to replace", 1
    except AnnotatorError as error:
        message, status = str(error), 1
    except (typer.Abort, KeyboardInterrupt):
        message, status = "stopped", 130
    except Exception as error:
        from annotator.crashes import described

        message, status = described(error), 1
    print(f"annotator: {' '.join(message.splitlines())}", file=sys.stderr)
    return status


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and nothing here needs them
    gc.set_threshold(5_000_000)  # commands make millions of small objects, and hardly any cycles
    if sys.stderr:
        faulthandler.enable()
    sys.exit(run(expanded(sys.argv[1:]) if os.name == "nt" else sys.argv[1:]))
