"""A body cannot move while its picture stays the same, though grain makes its landmarks dance."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.thumbnail import FEWEST, box, grey, noise

_CELLS = 40
_REACH = 0.1
"""Of a region's side, around a body: a hand may be further out than it was thought to be."""
_GRAIN = 6
"""Times the median change: four deviations of a grainy camera's noise."""
_SETTLED = 0.3
"""Seconds. A pose takes a few looks to come right, and actions have short pauses."""


@dataclass(frozen=True)
class Rest:
    """How a body's part of the picture has looked since `time`: -inf, if since it was found."""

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
    part = picture[box(body, _REACH, len(picture))]
    return grey(part if part.size else picture, _CELLS, _CELLS)
