"""UTD-MHAD (Chen, Jafari and Kehtarnavaz, ICIP 2015): skeletons, and videos of the same takes."""

import re
from pathlib import Path

from scipy.io import loadmat

from converters.clip import Clip
from converters.datasets.take import FindPoses, Take, Takes, each_file, kinect_v1

ACTIONS = (
    "swipe left", "swipe right", "wave", "clap", "throw", "cross arms", "basketball shot", "draw X",
    "draw circle clockwise", "draw circle anticlockwise", "draw triangle", "bowling", "boxing",
    "baseball swing", "tennis swing", "arm curl", "tennis serve", "push", "knock", "catch",
    "pick up and throw", "jog in place", "walk in place", "sit to stand", "stand to sit", "lunge",
    "squat",
)  # fmt: skip
RATE = 20
"""The skeletons have no times; this rate gives a take the length of its video."""
_NAME = r"a(\d+)_s(\d+)_t\d+_"
_TO_SDK_ORDER = [3, 2, 1, 0, *range(4, 20)]


def read(folder: Path) -> Takes:
    def take(path: Path, name: re.Match[str]) -> Take:
        joints = loadmat(path)["d_skel"].transpose(2, 0, 1)[:, _TO_SDK_ORDER]
        return _take("utd-mhad", path, name, kinect_v1(joints, RATE))

    return each_file(folder, _NAME + r"skeleton\.mat", take)


def read_videos(folder: Path, find_poses: FindPoses) -> Takes:
    def take(path: Path, name: re.Match[str]) -> Take:
        return _take("utd-mhad-video", path, name, find_poses(path))

    return each_file(folder, _NAME + r"color\.(?:mp4|avi)", take)


def _take(source: str, path: Path, name: re.Match[str], clip: Clip) -> Take:
    return Take.whole(source, path.stem, clip, ACTIONS[int(name[1]) - 1], subject=int(name[2]))
