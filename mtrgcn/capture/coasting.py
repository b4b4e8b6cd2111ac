"""Live poses at less cost: while bodies keep to their course, frames between looks are foretold."""

from collections.abc import Callable
from dataclasses import replace
from math import inf

import numpy as np

from converters.clip import SEEN
from converters.landmarks import Landmarks
from mtrgcn.capture.frame import Picture

INTERVAL = 0.045
"""Seconds between looks, at least: every frame at 20 fps, every second one at 30."""
_LEEWAY = {0.01: 0.08, 0.02: INTERVAL}
"""Seconds without a look, if no seen landmark missed its forecast by this share of the picture."""


class Coasting:
    def __init__(self, look: Callable[[Picture, float], Landmarks]) -> None:
        self._look = look
        self._looks: list[Landmarks] = []
        self._due = -inf

    def estimate(self, picture: Picture, time: float) -> Landmarks:
        if time < self._due:
            return self._forecast(time)
        found = self._look(picture, time)
        miss = self._miss(found) if len(self._looks) == 2 else inf
        self._due = time + next((leeway for most, leeway in _LEEWAY.items() if miss < most), 0)
        self._looks = [*self._looks[-1:], found]
        return found

    def _forecast(self, time: float) -> Landmarks:
        """In the picture, along a straight line; visibility and metres stay as they were."""
        before, last = self._looks
        share = (time - last.times[0]) / (last.times[0] - before.times[0])
        image = last.image.copy()
        image[..., :2] += share * (last.image - before.image)[..., :2]
        sway = last.sway + share * (last.sway - before.sway)
        return replace(last, image=image, times=np.array([time]), sway=sway)

    def _miss(self, found: Landmarks) -> float:
        present = [look.image.any((2, 3)).tolist() for look in (*self._looks, found)]
        misses = np.abs(found.image - self._forecast(found.times[0]).image)[..., :2]
        widest = float(misses[found.image[..., 3] >= SEEN].max(initial=0))
        return widest if present[0] == present[1] == present[2] else inf
