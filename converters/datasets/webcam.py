"""Landmark recordings from webcams: a folder for each person, and the label as the file's name."""

import re
from pathlib import Path

from converters.datasets.take import Take, Takes, each_file
from converters.landmarks_csv import read_landmarks


def read(folder: Path) -> Takes:
    return each_file(folder, r"(.+)\.(?:txt|csv)", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    person, clip = path.parent.name, read_landmarks(path).to_clip("image")
    return Take.whole("webcam", f"{person}/{name[1]}", clip, name[1].lower(), subject=person)
