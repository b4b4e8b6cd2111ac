"""A folder that knows which of its files are still as they were written.

For each file it keeps a note in `.mtrgcn/notes`. A file that matches no note is the user's work,
and is never replaced.
"""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from tempfile import mkdtemp
from uuid import uuid4

from filelock import FileLock, Timeout

from converters.errors import reading, require_version
from converters.files import digest, put_in_place

VERSION = 1
HIDDEN = ".mtrgcn"


@dataclass(frozen=True)
class Note:
    digests: list[str] = field(default_factory=list)
    """The file's. While it is being replaced, the old one's too."""
    holds: dict[str, str] = field(default_factory=dict)
    """What it was made from, in the writer's own terms."""
    version: int = VERSION


class Ledger:
    def __init__(self, folder: Path) -> None:
        self.folder, self.hidden = folder, folder / HIDDEN
        self.lock = FileLock(self.hidden / "lock")
        """Held for each change, since the shards of a batch share one folder."""
        self._drafts = self.hidden

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Makes room for drafts, and clears away those of runs that were killed."""
        (self.hidden / "drafts").mkdir(parents=True, exist_ok=True)
        with self.lock:
            for left in (self.hidden / "drafts").iterdir():
                with suppress(Timeout):
                    FileLock(left / "lock").acquire(0).lock.release()
                    shutil.rmtree(left, ignore_errors=True)
            self._drafts = Path(mkdtemp(dir=self.hidden / "drafts"))
            in_use = FileLock(self._drafts / "lock").acquire()
        try:
            with in_use:
                yield
        finally:
            with self.lock:
                shutil.rmtree(self._drafts, ignore_errors=True)

    def draft(self) -> Path:
        return self._drafts / uuid4().hex

    def note(self, name: str) -> Note:
        path = self._note_path(name)
        if not path.exists():
            return Note()
        with reading(path, "a note of mtrgcn's", KeyError, TypeError):
            fields = json.loads(path.read_bytes())
            require_version(path, fields["version"], VERSION)
            return Note(**fields)

    def written(self) -> list[Path]:
        notes = self.hidden / "notes"
        return [self.folder / n.relative_to(notes).with_suffix("") for n in notes.rglob("*.note")]

    def is_edited(self, name: str) -> bool:
        path = self.folder / name
        return path.exists() and digest(path) not in self.note(name).digests

    def has(self, name: str, holds: dict[str, str]) -> bool:
        return (self.folder / name).exists() and self.note(name).holds == holds

    def place(self, draft: Path, name: str, holds: dict[str, str]) -> bool:
        """Make `draft` the file `name`, unless that has been edited."""
        new = digest(draft)
        with self.lock:
            if self.is_edited(name):  # even if the same as `draft`: it holds the only correction
                draft.unlink()
                return False
            # Noted first, so that a kill between the two steps cannot look like an edit.
            between = Note([*self.note(name).digests, new])
            self.keep(self._note_path(name), json.dumps(asdict(between)))
            put_in_place(draft, self.folder / name)
            self.keep(self._note_path(name), json.dumps(asdict(Note([new], holds))))
        return True

    def keep(self, path: Path, text: str) -> None:
        """Write one of the hidden files, whole or not at all."""
        (draft := self.draft()).write_text(text, "utf-8")
        put_in_place(draft, path)

    def _note_path(self, name: str) -> Path:
        return self.hidden / "notes" / f"{name}.note"
