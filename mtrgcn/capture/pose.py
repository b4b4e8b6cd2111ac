"""Landmarks from pictures, for as many people as are asked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

import numpy as np

from converters.errors import InputError
from converters.landmarks import POINTS, Landmarks
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.landmarker import Landmarker
from mtrgcn.capture.people import distinct_bodies

_SCOUT_EVERY = 0.6
"""Seconds between searches for more people, while only one is in view."""
_LINGER = 2.0
"""Seconds for which every frame is searched after a moment with nobody in view, or with two.

The detector misses some people in most frames, and one may be behind the other."""


class PoseEstimator:
    """Finds up to `people` bodies in the frames of one recording, in no fixed order.

    A landmarker that follows fewer bodies than it was asked for searches every frame for more, at
    twice the cost. So one person alone is followed by a landmarker that asks for one.
    """

    def __init__(self, people: int = 1, *, pruned: bool = True) -> None:
        self._people = people
        self._landmarkers = {count: Landmarker(count, pruned=pruned) for count in {1, people}}
        self._started = False

    def estimate(self, picture: Picture, time: float) -> Landmarks:
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
            raise InputError(
                "a frame must be a uint8 array of shape (height, width, 3),"
                f" not {picture.dtype} of shape {picture.shape}"
            )
        if not self._started:
            self._started, self._origin, self._unsettled, self._scouted = True, time, time, -inf
        if self._people > 1 and time - self._scouted >= _SCOUT_EVERY:
            crowd = self._found(self._people, picture, time)
            if len(distinct_bodies(crowd)) != 1:
                self._unsettled = time
            if time - self._unsettled < _LINGER:
                return crowd
            self._scouted = time
        return self._found(1, picture, time)

    def _found(self, count: int, picture: Picture, time: float) -> Landmarks:
        image = np.zeros((1, self._people, POINTS, 4), np.float32)
        world = np.zeros((1, self._people, POINTS, 3), np.float32)
        found = self._landmarkers[count].find(picture, time - self._origin)
        for slots, bodies in zip((image[0], world[0]), found, strict=True):
            slots[: len(bodies)] = bodies[: self._people]
        return Landmarks(image, world, np.array([time]), picture.shape[1] / picture.shape[0])

    def restart(self) -> bool:
        """Returns whether it is as good as new, for another recording."""
        self._started = False
        return all(landmarker.restart() for landmarker in self._landmarkers.values())

    def close(self) -> None:
        for landmarker in self._landmarkers.values():
            landmarker.close()


_spare: dict[int, PoseEstimator] = {}


@contextmanager
def borrowed_estimator(people: int) -> Iterator[PoseEstimator]:
    """One is kept from video to video: making it takes as long as a second's poses."""
    estimator, reusable = _spare.pop(people, None) or PoseEstimator(people), False
    try:
        yield estimator
        reusable = estimator.restart()
    finally:
        if not (reusable and _spare.setdefault(people, estimator) is estimator):
            estimator.close()
