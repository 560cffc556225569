"""Kill the process at many random points, and verify the file each time: python -m tests.benchmarks.faults"""

import argparse
import tempfile
from pathlib import Path

from annotator.lexicon import open_lexicon
from annotator.project import backups
from tests.faults import JOBS, Importing, Suggesting, kill_often


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.faults", description=__doc__)
    parser.add_argument("--kills", type=int, default=200, help="shared evenly among the kinds of work")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--system", default="combined")
    arguments, lexicon = parser.parse_args(), open_lexicon()
    with tempfile.TemporaryDirectory() as folder:
        backups.home = lambda: Path(folder)
        Importing.documents = 4
        for kind in JOBS:
            job = kind(Path(folder, kind.__name__), lexicon)
            if kind is Suggesting:
                job.system = arguments.system
            notes = kill_often(job, lexicon, arguments.kills // len(JOBS), arguments.seed)
            print(f"{kind.__name__}:", ", ".join(f"{n} {note}" for note, n in notes.items()), flush=True)
    print("Nothing was lost, every file checked clean, and all work could go on.")


if __name__ == "__main__":
    main()
