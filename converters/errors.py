"""The exception for what a user can cause and put right."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike


class InputError(Exception):
    """A file, device or setting cannot be used. The message is one line that names the cause."""


class CutOffError(InputError):
    """The video stopped before its end. The frames so far were good."""

    def __str__(self) -> str:
        path, time = self.args
        return f"{path}: cut off or damaged after {time:.1f} s"


@contextmanager
def reading(path: str | PathLike[str], kind: str, *faults: type[Exception]) -> Iterator[None]:
    """Turn a failure to open or parse `path`, which should be `kind`, into an `InputError`."""
    faults += (ValueError, EOFError)
    try:
        yield
    except faults as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0]
        raise InputError(f"{path}: not {kind} ({cause})") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from error


def require_version(path: str | PathLike[str], found: object, known: int) -> None:
    """Refuse a stored file whose format this release does not know."""
    if str(found) != str(known):
        raise InputError(
            f"{path}: has format version {found}, and this mtrgcn reads version {known};"
            " upgrade mtrgcn"
        )


def describe(problem: object) -> str:
    """In one line, and for the system's errors without their number."""
    if isinstance(problem, OSError) and problem.strerror:
        return f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror
    return str(problem)
