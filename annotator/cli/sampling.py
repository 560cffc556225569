"""The commands that make tasks and list them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from annotator.cli.opening import opened
from annotator.cli.options import ProjectPath, Seed, TaskName
from annotator.cli.terminal import say
from annotator.errors import AnnotatorError

if TYPE_CHECKING:
    from annotator.formats.headwords import Headword
    from annotator.project.file import Project
    from annotator.project.tasks import Terms

_Guidelines = Annotated[Path | None, Option(metavar="FILE", help="Text to show while annotating.")]
_Blind = Annotated[
    bool | None, Option("--blind/--assisted", help="Whether suggestions are hidden. [default: blind]")
]
_Shuffled = Annotated[
    bool | None, Option("--shuffle/--no-shuffle", help="Give each annotator the senses in their own order.")
]
_Annotators = Annotated[
    int | None, Option(min=1, metavar="N", help="Labels that an item needs, until handed out. [default: 1]")
]


def sample(
    path: ProjectPath,
    name: TaskName,
    words: Annotated[
        list[str] | None,
        Option(
            "--word",
            "--words",
            metavar="WORD",
            help="Such as bank or “bank noun”, or a file of words. Repeatable.",
        ),
    ] = None,
    documents: Annotated[
        list[str] | None, Option("--document", metavar="TITLE", help="Draw from this one. Repeatable.")
    ] = None,
    collections: Annotated[
        list[str] | None, Option("--collection", metavar="NAME", help="Draw from this one. Repeatable.")
    ] = None,
    per_word: Annotated[
        int | None, Option(min=1, metavar="N", help="Occurrences of each word in each collection.")
    ] = None,
    total: Annotated[int | None, Option(min=1, metavar="N", help="Items in all.")] = None,
    per_document: Annotated[
        int | None, Option(min=1, metavar="N", help="The most from one document.")
    ] = None,
    skip_repeats: Annotated[bool, Option("--skip-repeats", help="Take a repeated sentence once.")] = False,
    skip_earlier: Annotated[bool, Option("--skip-earlier", help="Leave out other tasks' items.")] = False,
    several_senses: Annotated[
        bool, Option("--several-senses", help="Leave out words with one sense.")
    ] = False,
    seed: Seed = 0,
    top_up: Annotated[
        bool, Option("--top-up", help="Add to a task. The counts include what it has.")
    ] = False,
    guidelines: _Guidelines = None,
    blind: _Blind = None,
    shuffled: _Shuffled = None,
    annotators: _Annotators = None,
) -> None:
    """Make a task: all words of some documents, or a sample of some words.

    Example: annotator sample work.senses finance --word bank --word share --per-word 50 --seed 1
    """
    from annotator.project import sampling
    from annotator.project.tasks import Terms, find_task, named_task

    if not (
        words or documents or collections or per_word or total or per_document or several_senses or top_up
    ):
        say("No words, documents or counts are named, so the task takes every target.")
    with opened(path) as (project, progress):
        if find_task(project.claim(), name) and not top_up:
            raise AnnotatorError(
                f"{path} has a task “{name}”. Choose another name, or add to it with --top-up"
            )
        terms = named_task(project, name).terms if top_up else Terms()
        terms = _changed(terms, guidelines, blind, shuffled, annotators)
        limits = per_word, total, per_document, skip_repeats, skip_earlier, several_senses, seed
        draw = sampling.Draw(_words(project, words or []), documents or (), collections or (), *limits)
        sampled = sampling.sample(project, name, terms, draw, progress)
    for note in sampled.notes:
        say(note)
    print(sampled.summary)


def _words(project: "Project", given: list[str]) -> list["Headword"]:
    from annotator.formats.headwords import parse_headwords, read_headwords

    known, found = project.inventory.has, []
    for each in given:
        is_file = Path(each).is_file() or Path(each).suffix.lower() in (".txt", ".csv", ".tsv")
        if not (words := read_headwords(Path(each), known) if is_file else parse_headwords(each, known)):
            raise AnnotatorError(f"--word takes a word, not “{each}”")
        found += words
    return list(dict.fromkeys(found))


def _changed(
    terms: "Terms", guidelines: Path | None, blind: bool | None, shuffled: bool | None, annotators: int | None
) -> "Terms":
    from annotator.project.tasks import read_guidelines

    return terms._replace(
        guidelines=read_guidelines(guidelines) if guidelines else terms.guidelines,
        blind=terms.blind if blind is None else blind,
        shuffled=terms.shuffled if shuffled is None else shuffled,
        annotators=annotators or terms.annotators,
    )


def tasks(
    path: ProjectPath,
    name: Annotated[str | None, Argument(metavar="TASK", help="Only this one.")] = None,
    guidelines: _Guidelines = None,
    blind: _Blind = None,
    shuffled: _Shuffled = None,
    annotators: _Annotators = None,
    delete: Annotated[bool, Option("--delete", help="Delete the task. Its decisions stay.")] = False,
) -> None:
    """Show each task's progress, or change a task.

    Example: annotator tasks work.senses finance --guidelines rules.txt
    """
    from annotator.project.ledger import Ledger
    from annotator.project.returns import progress_lines
    from annotator.project.tasks import delete_task, list_tasks, named_task, save_task

    is_change = any(option is not None for option in (guidelines, blind, shuffled, annotators))
    if name is None and (is_change or delete):
        raise AnnotatorError("name the task to change")
    with opened(path) as (project, progress):
        chosen = list_tasks(project) if name is None else [named_task(project, name)]
        if delete:
            delete_task(project.claim(), chosen[0])
        elif is_change:
            terms = _changed(chosen[0].terms, guidelines, blind, shuffled, annotators)
            chosen = [save_task(project.claim(), chosen[0].name, terms)]
        lines = [
            line for task in chosen if not delete for line in progress_lines(Ledger(project, task, progress))
        ]
    if lines:
        print(*lines, sep="\n")
    else:
        say(
            f"Deleted the task “{name}”."
            if delete
            else f"{path} has no tasks. Make one with: annotator sample"
        )


def words(
    path: ProjectPath,
    sort: Annotated[
        Literal["frequency", "senses", "stray"], Option(case_sensitive=False, help="The highest come first.")
    ] = "frequency",
    least: Annotated[int, Option(min=1, metavar="N", help="Occurrences that a word needs.")] = 20,
    most: Annotated[int, Option("--top", min=1, metavar="N", help="Words to list.")] = 50,
) -> None:
    """List words worth sampling: how frequent, how many senses, how far from their first sense.

    Stray is the share of a word's stored suggestions that are not its first sense.

    Example: annotator words work.senses --sort stray --least 100
    """
    from annotator.formats.tsv import tsv_line
    from annotator.project.prospects import best_run, prospects
    from annotator.project.sampling import whole_census

    with opened(path) as (project, progress):
        if not (run := best_run(project)) and sort == "stray":
            raise AnnotatorError(f"{path} has no suggestions yet. Make some with: annotator suggest")
        listed = [
            each
            for each in prospects(whole_census(project, progress), run, progress)
            if each.frequency >= least
        ]
    print(tsv_line(["word", "pos", "frequency", "senses", "stray"]), end="")
    for word, frequency, senses, stray in sorted(listed, key=lambda each: -(getattr(each, sort) or 0))[:most]:
        share = "" if stray is None else f"{stray:.2f}"
        print(tsv_line([word.written, word.kind, str(frequency), str(senses), share]), end="")
    if not listed:
        say(f"No word with several senses occurs {least} times. Lower --least.")
