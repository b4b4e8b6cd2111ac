"""KARD (Gaglio, Lo Re and Morana, 2014): 15 joints in millimetres, with x mirrored."""

import re
from pathlib import Path

import numpy as np

from converters.datasets.take import Take, Takes, each_file, kinect_v1

ACTIONS = (
    "horizontal arm wave", "high arm wave", "two-hand wave", "catch cap", "high throw", "draw X",
    "draw tick", "toss paper", "forward kick", "side kick", "take umbrella", "bend", "clap", "walk",
    "phone call", "drink", "sit down", "stand up",
)  # fmt: skip


def read(folder: Path) -> Takes:
    return each_file(folder, r"a(\d\d)_s(\d\d)_e\d\d_realworld\.txt", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    points = np.loadtxt(path).reshape(-1, 15, 3).swapaxes(0, 1) * (-0.001, 0.001, 0.001)
    (head, neck), right_arm, left_arm, (torso,), right_leg, left_leg = np.split(
        points, [2, 5, 8, 9, 12]
    )
    joints = [(left_leg[0] + right_leg[0]) / 2, torso, neck, head]
    for shoulder, elbow, hand in (left_arm, right_arm):
        joints += [shoulder, elbow, 0.2 * elbow + 0.8 * hand, hand]
    for hip, knee, foot in (left_leg, right_leg):
        joints += [hip, knee, foot, foot]
    clip = kinect_v1(np.stack(joints, 1), rate=30)
    return Take.whole("kard", path.stem, clip, ACTIONS[int(name[1]) - 1], subject=int(name[2]))
