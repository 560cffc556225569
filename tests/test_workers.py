import os
import signal
import subprocess
import sys
import time
from itertools import count, islice

import psutil
import pytest

from annotator.errors import Cancelled, FileError
from annotator.workers import Processes, WorkerError, Workers
from tests import chores


@pytest.fixture(scope="module")
def processes():
    with Processes(2) as started:
        yield started


def test_results_come_in_order_and_few_items_are_taken_ahead(processes):
    for workers in Workers(), processes:
        numbers = count()
        assert list(islice(workers.map(chores.square, numbers), 9)) == [n * n for n in range(9)]
        assert next(numbers) < 15


def test_a_file_error_comes_back_whole(processes):
    with pytest.raises(FileError, match=r"^a\.txt, line 3: holds no text$"):
        list(processes.map(chores.refuse, ["a.txt"]))


def test_progress_is_heard_and_cancelling_frees_the_workers(processes):
    def cancel(what, share):
        if share == 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        list(processes.map(chores.never_end, range(9), cancel))
    assert list(processes.map(chores.square, [3])) == [9]


def test_a_killed_worker_is_replaced_and_work_that_kills_them_all_gets_a_message(processes):
    [pid], squares = processes.map(chores.pid, [0]), processes.map(chores.square, range(20))
    assert next(squares) == 0
    chores.kill(pid)
    assert list(squares) == [n * n for n in range(1, 20)]
    with pytest.raises(WorkerError, match="keep being stopped"):
        list(processes.map(chores.die, [0]))


def test_workers_end_with_a_parent_that_is_killed(pytestconfig):
    command = [sys.executable, "-c", "from tests import chores; chores.parent()"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "cwd": pytestconfig.rootpath}
    with subprocess.Popen(command, **options) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        assert worker.nice() != psutil.Process().nice() or worker.nice() == 19
        os.kill(parent.pid, signal.SIGTERM)
        parent.stdout.read()  # ends when all that share it have
    while chores.is_alive(worker):
        time.sleep(0.01)
