import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from annotator import crashes
from annotator.project import checking
from tests.mishaps import claimant
from tests.samples import XML

CRASH = """
import faulthandler
from annotator.crashes import native_crashes_noted
with native_crashes_noted() as earlier:
    print(earlier, flush=True)
    if not earlier:
        faulthandler._sigsegv()
"""


@pytest.fixture
def work(annotator, write):
    annotator("import", "work.senses", write("small.data.xml", XML))
    return Path("work.senses")


def test_check_says_what_a_sound_file_holds_and_fails_on_a_damaged_one(annotator, work):
    assert annotator("check", work) == "work.senses: ok, with 2 documents and 0 decisions\n"
    work.write_bytes(work.read_bytes()[:20000])
    for command in ("check", "report", "suggest", "import"):
        assert annotator(command, work, fails=True).startswith("annotator: work.senses: damaged")


def test_beside_a_window_commands_read_and_suggest_but_do_not_import(annotator, work, write):
    with claimant(work) as window:
        assert window.stdout.readline()
        annotator("suggest", work, "--system", "first-sense")
        assert annotator("export", work, "out") and annotator("report", work) and annotator("check", work)
        assert "in use by another" in annotator("import", work, write("a.txt", "A dog."), fails=True)
    annotator("import", work, "a.txt")


@pytest.mark.parametrize(
    ("error", "said"), [(KeyError("a bug"), "errors.log"), (OSError(errno.ENOSPC, ""), "the disk is full")]
)
def test_an_unexpected_error_takes_one_line(annotator, monkeypatch, tmp_path, error, said):
    def crash(*arguments):
        raise error

    monkeypatch.setattr(crashes, "home", lambda: tmp_path)
    monkeypatch.setattr(checking, "check", crash)
    [line] = annotator("check", "work.senses", fails=True).splitlines()
    assert said in line
    assert said != "errors.log" or "in crash" in (tmp_path / said).read_text()


def test_a_native_crash_is_logged_at_the_next_start(tmp_path):
    environment = os.environ | {"ANNOTATOR_HOME": str(tmp_path)}
    first, second = (
        subprocess.run([sys.executable, "-c", CRASH], env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert first.returncode and str(tmp_path / "errors.log") in second.stdout
    assert "line 7" in (tmp_path / "errors.log").read_text() and not (tmp_path / "crash.txt").read_text()
