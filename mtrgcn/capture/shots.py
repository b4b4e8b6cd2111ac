"""The cuts of an edited video, after which a body in the same place may be anybody's."""

import numpy as np

from converters.clip import Floats
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.thumbnail import shrunk

_SUDDEN, _OF_RECENT = 0.12, 1.3
"""At a cut, half of the picture changes by this share, plus this many times its recent changes."""
_FADING = 0.8
"""Of a change, with each picture. A repeated frame must not make a pan look sudden."""
_GRAIN = 10.0
"""Levels of 255 that are added to all, so that noise in the dark is no change."""


class Shots:
    def __init__(self) -> None:
        self._before: Floats | None = None
        self._recent = _SUDDEN  # the camera may be moving at the start

    def is_cut_before(self, picture: Picture) -> bool:
        before, self._before = self._before, (now := np.log(shrunk(picture, 16, 12) + _GRAIN))
        if before is None:
            return False
        exposure = np.median(now - before)
        change = float(np.median(np.abs(now - before - exposure)))
        recent, self._recent = self._recent, max(change, _FADING * self._recent)
        return change > _SUDDEN + _OF_RECENT * recent
