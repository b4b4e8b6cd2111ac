"""Live poses at less cost: while bodies keep to their course, every second frame is foretold."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from converters.clip import SEEN
from converters.landmarks import Landmarks
from mtrgcn.capture.frame import Picture

INTERVAL = 0.045
"""Seconds between looks, at least: every frame at 20 fps, every second one at 30."""
_ON_COURSE = 0.02
"""The share of the picture by which any seen landmark may miss its forecast."""


class Coasting:
    def __init__(self, look: Callable[[Picture, float], Landmarks]) -> None:
        self._look = look
        self._looks: list[Landmarks] = []
        self._on_course = False

    def estimate(self, picture: Picture, time: float) -> Landmarks:
        if self._on_course and time - self._looks[-1].times[0] < INTERVAL:
            return self._forecast(time)
        found = self._look(picture, time)
        self._on_course = len(self._looks) == 2 and self._was_foretold(found)
        self._looks = [*self._looks[-1:], found]
        return found

    def _forecast(self, time: float) -> Landmarks:
        """In the picture, along a straight line; visibility and metres stay as they were."""
        before, last = self._looks
        share = (time - last.times[0]) / (last.times[0] - before.times[0])
        image = last.image.copy()
        image[..., :2] += share * (last.image - before.image)[..., :2]
        return replace(last, image=image, times=np.array([time]))

    def _was_foretold(self, found: Landmarks) -> bool:
        present = [look.image.any((2, 3)).tolist() for look in (*self._looks, found)]
        misses = np.abs(found.image - self._forecast(found.times[0]).image)[..., :2]
        close = (misses[found.image[..., 3] >= SEEN] < _ON_COURSE).all()
        return bool(close) and present[0] == present[1] == present[2]
