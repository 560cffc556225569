"""How long each command takes, as a whole process: python -m tests.benchmarks.commands DATA

The default system's own keys stand in for an annotator's, so that every target has a decision.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.benchmarks.inputs import workloads

OPEN = """
import time
from annotator.lexicon import open_lexicon
start = time.perf_counter()
lexicon = open_lexicon()
lexicon.sense(lexicon.candidates("bank", "NOUN")[0])
print(f"{time.perf_counter() - start:.2f} s")
"""


def timed(*arguments: object, output: Path | str = os.devnull) -> str:
    start = time.perf_counter()
    with Path(output).open("wb") as out:
        command = [sys.executable, "-m", "annotator", *map(str, arguments)]
        subprocess.run(command, check=True, stdout=out, stderr=subprocess.DEVNULL)
    return f"{time.perf_counter() - start:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.commands", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--every", type=int, default=5, help="the largest input has one story in so many")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ANNOTATOR_HOME"] = str(Path(folder, "home"))
        inputs = workloads(arguments.data, Path(folder), arguments.every)
        for step in ("Compile WordNet", "Open it and look up a word"):
            print(f"{step}: {subprocess.check_output([sys.executable, '-c', OPEN], text=True).strip()}")
        print("First use of tag:", timed("tag", next(iter(inputs.values()))))
        print("--help:", timed("--help"))
        rows = defaultdict(list)
        for texts in inputs.values():
            project, keys = texts.with_suffix(".senses"), texts.with_suffix(".key")
            rows["tag"].append(timed("tag", texts, output=keys))
            rows["tag --system wsd-tm"].append(timed("tag", texts, "--system", "wsd-tm"))
            rows["import"].append(timed("import", project, texts))
            rows["suggest"].append(timed("suggest", project))
            rows["import --keys"].append(timed("import", project, "--keys", keys, "--annotator", "A"))
            rows["export"].append(timed("export", project, texts))
            rows["export --system combined"].append(timed("export", project, texts, "--system", "combined"))
            rows["report"].append(timed("report", project))
            rows["report --html"].append(timed("report", project, "--html", texts.with_suffix(".html")))
            rows["score"].append(timed("score", texts.with_suffix(".gold.key.txt"), keys))
            rows["Targets"].append(f"{len(keys.read_bytes().splitlines()):,}")
            rows["Project file"].append(f"{project.stat().st_size / 1e6:.1f} MB")
    for name, cells in {"": list(inputs), **rows}.items():
        print("|", " | ".join([name, *cells]), "|")


if __name__ == "__main__":
    main()
