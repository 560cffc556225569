"""The time and memory of a command, counting every process that it starts."""

import math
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
    proportional: dict[float, float]  # by the time of day, counting it once

    def peak(self, until: float = math.inf) -> float:
        return max((size for moment, size in self.proportional.items() if moment <= until), default=0)

    def __str__(self) -> str:
        return f"{self.wall:.1f} s | {self.cpu:.1f} s | {self.resident:,.0f} MB | {self.peak():,.0f} MB"


def watched(command: list, stdout=subprocess.DEVNULL) -> Cost:
    began, cpu, resident, proportional = time.perf_counter(), {}, 0, {}
    with psutil.Popen(command, stdout=stdout) as parent:
        while parent.poll() is None:
            with suppress(psutil.Error):
                family = [parent, *parent.children(recursive=True)]
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in family}
                memory = [each.memory_full_info() for each in family]
                resident = max(resident, sum(each.rss for each in memory))
                proportional[time.time()] = sum(each.pss for each in memory) / 1e6
            with suppress(psutil.TimeoutExpired):
                parent.wait(0.5)
    assert not parent.returncode, command
    return Cost(time.perf_counter() - began, sum(cpu.values()), resident / 1e6, proportional)


if __name__ == "__main__":
    print(watched(sys.argv[1:], None), file=sys.stderr)
