"""Poses for every frame of a video, from a look at only some of them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from converters.errors import CutOffError
from converters.landmarks import Landmarks
from mtrgcn.capture.coasting import INTERVAL
from mtrgcn.capture.people import People
from mtrgcn.capture.pose import borrowed_estimator
from mtrgcn.capture.video import Undrawn


def sampled_poses(
    frames: Iterator[Undrawn], people: int, *, every_frame: bool
) -> Iterator[Landmarks]:
    following, before = People(people), None
    with borrowed_estimator(people) as estimator:
        for passed, frame in _looks(frames, 0 if every_frame else INTERVAL):
            after, new = following.follow(estimator.estimate(frame.draw(), frame.time))
            if before:
                same = [person for person in new if not new[person]]
                yield from (_between(before, after, same, time) for time in passed)
            yield (before := after)


def _looks(frames: Iterator[Undrawn], interval: float) -> Iterator[tuple[list[float], Undrawn]]:
    """The frames to look at, the first and last among them, with the times passed over before."""
    due, waiting, cut_off = 0.0, list[float](), None
    try:
        for frame in frames:
            waiting.append(frame.time)
            if frame.time >= due:
                yield waiting[:-1], frame
                due, waiting = frame.time + interval, []
    except CutOffError as error:
        cut_off = error
    if waiting:
        yield waiting[:-1], frame
    if cut_off:
        raise cut_off


def _between(before: Landmarks, after: Landmarks, same: list[int], time: float) -> Landmarks:
    """Those of `same` who are in both frames move in a straight line; the others stay."""
    share = np.zeros((1, before.image.shape[1], 1, 1), np.float32)
    share[:, same] = (time - before.times[0]) / (after.times[0] - before.times[0])
    share *= before.image.any((2, 3), keepdims=True)
    assert before.world is not None and after.world is not None
    return replace(
        before,
        image=before.image + share * (after.image - before.image),
        world=before.world + share * (after.world - before.world),
        times=np.array([time]),
    )
