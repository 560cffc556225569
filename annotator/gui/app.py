"""Starting Qt."""

import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from annotator.crashes import native_crashes_noted
from annotator.gui import messages
from annotator.gui.window import Window
from annotator.paths import RESOURCES


def prepare(application: QApplication) -> None:
    application.setApplicationName("sense-annotator")
    application.setApplicationDisplayName("Sense Annotator")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "annotator.svg")))
    # Each call into Qt or SQLite may hand the interpreter to a busy task for this long.
    sys.setswitchinterval(0.0001)
    # Left to itself, the collector runs on any thread, where it must not destroy Qt's objects,
    # and now and then walks every token of every open document.
    gc.disable()
    collector = QTimer(application, interval=250)
    collector.timeout.connect(lambda: gc.collect(1))
    collector.start()


def run(paths: list[Path], demo: bool) -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # nothing is ever unsaved
    with native_crashes_noted() as last_crash:
        application = QApplication(sys.argv[:1])
        prepare(application)
        window = Window()
        window.show()
        window.activateWindow()
        if last_crash:
            window.preferences.set("open", "")  # or a project that causes it would do so at every start
            messages.warn(
                window,
                ["Sense Annotator crashed when it last ran.", f"Every decision was saved. {last_crash}"],
            )
        QTimer.singleShot(0, window, lambda: window.start(paths, demo))
        status = application.exec()
        window.wait()
    return status
