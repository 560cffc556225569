"""The time and memory of a command, counting every process that it starts."""

import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    wall: float
    cpu: float
    resident: float  # MB at the peak, counting twice what two processes share
    proportional: float  # and counting it once

    def __str__(self) -> str:
        return f"{self.wall:.1f} s | {self.cpu:.1f} s | {self.resident:,.0f} MB | {self.proportional:,.0f} MB"


def watched(command: list, stdout=subprocess.DEVNULL) -> Cost:
    began, cpu, resident, proportional = time.perf_counter(), {}, 0, 0
    with psutil.Popen(command, stdout=stdout) as parent:
        while parent.poll() is None:
            with suppress(psutil.Error):
                family = [parent, *parent.children(recursive=True)]
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                memory = [each.memory_full_info() for each in family]
                resident = max(resident, sum(each.rss for each in memory))
                proportional = max(proportional, sum(each.pss for each in memory))
            with suppress(psutil.TimeoutExpired):
                parent.wait(0.5)
    assert not parent.returncode, command
    return Cost(time.perf_counter() - began, sum(cpu.values()), resident / 1e6, proportional / 1e6)


if __name__ == "__main__":
    print(watched(sys.argv[1:], None), file=sys.stderr)
