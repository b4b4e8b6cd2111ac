"""UR Fall Detection (Kwolek and Kepski, 2014): falls and daily activities, labelled by frame."""

import csv
import re
from itertools import groupby
from pathlib import Path

from converters.annotations.segment import Segment
from converters.datasets.take import FindPoses, Take, Takes, each_file

_RATE = 30
_LABELS = {
    "fall": {"-1": "upright", "0": "falling", "1": "lying"},
    "adl": {"-1": "upright", "0": "lying down", "1": "lying"},
}


def read(folder: Path, find_poses: FindPoses) -> Takes:
    """Performers are not named, so `subject` is the recording's number."""

    def take(path: Path, name: re.Match[str]) -> Take:
        recording, kind, number = name.groups()
        table = path.with_name(f"urfall-cam0-{kind}s.csv").read_text("ascii").splitlines()
        rows = (row for row in csv.DictReader(table) if row["name"] == recording)
        segments = []
        for code, run in groupby(rows, lambda row: row["label"]):
            frames = [int(row["frame"]) for row in run]
            start, end = (frames[0] - 1) / _RATE, frames[-1] / _RATE
            segments.append(Segment(_LABELS[kind][code], start, end))
        return Take("urfall", recording, find_poses(path), segments, {"subject": int(number)})

    return each_file(folder, r"((fall|adl)-(\d+))-cam0\.mp4", take)
