"""Running the product as a user does, in processes of its own."""

import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from subprocess import CalledProcessError, Popen, TimeoutExpired

import psutil

MTRGCN = (sys.executable, "-c", "from app.cli import main; main()")


@dataclass(frozen=True)
class Usage:
    seconds: float
    processor_seconds: float
    peak_mebibytes: float
    """Resident, summed over the process and its workers, and sampled four times a second."""


def run(*command: object) -> Usage:
    start, before, peak = time.perf_counter(), psutil.Process().cpu_times(), 0
    child = Popen(list(map(str, command)))
    while child.poll() is None:
        with suppress(psutil.Error, TimeoutExpired):
            family = (parent := psutil.Process(child.pid), *parent.children(recursive=True))
            peak = max(peak, sum(process.memory_info().rss for process in family))
            child.wait(0.25)
    if child.returncode:
        raise CalledProcessError(child.returncode, child.args)
    after = psutil.Process().cpu_times()
    used = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return Usage(time.perf_counter() - start, used, peak / 2**20)


def run_mtrgcn(*arguments: object) -> Usage:
    return run(*MTRGCN, *arguments)
