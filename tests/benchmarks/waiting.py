"""How long the window makes people wait in a large project: python -m tests.benchmarks.waiting PROJECT...

`python -m tests.benchmarks.commands DATA --keep FOLDER` makes the projects. Each is copied, and opened in a
new process, where `combined` gathers it and `encoder` then runs over all of it with another seed. Meanwhile a
key is pressed every 50 ms, and every two seconds a document or a concordance is opened. Last come the
report and an export.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from itertools import cycle, pairwise
from pathlib import Path

import numpy as np

from tests.benchmarks.watch import watched

WORDS = ["say verb", "share noun", "be verb", "bank noun"]


def script(window, times, is_enough):
    """Yields whenever the event loop is to run, with the seconds to leave it alone."""
    from PySide6.QtCore import QEvent, Qt
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication, QMessageBox

    from annotator.choice import Choice

    def timed(name, act, is_done=lambda: True):
        start = time.perf_counter()
        act()
        while not is_done():
            yield 0.001
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)  # paints all that has changed
        times[name].append(time.perf_counter() - start)

    def press(count):
        for key in [Qt.Key.Key_1, Qt.Key.Key_1, Qt.Key.Key_0, Qt.Key.Key_1, Qt.Key.Key_Return] * (count // 5):
            yield from timed("key", lambda key=key: QTest.keyClick(window.focusWidget(), key))
            yield 0.05

    space = window.workspace
    reading, lines, session = space.reading, space.concordance, space.session
    space.suggester.run([Choice("encoder", seed=1)])
    longest = sorted(session.documents, key=lambda info: -info.target_count)
    for info, word in zip(cycle(longest[:20]), cycle(WORDS)):
        if is_enough():
            break
        yield from press(40)
        yield from timed("document", lambda id=info.id: reading.open(id), lambda: reading.sheet)
        yield from press(20)
        before = lines.listing
        space.go_to(space.lines)
        yield from timed(
            "concordance", lambda w=word: lines.look_up(w), lambda b=before: lines.listing is not b
        )
        space.lines.table.setFocus()
        yield from press(20)
        space.go_to(space.page)
    times["reporting"].append(time.time())
    yield from timed("report", lambda: space.go_to(space.report), space.report.overall.isVisible)
    space.go_to(space.page)
    space.transfers.export()
    dialog = QApplication.activeModalWidget()
    yield 0.2
    yield from timed(
        "export", dialog.accept, lambda: isinstance(QApplication.activeModalWidget(), QMessageBox)
    )
    assert QApplication.activeModalWidget().text().startswith("Exported")
    QApplication.activeModalWidget().accept()


def measure(path: Path, launched: float, seconds: float) -> dict[str, float]:
    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtWidgets import QApplication

    from annotator.gui import app, preferences
    from annotator.gui.window import Window
    from annotator.project import backups

    preferences.home = backups.home = lambda: path.parent
    preferences.Preferences.annotator_of = lambda self, project: "A"
    application = QApplication([])
    app.prepare(application)
    window = Window()
    window.show()
    window.activateWindow()
    window.start([path])
    while not (window.workspace and window.workspace.reading.sheet):
        application.processEvents()
        time.sleep(0.001)
    application.processEvents()
    found, times, ticks = {"start": time.time() - launched}, defaultdict(list), []
    session = window.workspace.session

    def is_enough() -> bool:
        if "learning" not in found or not times["key"]:
            return False
        return (
            time.time() - launched > found["learning"] + seconds or not window.workspace.suggester.is_running
        )

    before, steps = session.progress()[0], script(window, times, is_enough)

    def advance() -> None:
        pause = next(steps, None)
        application.exit() if pause is None else QTimer.singleShot(round(1000 * pause), window, advance)

    def tick() -> None:
        ticks.append(time.perf_counter())
        if session.advice and len(session.advice.documents) == len(session.documents):
            found.setdefault("learning", time.time() - launched)

    timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    advance()
    application.exec()
    assert session.progress()[0] - before > len(times["key"]) / 2, "the keys did not reach the window"
    assert not application.activeModalWidget(), "the window has something to say"
    window.close()
    window.wait()
    found["median"], found["slow"] = np.percentile(times["key"], [50, 99])
    found["stall"] = max(b - a for a, b in pairwise(ticks))
    return found | {name: max(each) for name, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.waiting", description=__doc__)
    parser.add_argument("projects", type=Path, nargs="+")
    parser.add_argument(
        "--seconds", type=float, default=20, help="to go on for, once the project is gathered"
    )
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.launched:
        print(json.dumps(measure(arguments.projects[0], arguments.launched, arguments.seconds)))
        return
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as the command sets it
    print("| Project | Start | Learning | Report | Export |", end=" ")
    print("Key, median | Key, 99% | Stall | Document | Concordance | Memory | With report and export |")
    for project in arguments.projects:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as out:
            command = [sys.executable, "-m", __spec__.name, shutil.copy(project, folder)]
            os.sync()
            cost = watched(
                [*command, "--seconds", str(arguments.seconds), "--launched", str(time.time())], out
            )
            out.seek(0)
            found = json.load(out)
        cells = [f"{found[key]:.1f} s" for key in ("start", "learning", "report", "export")]
        cells += (
            f"{1000 * found[key]:.0f} ms" for key in ("median", "slow", "stall", "document", "concordance")
        )
        cells += (f"{cost.peak(until):,.0f} MB" for until in (found["reporting"], time.time()))
        print("|", " | ".join([project.stem, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
