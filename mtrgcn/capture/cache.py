"""Poses kept on disk, so that another model or threshold does not have to find them again.

A file is named after the video's content, the number of people, an `s` if frames were sampled, and
this format's version. It is a row of fixed size for each frame; a last row whose time is NaN marks
a video that is cut off.
"""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from platformdirs import user_cache_path

from converters.errors import CutOffError, reading
from converters.files import recording_digest, replacing
from converters.landmarks import POINTS, Landmarks
from mtrgcn.capture.files import PoseReader, estimate_poses

log = logging.getLogger(__name__)

VERSION = 7
"""Rises with the way that poses are found, as well as with the format."""
_SUFFIX = ".poses"
_ROWS_AT_ONCE = 256


def _default_folder() -> Path:
    return Path(os.environ.get("MTRGCN_CACHE") or user_cache_path("mtrgcn", appauthor=False))


def _default_limit() -> int:
    text = os.environ.get("MTRGCN_CACHE_GIB") or "5"
    with reading("MTRGCN_CACHE_GIB", "a number", OverflowError):
        return round(float(text) * 2**30)


@dataclass(frozen=True)
class PoseCache:
    folder: Path = field(default_factory=_default_folder)
    limit: int = field(default_factory=_default_limit)
    """Bytes. Past it, the poses that were used longest ago are deleted."""

    def file_for(self, video: Path, reader: PoseReader) -> Path:
        how = f"{reader.people}{'' if reader.every_frame else 's'}"
        return self.folder / f"{recording_digest(video)}-{how}-v{VERSION}{_SUFFIX}"

    def poses(self, video: Path, reader: PoseReader) -> Iterator[Landmarks]:
        """Frame by frame: from the cache if they are there, and otherwise into it."""
        kept, row = self.file_for(video, reader), _row(reader.people)
        try:
            file = kept.open("rb")
        except OSError:
            yield from self._finding(video, reader, kept)
            return
        with file:
            size = os.fstat(file.fileno()).st_size
            if not size or size % row.itemsize:
                yield from self._finding(video, reader, kept)
                return
            with suppress(OSError):
                os.utime(kept)
            time = 0.0
            while block := file.read(_ROWS_AT_ONCE * row.itemsize):
                for one in np.frombuffer(block, row)[:, None]:
                    if np.isnan(one["time"][0]):
                        raise CutOffError(video, time)
                    time = one["time"][0]
                    aspect, cuts = one["aspect"].item(), frozenset(one["time"][one["cut"]])
                    yield Landmarks(
                        one["image"], one["world"], one["time"], aspect, cuts, one["sway"]
                    )

    def _finding(self, video: Path, reader: PoseReader, kept: Path) -> Iterator[Landmarks]:
        """A cache that cannot be written costs time later, but never this result."""
        frames, unsent, cut_off = estimate_poses(video, reader), None, None
        people = reader.people
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            with replacing(kept) as draft, draft.open("wb") as file:
                try:
                    for unsent in frames:
                        facts = unsent.times[0], unsent.aspect, unsent.follows_a_cut
                        row = (*facts, unsent.sway[0], unsent.image, unsent.world)
                        file.write(np.array(row, _row(people)).tobytes())
                        yield unsent
                    unsent = None
                except CutOffError as error:
                    unsent, cut_off = None, error
                    file.write(np.array((np.nan, 0, 0, 0, 0, 0), _row(people)).tobytes())
            self._trim(sparing=kept)
        except OSError as error:
            log.warning("poses are not kept in %s: %s", self.folder, error.strerror)
            yield from [unsent] if unsent else []
            yield from frames
        if cut_off:
            raise cut_off

    def is_writable(self) -> bool:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            TemporaryFile(dir=self.folder).close()
        except OSError:
            return False
        return True

    def sizes(self) -> dict[Path, int]:
        """Its files, those of killed runs too, from the one that was used longest ago."""
        found = []
        for path in self.folder.glob(f"*-v*{_SUFFIX}*"):
            with suppress(FileNotFoundError):  # another run may be trimming
                found.append((path.stat().st_mtime, path, path.stat().st_size))
        return {path: size for _, path, size in sorted(found)}

    def clear(self) -> None:
        for path in self.sizes():
            path.unlink(missing_ok=True)

    def _trim(self, sparing: Path) -> None:
        sizes = self.sizes()
        excess = sum(sizes.values()) - self.limit
        for path, size in sizes.items():
            if excess > 0 and path != sparing:
                path.unlink(missing_ok=True)
                excess -= size


def _row(people: int) -> np.dtype[np.void]:
    points = [("image", "<f4", (people, POINTS, 4)), ("world", "<f4", (people, POINTS, 3))]
    facts = [("time", "<f8"), ("aspect", "<f8"), ("cut", "?")]
    return np.dtype([*facts, ("sway", "<c16", 2), *points], align=True)
