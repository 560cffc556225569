import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.samples import LOANS

WHOLE_JOB = """
import time
from pathlib import Path
from annotator.cli import run

for command in [
    "import work.senses story.txt",
    "report work.senses --system all --html report.html",
    "export work.senses out --system combined",
    "tag story.txt",
    "score out.combined.key.txt out.combined.key.txt",
    "check work.senses",
]:
    assert run(command.split()) == 0, command

from PySide6.QtWidgets import QApplication
from annotator.gui import preferences, window
from annotator.project import backups, demo

backups.home = demo.home = preferences.home = Path.cwd
application, shown = QApplication([]), window.Window()
shown.show()
shown.start([], demo=True)
while not (shown.workspace and shown.workspace.session.advice):
    application.processEvents()
    time.sleep(0.01)
for action in ("accept", "concordance", "profile", "report", "quit"):
    shown.run(action)
    application.processEvents()
shown.wait()
"""


@pytest.fixture
def guarded(tmp_path):
    """Run Python code, and give its exit status and what the guard recorded."""

    def run(code):
        here, log = Path(__file__).parent, tmp_path / "network.log"
        environment = {"PYTHONPATH": f"{here}{os.pathsep}{here.parents[1]}", "NETWORK_LOG": str(log)}
        command = [sys.executable, "-c", code]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | environment, timeout=600)
        return done.returncode, set(log.read_text().splitlines())

    return run


def test_the_guard_records_and_refuses(guarded):
    with socket.create_server(("127.0.0.1", 0)) as server:
        status, recorded = guarded(f"import socket; socket.socket().connect({server.getsockname()})")
    assert status and any(line.startswith("socket.connect") for line in recorded)


def test_no_connection_is_attempted_once_the_lexicon_is_installed(guarded, lexicon, write):
    write("story.txt", LOANS)
    assert guarded(WHOLE_JOB) == (0, {"guarded"})
