"""Writing a file whole or not at all, and telling whether one has changed."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from uuid import uuid4

from converters.errors import reading


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which takes the place of `path` once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid4().hex[:8]}.part")
    try:
        yield draft
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    path.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(path)


def stamp(path: Path) -> str:
    """Quick, and differs once the file may have changed."""
    with reading(path, "a file"):
        facts = path.stat()
    return f"{facts.st_size} {facts.st_mtime_ns} {facts.st_ctime_ns}"


def digest(path: Path) -> str:
    """Of the content."""
    with reading(path, "a file"), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]


def recording_digest(path: Path) -> str:
    """The same, for a large file that is asked about several times."""
    return _remembered_digest(path, path.absolute(), stamp(path))


@lru_cache(64)
def _remembered_digest(path: Path, *_: object) -> str:
    return digest(path)
