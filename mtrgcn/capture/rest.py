"""A body cannot move while its picture stays the same, though grain makes its landmarks dance."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.thumbnail import FEWEST, box, noise

_CELLS = 40
_REACH = 0.1
"""Of a region's side, around a body: a hand may be further out than it was thought to be."""
_GRAIN = 6
"""Times the median change: four deviations of a grainy camera's noise."""
_SETTLED = 0.3
"""Seconds. A pose takes a few looks to come right, and actions have short pauses."""


@dataclass(frozen=True)
class Rest:
    """How a body's part of the picture has looked since `time`."""

    time: float
    _body: Fit
    _levels: Floats

    @classmethod
    def of(cls, body: Fit, picture: Picture, time: float) -> Self:
        return cls(time, body, _levels(body, picture))

    def lasts(self, picture: Picture) -> bool:
        change = np.abs(_levels(self._body, picture) - self._levels)
        usual = noise(self._levels)
        grain = np.clip(_GRAIN * np.median(change), usual, 2 * usual)
        return bool(np.sum(change > grain) < FEWEST)

    def has_settled(self, time: float) -> bool:
        return abs(time - self.time) > _SETTLED


def _levels(body: Fit, picture: Picture) -> Floats:
    """The first step reads few pixels, also of a 4K picture."""
    part = picture[box(body, _REACH, len(picture))]
    some = cv2.resize(part if part.size else picture, (4 * _CELLS, 4 * _CELLS))
    cells = cv2.resize(some, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA)
    return cv2.cvtColor(cells, cv2.COLOR_RGB2GRAY).astype(np.float32)
