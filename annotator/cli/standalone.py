"""Commands that need no project."""

import json
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from annotator.cli.crew import Scheduler, WorkerCount, crew
from annotator.cli.opening import serving
from annotator.cli.options import Corpora, Json, Seed, Settings, chosen
from annotator.cli.terminal import progress_bar, results_stream, say
from annotator.errors import FileError
from annotator.systems.catalogue import DEFAULT_SYSTEM, SYSTEMS, find_system

if TYPE_CHECKING:
    from annotator.corpus import Document
    from annotator.lexicon import Lexicon
    from annotator.systems.base import Scores


class TagFormat(StrEnum):
    keys = "keys"
    jsonl = "jsonl"


def tag(
    files: Annotated[list[Path], Argument(metavar="FILES", help="Documents, folders or zip files.")],
    system: Annotated[str, Option(metavar="NAME", help="See: annotator systems.")] = DEFAULT_SYSTEM,
    format: Annotated[
        TagFormat, Option(case_sensitive=False, help="Key lines, or a JSON object a line.")
    ] = TagFormat.keys,
    settings: Settings = None,
    seed: Seed = 0,
    corpora: Corpora = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    inventory: Annotated[
        str | None, Option("--lexicon", metavar="ID", help="Another inventory. See: annotator lexicon list.")
    ] = None,
) -> None:
    """Print suggestions for files, with no project.

    Example: annotator tag story.txt --system ppr --format jsonl
    """
    from annotator.lexicon import open_named
    from annotator.tagging import tagging

    [choice] = chosen([find_system(system).name], settings, seed, corpora)
    with crew(workers, scheduler) as hands, results_stream() as out, progress_bar() as progress:
        lexicon = open_named(inventory, progress)
        serving([choice], lexicon)
        with tagging(files, choice, lexicon, hands, progress, say) as results:
            for document, scores in results:
                out.writelines(_tagged(document, scores, lexicon, format))
            out.flush()


def _tagged(document: "Document", scores: "Scores", lexicon: "Lexicon", format: TagFormat) -> Iterator[str]:
    from annotator.formats.keys import key_line

    keys = lexicon.keys.all
    for index, target in enumerate(document.targets):
        best = scores.best(index)
        if format is TagFormat.jsonl:
            record = {
                "id": target.id,
                "text": document.words(target),
                "spans": document.spans(target),
                "lemma": target.lemma,
                "pos": target.pos,
                "sense": best and keys[best[0]],
                "confidence": best and round(best[1], 6),
            }
            yield json.dumps(record, ensure_ascii=False) + "\n"
        elif best:
            yield key_line(target.id, [keys[best[0]]])


def score(
    gold: Annotated[Path, Argument(metavar="GOLD", help="The gold key file.")],
    keys: Annotated[Path, Argument(metavar="KEYS", help="A system's key file.")],
    as_json: Json = False,
) -> None:
    """Score a key file as the standard scorer does.

    Example: annotator score test.gold.key.txt test.ppr.key.txt
    """
    from annotator.agreement import scores
    from annotator.formats.keys import read_keys

    truth, answers = read_keys(gold), read_keys(keys)
    if not truth:
        raise FileError(gold, "holds no keys, so there is nothing to score against")
    result = scores.score(truth, answers)
    if answers and not result.answered:
        raise FileError(keys, f"none of its ids, such as {next(iter(answers))}, is in {gold}")
    if stray := len(answers.keys() - truth.keys()):
        say(f"Ignored, as gold lacks them: {stray:,} of the ids in {keys}")
    measures = {"precision": result.precision, "recall": result.recall, "f1": result.f1}
    if as_json:
        print(json.dumps({**measures, "items": result.items, "answered": result.answered}))
    else:
        for name, value in zip(("P", "R", "F1"), measures.values(), strict=True):
            print(f"{name}=\t{value:.1%}")


def systems() -> None:
    """List the systems and their settings.

    Example: annotator systems
    """
    width = max(len(info.name) for info in SYSTEMS) + 2
    corpora = {"raw": "a folder of raw text (optional)", "labelled": "a labelled corpus (needed)"}
    for info in SYSTEMS:
        print(f"{info.name:{width}}{info.summary}{' (default)' if info.name == DEFAULT_SYSTEM else ''}")
        for setting in info.settings:
            print(f"{'':{width}}  --set {setting.name}={str(setting.default).lower()}: {setting.help}")
        if info.corpus:
            print(f"{'':{width}}  --corpus PATH: {corpora[info.corpus]}")
