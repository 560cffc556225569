"""A backup, what it costs a decision, and a check: python -m tests.benchmarks.backups DATA"""

import argparse
import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np

from annotator.choice import Choice
from annotator.lexicon import open_lexicon
from annotator.project import backups
from annotator.project.annotators import enrol
from annotator.project.checking import check
from annotator.project.decisions import UNSURE, Change, Decision, Method, record
from annotator.project.documents import list_documents, load_targets
from annotator.project.file import Project
from annotator.project.importing import import_files
from annotator.project.suggesting import suggest
from tests.benchmarks.inputs import reuters, saved


def decide_during(project, work):
    """Twenty decisions a second, for as long as `work` runs on another thread."""
    who, document = enrol(project, "benchmark"), list_documents(project)[0].id
    change = Change(
        document, next(iter(load_targets(project, document))), who.id, Decision((), Method.BLIND, UNSURE)
    )
    thread, times, start = threading.Thread(target=work), [], time.perf_counter()
    thread.start()
    while thread.is_alive():
        before = time.perf_counter()
        record(project, who, [change])
        times.append(1000 * (time.perf_counter() - before))
        time.sleep(0.05)
    median, high, most = np.percentile(times, [50, 99, 100])
    took = time.perf_counter() - start
    return f"{took:.1f} s; a decision: median {median:.1f} ms, 99% {high:.1f} ms, longest {most:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.backups", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/, or a project to copy")
    data = parser.parse_args().data
    sys.setswitchinterval(0.0001)  # as in the window
    with tempfile.TemporaryDirectory() as folder:
        backups.home, path = lambda: Path(folder), Path(folder, "work.senses")
        if data.is_file():
            shutil.copy(data, path)
        with Project.open_or_create(path, open_lexicon()) as project:
            if data.is_dir():
                import_files(project, [saved(reuters(data), Path(folder, "stories"))])
                list(suggest(project, Choice("ppr")))
            print(f"Project file: {path.stat().st_size / 1e6:.0f} MB")
            print("No backup:", decide_during(project, lambda: time.sleep(5)))
            print("Backup:", decide_during(project, lambda: backups.back_up(project)))
        assert backups.list_backups()
        start, problems = time.perf_counter(), check(path).problems
        print(f"Check: {time.perf_counter() - start:.1f} s, {len(problems)} problems")


if __name__ == "__main__":
    main()
