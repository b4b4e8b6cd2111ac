"""Landmarks for every frame of a file: estimated from a video, or read from a table."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from converters import landmarks_csv
from converters.landmarks import Landmarks


def read_poses(
    path: Path,
    people: int = 1,
    fps: float = landmarks_csv.DEFAULT_FPS,
    aspect: float = landmarks_csv.DEFAULT_ASPECT,
) -> Iterator[Landmarks]:
    """One frame at a time. `fps` and `aspect` describe a table, which does not store them."""
    if path.suffix.lower() in landmarks_csv.SUFFIXES:
        yield from landmarks_csv.read_landmarks(path, fps, aspect).frames()
        return
    # Tables need neither MediaPipe nor FFmpeg, which take a second to load.
    from mtrgcn.capture.pose import PoseEstimator
    from mtrgcn.capture.video import read_video

    with closing(PoseEstimator(people)) as estimator:
        for frame in read_video(path):
            yield estimator.estimate(frame.picture, frame.time)
