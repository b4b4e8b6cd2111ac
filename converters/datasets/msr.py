"""MSR Action3D (Li, Zhang and Liu, 2010)."""

import re
from pathlib import Path

import numpy as np

from converters.datasets.take import Take, Takes, each_file, kinect_v1

ACTIONS = (
    "high arm wave", "horizontal arm wave", "hammer", "hand catch", "forward punch", "high throw",
    "draw X", "draw tick", "draw circle", "clap", "two-hand wave", "side boxing", "bend",
    "forward kick", "side kick", "jogging", "tennis swing", "tennis serve", "golf swing",
    "pick up and throw",
)  # fmt: skip
_TO_SDK_ORDER = [6, 3, 2, 19, 0, 7, 9, 11, 1, 8, 10, 12, 4, 13, 15, 17, 5, 14, 16, 18]


def read(folder: Path) -> Takes:
    return each_file(folder, r"a(\d\d)_s(\d\d)_e\d\d_skeleton3D\.txt", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    clip = kinect_v1(np.loadtxt(path).reshape(-1, 20, 4)[:, _TO_SDK_ORDER, :3], rate=15)
    label = ACTIONS[int(name[1]) - 1]
    return Take.whole("msr-action3d", path.stem, clip, label, subject=int(name[2]))
