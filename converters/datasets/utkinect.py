"""UTKinect (Xia, Chen and Aggarwal, 2012): long recordings of ten actions each."""

import re
from pathlib import Path

import numpy as np

from converters.annotations.segment import Segment
from converters.clip import Clip
from converters.datasets.take import Take, Takes, each_file
from converters.layouts import UCLA

_RATE = 30
"""Of the frame numbers, which step unevenly."""


def read(folder: Path) -> Takes:
    return each_file(folder, r"joints_(s(\d\d)_e\d\d)\.txt", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    rows = np.loadtxt(path)
    numbers, first = np.unique(rows[:, 0], return_index=True)
    clip = Clip.from_kinect(rows[first, 1:].reshape(-1, 20, 3), numbers / _RATE, UCLA)
    listing = path.with_name("actionLabel.txt").read_text("ascii")
    block = re.split(r"s\d\d_e\d\d", listing.split(name[1])[1])[0]
    segments = [
        Segment(label, int(start) / _RATE, int(end) / _RATE)
        for label, start, end in re.findall(r"(\w+): +(\d+) +(\d+)", block)
    ]
    return Take("utkinect", path.stem, clip, segments, {"subject": int(name[2])})
