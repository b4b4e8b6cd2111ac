"""JHMDB (Jhuang et al., ICCV 2013): one-second film clips, in a folder for each class."""

import re
import zlib
from pathlib import Path

from converters.datasets.take import FindPoses, Take, Takes, each_file

_GROUPS = 10


def read(folder: Path, find_poses: FindPoses) -> Takes:
    """Performers are not named, so `subject` is one of ten groups of whole films."""

    def take(path: Path, _: re.Match[str]) -> Take:
        label = path.parent.name
        film = path.stem.rpartition(f"_{label}_")[0]
        group = zlib.crc32(film.encode()) % _GROUPS + 1
        return Take.whole("jhmdb", path.stem, find_poses(path), label, subject=group)

    return each_file(folder, r".+\.(?:mp4|avi)", take)
