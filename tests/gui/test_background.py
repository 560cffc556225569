"""The window with its systems in a process of their own, as users have it."""

import pytest

from annotator import workers
from tests import chores
from tests.samples import LOANS, RIVERS


@pytest.fixture
def worker(background, monkeypatch):
    with background.__wrapped__() as own:
        monkeypatch.setattr(workers, "background", lambda: own)
        yield own


def test_suggestions_come_from_the_worker_and_from_another_if_it_is_killed(worker, user, write):
    user.new_project()
    user.drop(write("loans.txt", LOANS))
    assert user.reading.sheet.suggestions.keys() == {"combined", "encoder", "wsd-tm", "ppr", "first-sense"}
    assert not user.window._systems._systems.bench._loaded
    [pid] = worker.map(chores.pid, [0])
    chores.kill(pid)
    user.drop(write("rivers.txt", RIVERS))
    assert user.session.advice.documents == {1, 2}
