"""How `suggest` and `tag` grow with the corpus: python -m tests.benchmarks.large DATA

A tenth of the Reuters stories, then all of them. Memory is the peak over all of a command's processes.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from annotator.lexicon import open_lexicon
from annotator.paths import home
from annotator.project.documents import list_documents, load_document
from annotator.project.file import Project
from tests.benchmarks.inputs import reuters, saved
from tests.benchmarks.watch import watched

ANNOTATOR = [sys.executable, "-m", "annotator"]


def tokens_in(path: Path) -> int:
    with Project(path, open_lexicon()) as project:
        return sum(len(load_document(project, d.id).document.tokens) for d in list_documents(project))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.large", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--every", type=int, default=1, help="the larger input has one story in so many")
    parser.add_argument("--system", action="append", help="repeatable; ppr and combined if left out")
    parser.add_argument("--no-tag", action="store_true", help="only suggest")
    arguments = parser.parse_args()
    print("| Command | Stories | Wall | CPU | Resident | With shared pages once | Project, bytes a token |")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "lexicons").symlink_to(home() / "lexicons")
        os.environ["ANNOTATOR_HOME"] = temporary
        for every in 10 * arguments.every, arguments.every:
            stories = reuters(arguments.data)[::every]
            texts = saved(stories, folder / str(every))
            for system in arguments.system or ["ppr", "combined"]:
                project, options = folder / f"{system}-{every}.senses", ["--system", system]
                watched([*ANNOTATOR, "import", project, texts])
                cost = watched([*ANNOTATOR, "suggest", project, *options])
                size = project.stat().st_size / tokens_in(project)
                print(f"| `suggest --system {system}` | {len(stories):,} | {cost} | {size:.0f} |", flush=True)
                if not arguments.no_tag:
                    cost = watched([*ANNOTATOR, "tag", texts, *options])
                    print(f"| `tag --system {system}` | {len(stories):,} | {cost} | |", flush=True)


if __name__ == "__main__":
    main()
