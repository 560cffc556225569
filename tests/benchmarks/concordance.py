"""How long the workbench makes people wait: python -m tests.benchmarks.concordance PROJECT WORD...

PROJECT, which is copied first, has suggestions from `combined`. Each time runs from the key press until
the result is on disk and painted, and is the median of five.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from annotator.gui import app, preferences
from annotator.gui.window import Window
from annotator.lexicon import open_lexicon
from annotator.project.file import Project

REPEATS = 5


class Bench:
    def __init__(self, path):
        self.application = QApplication([])
        app.prepare(self.application)
        self.window = Window()
        with Project(path, open_lexicon()) as project:
            self.window.preferences.opened(project, "Ann")
        self.window.show()
        self.window.activateWindow()
        start = time.perf_counter()
        self.window.start([path])
        self.space = self.window.workspace
        self.settle()
        print(f"Opened, with every document pooled, in {time.perf_counter() - start:.1f} s")

    def settle(self):
        QTest.qWait(20)
        while self.window.tasks.running:
            self.application.processEvents()
            time.sleep(0.002)

    def press(self, key, wait=False):
        """Seconds until it is saved and painted, or with `wait`, until whatever it started has ended."""
        combination, start = QKeySequence(key)[0], time.perf_counter()
        QTest.keyClick(QApplication.focusWidget(), combination.key(), combination.keyboardModifiers())
        while self.space.session._stepping or (wait and self.window.tasks.running):
            self.application.processEvents()
            time.sleep(0.001)
        self.application.processEvents()
        taken = time.perf_counter() - start
        self.settle()
        return taken

    def look_up(self, query, wait=False):
        self.press("Ctrl+L")
        self.space.lines.query.setText(query)
        return self.press("Return", wait)

    def round(self, word):
        times = {"Open": self.look_up(word)}
        sorts = {"left context": "Ctrl+Left", "right context": "Ctrl+Right", "sense": "Shift+S"}
        sorts |= {"confidence": "Shift+C", "likeness": "Shift+L", "reading order": "Ctrl+Down"}
        times |= {f"Sort by {name}": self.press(key) for name, key in sorts.items()}
        times["Label one line, and learn from it"] = statistics.median(self.press("1") for _ in range(5))
        times["Select all"] = self.press("Ctrl+A")
        times["Label all"] = self.press("2")
        assert all(self.space.session.census.mine[self.space.concordance.targets])
        times["Undo that"] = self.press("Ctrl+Z")
        times["Profile"] = self.press("Ctrl+4", wait=True)
        times["Search the texts for it"] = self.look_up(f'"{word.split()[0]}"', wait=True)
        for _ in range(5):
            self.press("Ctrl+Z")
        return times


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.concordance", description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("words", nargs="+", help="such as: 'share noun'")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        preferences.home = lambda: Path(folder)
        bench = Bench(Path(shutil.copy(arguments.project, folder)))
        for word in arguments.words:
            rounds = [bench.round(word) for _ in range(REPEATS)]
            bench.look_up(word)
            lines, first = len(bench.space.concordance.lines), 1000 * rounds[0]["Open"]
            print(f"{word}: {lines:,} lines; opened first in {first:.0f} ms")
            for name in rounds[0]:
                print(f"  {name:36}{1000 * statistics.median(each[name] for each in rounds):6.0f} ms")
        print(f"Both lists of gaps: {bench.press('Ctrl+6', wait=True):.1f} s")
        bench.window.close()
        bench.window.wait()


if __name__ == "__main__":
    main()
