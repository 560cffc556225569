import pytest

from annotator import crashes, workers
from annotator.gui import preferences
from annotator.project import demo
from tests.gui.user import User
from tests.samples import LOANS, RIVERS


@pytest.fixture(autouse=True)
def background(monkeypatch):
    """The systems run in the test's own process, unless it sets this back."""
    real = workers.background
    monkeypatch.setattr(workers, "background", workers.Workers)
    return real


@pytest.fixture
def user(qtbot, lexicon, tmp_path, monkeypatch):
    """Someone at a new window, on a machine that remembers nothing yet."""
    for module in (preferences, crashes, demo):
        monkeypatch.setattr(module, "home", lambda: tmp_path / "home")
    user = User(qtbot, tmp_path)
    user.start()
    yield user
    user.quit()


@pytest.fixture
def bench(user, write):
    """A project of two documents with “bank” in both, open at its first occurrence."""
    user.new_project()
    user.drop(write("loans.txt", LOANS), write("rivers.txt", RIVERS))
    return user
