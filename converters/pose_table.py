"""Poses for other tools: a row for each person in each frame."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from converters.landmarks import POINTS, Landmarks

_IMAGE = [f"{value}{point}" for point in range(POINTS) for value in ("x", "y", "z", "visibility")]
_WORLD = [f"world_{axis}{point}" for point in range(POINTS) for axis in "xyz"]


def write_pose_table(frames: Iterable[Landmarks], path: Path) -> None:
    """MediaPipe's own coordinates. The world columns are empty where the source has none."""
    with path.open("w", encoding="utf-8", newline="") as file:
        print("frame", "time", "person", *_IMAGE, *_WORLD, sep=",", file=file)
        for index, frame in enumerate(frames):
            for person in np.flatnonzero(frame.image[0, :, :, 3].any(1)):
                values = frame.image[0, person].ravel().tolist()
                values += [] if frame.world is None else frame.world[0, person].ravel().tolist()
                cells = ("%.5f," * len(values) % tuple(values))[:-1]
                padding = "," * (len(_IMAGE) + len(_WORLD) - len(values))
                file.write(f"{index},{frame.times[0]:.3f},{person},{cells}{padding}\n")
