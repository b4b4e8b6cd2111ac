"""Running the product as a user does, in a process of its own. Needs Linux or macOS."""

import os
import subprocess
import sys
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    seconds: float
    processor_seconds: float
    peak_mebibytes: float


def run_python(*arguments: object) -> Usage:
    start = time.perf_counter()
    child = subprocess.Popen([sys.executable, *map(str, arguments)])
    _, status, used = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, child.args)
    peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Usage(time.perf_counter() - start, used.ru_utime + used.ru_stime, peak)


def run_mtrgcn(*arguments: object) -> Usage:
    return run_python("-c", "from app.cli import main; main()", *arguments)
