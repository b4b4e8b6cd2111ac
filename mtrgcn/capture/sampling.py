"""Poses for every frame of a video, from a look at only some of them."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from converters.errors import CutOffError
from converters.landmarks import Landmarks
from mtrgcn.capture.coasting import INTERVAL
from mtrgcn.capture.look import Look
from mtrgcn.capture.people import People
from mtrgcn.capture.pose import PoseEstimator
from mtrgcn.capture.pose_networks import borrowed_networks
from mtrgcn.capture.video import Undrawn

_HELD = 20
"""Looks that wait for someone who is found only later."""


def sampled_poses(
    frames: Iterator[Undrawn], people: int, *, every_frame: bool
) -> Iterator[Landmarks]:
    """Of a video that is cut off, all that is held back comes before the error."""
    following, before, cut_off = People(people), None, list[CutOffError]()

    def readable() -> Iterator[Undrawn]:
        try:
            yield from frames
        except CutOffError as error:
            cut_off.append(error)

    with borrowed_networks() as networks:
        due = _due(readable(), 0 if every_frame else INTERVAL)
        for passed, look in _with_hindsight(due, PoseEstimator(networks, people)):
            after, new = following.follow(look.landmarks())
            if before:
                same = [person for person in new if not new[person]]
                yield from (_between(before, after, same, time) for time in passed)
            yield (before := after)
    if cut_off:
        raise cut_off[0]


def _with_hindsight(
    due: Iterator[tuple[list[float], Undrawn]], estimator: PoseEstimator
) -> Iterator[tuple[list[float], Look]]:
    held: deque[tuple[list[float], Look]] = deque()
    for passed, frame in due:
        earlier = [look for _, look in held]
        held.append((passed, latest := estimator.look(frame.draw(), frame.time, earlier)))
        while len(held) > (0 if latest.is_full else _HELD):
            yield held.popleft()
    yield from held


def _due(frames: Iterator[Undrawn], interval: float) -> Iterator[tuple[list[float], Undrawn]]:
    """The frames to look at, the first and last among them, with the times passed over before."""
    due, waiting = 0.0, list[float]()
    for frame in frames:
        waiting.append(frame.time)
        if frame.time >= due:
            yield waiting[:-1], frame
            due, waiting = frame.time + interval, []
    if waiting:
        yield waiting[:-1], frame


def _between(before: Landmarks, after: Landmarks, same: list[int], time: float) -> Landmarks:
    """Those of `same` who are in both frames move in a straight line; the others stay."""
    passed = (time - before.times[0]) / (after.times[0] - before.times[0])
    share = np.zeros((1, before.image.shape[1], 1, 1), np.float32)
    share[:, same] = passed
    share *= before.image.any((2, 3), keepdims=True)
    assert before.world is not None and after.world is not None
    return replace(
        before,
        image=before.image + share * (after.image - before.image),
        world=before.world + share * (after.world - before.world),
        times=np.array([time]),
        sway=before.sway + passed * (after.sway - before.sway) if same else before.sway,
    )
