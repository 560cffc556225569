"""A Dask cluster that stays on the loopback interface, with no dashboard and a process for each member."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

HERE = {"host": "127.0.0.1", "port": 0, "dashboard": False, "dashboard_address": "127.0.0.1:0"}


@contextmanager
def local_cluster(workers):
    """Gives the scheduler's address, and the processes: the scheduler's first."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "tests.loopback", *arguments]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
            process = stack.enter_context(subprocess.Popen(command, cwd=Path(__file__).parents[1], **pipes))
            stack.callback(process.kill)
            return process

        scheduler = start()
        address = scheduler.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        members = [start(address) for _ in range(workers)]
        assert all(member.stdout.readline() for member in members)
        yield address, [scheduler, *members]


def _stay_here(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise PermissionError(f"not on loopback: {arguments[1]}")


async def _serve(scheduler=None):
    from distributed import Scheduler, Worker

    async with Worker(scheduler, nthreads=1, **HERE) if scheduler else Scheduler(**HERE) as member:
        print(member.address, flush=True)
        await member.finished()


if __name__ == "__main__":
    sys.addaudithook(_stay_here)
    asyncio.run(_serve(*sys.argv[1:]))
