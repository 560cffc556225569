"""How long the window makes people wait: python -m tests.benchmarks.window DATA

Each input goes into a new project, in a new process. From the moment that the first document shows, a key
is pressed every 50 ms, until every main system has run and at least 200 keys are in.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from tests.benchmarks.inputs import workloads


def measure(texts: Path, launched: float) -> dict[str, float]:
    from PySide6.QtCore import QEvent, Qt, QTimer
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from annotator.gui import app, preferences
    from annotator.gui.window import Window

    preferences.home = lambda: texts.with_suffix(".home")
    application = QApplication([])
    app.prepare(application)
    window = Window()
    window.preferences.set("name", "Ann")
    window.show()
    window.start([texts])
    application.activeModalWidget().accept()
    window.activateWindow()
    moments, ticks, presses = {}, [], []
    keys = cycle([Qt.Key.Key_1, Qt.Key.Key_1, Qt.Key.Key_0, Qt.Key.Key_1, Qt.Key.Key_Tab])

    def tick() -> None:
        ticks.append(time.perf_counter())
        reading = window.workspace and window.workspace.reading
        if reading and reading.sheet:
            moments.setdefault("text", time.time() - launched)
            if all(task.thread.name != "Importing" for task in window.tasks.running):
                moments.setdefault("imported", time.time() - launched)
            if reading.shown_suggestions:
                moments.setdefault("suggestions", time.time() - launched)
                if not window.tasks.running:
                    moments.setdefault("all", time.time() - launched)
        if "all" in moments and len(presses) >= 200:
            application.exit()

    def press() -> None:
        if notice := application.activeModalWidget():  # some stories are copies of others
            assert "already in" in notice.text() or "same content" in notice.text(), notice.text()
            notice.accept()
            window.activateWindow()
        elif "text" in moments:
            start = time.perf_counter()
            QTest.keyClick(window.workspace.read_view, next(keys))
            for kind in (QEvent.Type.LayoutRequest, QEvent.Type.UpdateRequest):  # paints all that has changed
                application.sendPostedEvents(None, kind)
            presses.append(time.perf_counter() - start)

    for interval, call in [(2, tick), (50, press)]:
        timer = QTimer(window, interval=interval, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(call)
        timer.start()
    application.exec()
    decided = sum(window.workspace.session.decided.values())
    assert decided > 100, "the keys did not reach the window"
    window.close()
    window.wait()
    median, slow = np.percentile(presses, [50, 99])
    return moments | {"median": median, "slow": slow, "stall": max(b - a for a, b in pairwise(ticks))}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.window", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds corpora/")
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--every", type=int, default=1, help="the largest input has one story in so many")
    arguments = parser.parse_args()
    if arguments.launched:
        print(json.dumps(measure(arguments.data, arguments.launched)))
        return
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it
    print("| Input | Text | Imported | First suggestions | All | Key, median | Key, 99% | Longest stall |")
    with tempfile.TemporaryDirectory() as folder:
        for name, texts in workloads(arguments.data, Path(folder), arguments.every).items():
            command = [sys.executable, "-m", __spec__.name, texts, "--launched", str(time.time())]
            found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
            seconds = (f"{found[key]:.1f} s" for key in ("text", "imported", "suggestions", "all"))
            milliseconds = (f"{1000 * found[key]:.0f} ms" for key in ("median", "slow", "stall"))
            print("|", " | ".join([name, *seconds, *milliseconds]), "|", flush=True)


if __name__ == "__main__":
    main()
