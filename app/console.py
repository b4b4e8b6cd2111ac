"""Messages and progress, on standard error. Results alone go to standard output."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from converters.errors import describe

_LOG_EVERY = 30.0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def complain(problem: object) -> None:
    say(f"mtrgcn: {describe(problem)}")


class MessageHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(f"{record.levelname.lower()}: {record.getMessage()}")


@contextmanager
def progress(title: str) -> Iterator[Callable[..., None]]:
    """Yields `show(done, total=None, note="")`: a bar on a terminal, else a line now and then.

    A `total` of 1 means that `done` is a share.
    """
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        bars.TextColumn(title, markup=False),
        bars.BarColumn(),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeRemainingColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    bar = bars.Progress(
        *columns, console=console, transient=True, redirect_stdout=sys.stdout.isatty()
    )
    task, logged = bar.add_task("", total=None, count=""), time.monotonic()

    def show(done: float, total: int | None = None, note: str = "") -> None:
        nonlocal logged
        count = f"{done:.0%}" if total == 1 else f"{done}/{total}" if total else str(done)
        bar.update(task, completed=done, total=total, description=note, count=count)
        if not console.is_terminal and time.monotonic() - logged > _LOG_EVERY:
            logged, left = time.monotonic(), bar.tasks[0].time_remaining
            wait = f"{timedelta(seconds=left)} left" if left else ""
            say(", ".join(filter(None, [f"{title} {count}", note, wait])))

    if console.is_terminal:
        with bar:
            yield show
    else:
        yield show
