"""The time and memory that the systems take."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from annotator.agreement.scores import score
from annotator.choice import Choice
from annotator.corpus import Document
from annotator.lexicon import Lexicon
from annotator.text import Analyser
from annotator.training.labelled import Labelled
from tests.benchmarks import ukb
from tests.benchmarks.inputs import first_words

REPEATS = 5
MAIN = ("combined", "encoder", "wsd-tm", "ppr")

# A child's peak memory starts at its parent's size, so a small process stands between this one and it.
_STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(wall, used.ru_utime + used.ru_stime, used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
"""


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: str

    def __str__(self) -> str:
        return f"{self.wall:7.2f} s, {self.cpu:7.2f} s of CPU, {self.megabytes:5,.0f} MB"


def run(command: list[str], **environment: str) -> Run:
    watched = [sys.executable, "-c", _STOPWATCH, *command]
    printed = subprocess.check_output(watched, text=True, env=os.environ | environment)
    output, _, usage = printed.rstrip().rpartition("\n")
    return Run(*map(float, usage.split()), output)


def tag(file: Path, system: str, **environment: str) -> Run:
    return run([sys.executable, "-m", "annotator", "tag", str(file), "--system", system], **environment)


def median(runs: list[Run]) -> Run:
    return sorted(runs)[len(runs) // 2]


def first_use(file: Path) -> None:
    print("First use: `annotator tag` on ALL with no lexicon, graph or compiled kernel")
    for system in MAIN:
        with tempfile.TemporaryDirectory() as empty:
            print(f"  {system:28}{tag(file, system, ANNOTATOR_HOME=empty, NUMBA_CACHE_DIR=empty)}")


def whole_process(file: Path, lexicon: Lexicon, peer: str | None) -> None:
    """These systems keep nothing from a text, so every run does all the work."""
    print(f"`annotator tag` on ALL, whole process, median of {REPEATS}")
    ours = {system: median([tag(file, system) for _ in range(REPEATS)]) for system in MAIN}
    for system, timing in ours.items():
        print(f"  {system:28}{timing}")
    if not peer:
        return
    texts = Labelled.read(file)
    with tempfile.TemporaryDirectory() as folder:
        theirs = run(ukb.prepare(peer, lexicon, texts.documents, Path(folder)))
    f1 = score(texts.gold, ukb.answers(theirs.output, lexicon)).f1
    print(f"  {'UKB word-to-word, once':28}{theirs}, F1 {100 * f1:.1f}")
    wall, cpu = theirs.wall / ours["ppr"].wall, theirs.cpu / ours["ppr"].cpu
    print(f"  {'UKB over ppr':28}{wall:7.0f} times the wall time, {cpu:.0f} times the CPU time")


def one_document(lexicon: Lexicon, stories: list[str]) -> None:
    text = "\n".join(stories)
    analyser = Analyser(lexicon)
    documents = {n: analyser.analyse(first_words(text, n), "d") for n in (1000, 20_000, 200_000)}
    print(f"One document of Reuters text, already analysed, median of {REPEATS}")
    for system, sizes in ("ppr", [1000]), ("wsd-tm", list(documents)):
        seconds = {words: _suggesting(lexicon, system, documents[words], words) for words in sizes}
    print(f"  wsd-tm, 200,000 words over 20,000: {seconds[200_000] / seconds[20_000]:.1f} times the time")

    print("`annotator tag` with wsd-tm on raw Reuters text, whole process")
    with tempfile.TemporaryDirectory() as folder:
        for words, document in documents.items():
            Path(folder, "long.txt").write_text(document.text, "utf-8")
            timing = median([tag(Path(folder, "long.txt"), "wsd-tm") for _ in range(3)])
            rate = len(document.tokens) / timing.wall
            print(f"  {f'{words:,} words':28}{timing}, {rate:,.0f} tokens a second")


def _suggesting(lexicon: Lexicon, name: str, document: Document, words: int) -> float:
    system = Choice(name).load(lexicon)
    times, waits = [], []
    for _ in range(REPEATS):
        calls = [time.perf_counter()]
        list(system.suggest([document], lambda *_, calls=calls: calls.append(time.perf_counter())))
        calls.append(time.perf_counter())
        times.append(calls[-1] - calls[0])
        waits.append(max(later - earlier for earlier, later in pairwise(calls)))
    seconds = statistics.median(times)
    print(
        f"  {f'{name}, {words:,} words':28}{seconds:7.3f} s, {len(document.tokens) / seconds:9,.0f} tokens a "
        f"second, longest wait for progress {statistics.median(waits):.2f} s"
    )
    return seconds
