"""Kinder-Gator (Aloba et al., Eurographics 2018): 58 motions by adults and by children."""

import re
from pathlib import Path

import numpy as np

from converters.clip import Clip, Floats
from converters.datasets.take import Take, Takes, each_file
from converters.layouts import UCLA

_LONGEST_OPENING = 2.0


def read(folder: Path) -> Takes:
    return each_file(folder, r"POSE-p(\d+)_\d+-(.+?)-+\d+\.csv", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    rows = np.loadtxt(path, delimiter=",", skiprows=1, usecols=range(61), ndmin=2)
    times, joints = (rows[:, 0] - rows[0, 0]) / 1000, rows[:, 1:].reshape(-1, 20, 3)
    start = _end_of_opening(joints, times)
    clip = Clip.from_kinect(joints[start:], times[start:] - times[start], UCLA)
    label = name[2].replace("-", " ").lower()
    return Take.whole("kinder-gator", path.stem, clip, label, subject=int(name[1]))


def _end_of_opening(joints: Floats, times: Floats) -> int:
    """Each take opens by lowering the arms from a T-pose, which is no part of the motion."""
    height = joints[times < min(_LONGEST_OPENING, times[-1] / 2), :, 1]
    drop = height[:, UCLA.pairs("shoulder")] - height[:, UCLA.pairs("wrist")]
    lowered = drop.min(1)
    return int(np.argmax(lowered >= lowered.max() - 0.03))
