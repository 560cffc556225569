"""Arguments that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from annotator.cli.terminal import say
from annotator.errors import AnnotatorError, FileError
from annotator.systems.catalogue import SYSTEMS, find_system

if TYPE_CHECKING:
    from annotator.choice import Choice

ProjectPath = Annotated[Path, Argument(metavar="PROJECT", help="The project file, NAME.senses.")]
TaskName = Annotated[str, Argument(metavar="TASK", help="The task's name.")]
Settings = Annotated[
    list[str] | None,
    Option("--set", metavar="NAME=VALUE", help="Change a setting of the system. Repeatable."),
]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, metavar="N", help="The same seed gives the same results.")]
Corpora = Annotated[
    list[Path] | None,
    Option("--corpus", metavar="PATH", help="Raw or labelled text, for the systems that learn from it."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, unrounded.")]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]


def chosen(
    names: list[str], settings: list[str] | None, seed: int, corpora: list[Path] | None
) -> list["Choice"]:
    """Each setting and corpus goes to those of the systems that take it, and one of them must."""
    from annotator.choice import Choice, is_labelled

    given = {}
    for setting in settings or []:
        name, sign, value = setting.partition("=")
        given[name] = value
        if not sign:
            raise AnnotatorError(f"--set takes NAME=VALUE, not “{setting}”")
    if not names and (given or seed or corpora):
        raise AnnotatorError("--set, --seed and --corpus apply to the built-in systems named with --system")
    by_kind = {"labelled" if is_labelled(path) else "raw": path for path in corpora or []}
    if len(by_kind) < len(corpora or []):
        raise AnnotatorError("give at most one raw and one labelled corpus. A folder can hold many files")

    infos = [find_system(name) for name in names if name.lower() != "all"]
    if len(infos) < len(names):
        infos += (info for info in SYSTEMS if info.corpus != "labelled" or "labelled" in by_kind)
        if passed_over := [info.name for info in SYSTEMS if info not in infos]:
            say(f"Left out for want of a labelled corpus, such as --corpus SEMCOR: {', '.join(passed_over)}")
    infos = list(dict.fromkeys(infos))
    if len(infos) == 1 and len(by_kind) < 2:  # it gets them all, and says what is wrong with them
        return [Choice(infos[0].name, infos[0].complete(given), seed, next(iter(by_kind.values()), None))]
    for name in given.keys() - {setting.name for info in infos for setting in info.settings}:
        raise AnnotatorError(f"none of these systems has a setting “{name}”. See: annotator systems")
    for kind in by_kind.keys() - {info.corpus for info in infos}:
        raise FileError(by_kind[kind], f"none of these systems learns from a {kind} corpus")
    return [
        Choice(
            info.name,
            info.complete({s.name: given[s.name] for s in info.settings if s.name in given}),
            seed,
            by_kind.get(info.corpus or ""),
        )
        for info in infos
    ]
