"""Work for the tests of workers, in a module that those can import."""

import os
import time
from contextlib import suppress

import psutil

from annotator.errors import FileError
from annotator.workers import Processes


def square(number, progress):
    time.sleep(0.02 * (number % 2 == 0))
    return number * number


def refuse(path, progress):
    raise FileError(path, "holds no text", 3)


def never_end(item, progress):
    while True:
        progress("Working", 0.5)
        time.sleep(0.01)


def pid(item, progress):
    return os.getpid()


def die(item, progress):
    os._exit(1)


def kill(pid):
    with suppress(psutil.NoSuchProcess):
        psutil.Process(pid).kill()


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE


def parent():
    workers = Processes(1, gentle=True)
    print(*workers.map(pid, [0]), flush=True)
    list(workers.map(never_end, [0]))
