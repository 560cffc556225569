"""How long each command takes, as a whole process: python -m tests.benchmarks.commands DATA

Memory is the peak over all of a command's processes.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from annotator.project.documents import list_documents, load_document
from annotator.project.opening import open_project
from tests.benchmarks.inputs import add_decisions, workloads
from tests.benchmarks.watch import watched

ANNOTATOR = [sys.executable, "-m", "annotator"]


def measure(texts: Path) -> dict[str, str]:
    cells, peaks = {}, []
    project, by_ppr, keys = (texts.with_suffix(end) for end in (".senses", ".ppr", ".key"))

    def run(name: str, *arguments: object, output: Path | str = os.devnull) -> None:
        with Path(output).open("wb") as out:
            cost = watched([*ANNOTATOR, name.split()[0], *map(str, arguments), *name.split()[1:]], out)
        cells[f"`{name}`"] = f"{cost.wall:.1f} s"
        peaks.append(cost.resident)

    run("import", project, texts)
    shutil.copy(project, by_ppr)
    run("suggest --system ppr", by_ppr)
    run("suggest", project)
    sizes = [path.stat().st_size for path in (by_ppr, project)]
    run("tag", texts, output=keys)
    watched([*ANNOTATOR, "suggest", project, "--system", "first-sense"])
    decisions, copy = add_decisions(project), texts.with_suffix(".copy")
    run("export", shutil.copy(project, copy), texts)
    run("export --format conllu", copy, texts)
    run("report", copy)
    run("report --json", copy)
    run("score", texts.with_suffix(".gold.key.txt"), keys)
    run("check", copy)
    run("words", copy)
    run("sample --total 300", copy, "task")
    run("handout", copy, "task", "X", "Y", "Z", "--folder", texts.with_suffix(".out"))
    run("merge", copy, *texts.with_suffix(".out").iterdir())
    run("vote", copy)
    run("publish --acknowledge", copy, "task", texts.with_suffix(".release"))
    with open_project(project) as opened:
        tokens = sum(len(load_document(opened, d.id).document.tokens) for d in list_documents(opened))
    return cells | {
        "Tokens": f"{tokens:,}",
        "Decisions": f"{decisions:,}",
        "Most memory": f"{max(peaks):,.0f} MB",
        "Bytes a token with `ppr`, with `combined`": ", ".join(f"{size / tokens:.0f}" for size in sizes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.commands", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--every", type=int, default=1, help="the largest input has one story in so many")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the projects")
    arguments = parser.parse_args()
    rows = defaultdict(list)
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        print(f"--help: {watched([*ANNOTATOR, '--help']).wall:.2f} s")
        for name, texts in workloads(arguments.data, folder, arguments.every).items():
            for row, cell in {"": name, **measure(texts)}.items():
                rows[row].append(cell)
    for name, cells in rows.items():
        print("|", " | ".join([name, *cells]), "|")


if __name__ == "__main__":
    main()
