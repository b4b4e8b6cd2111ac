"""Small grey copies of pictures, for telling whether a place has changed."""

from collections.abc import Sequence

import cv2
import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture

ROWS = 64
FEWEST = 3
"""Pixels that make a change."""
_NOISE = 6
"""Grey levels, in good light."""


def thumbnail(picture: Picture, left_out: Sequence[Fit]) -> Floats:
    """Grey levels, with NaN around the bodies that are `left_out`."""
    columns = max(round(ROWS * picture.shape[1] / picture.shape[0]), 1)
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, (columns, ROWS), interpolation=cv2.INTER_AREA).astype(np.float32)
    for fit in left_out:
        small[box(fit, margin=0.1)] = np.nan
    return small


def box(fit: Fit, margin: float, rows: int = ROWS) -> tuple[slice, slice]:
    """A body's rows and columns, by default in a thumbnail. `margin` is in region sides."""
    points, spare = fit.image[:, :2] * (fit.aspect, 1), margin * fit.region.side
    ends = (np.array([points.min(0) - spare, points.max(0) + spare]) * rows).astype(int).clip(0)
    return slice(*ends[:, 1]), slice(*ends[:, 0])


def noise(levels: Floats) -> Floats:
    """The most that means nothing. It is less in the dark, where all changes are small."""
    return np.minimum(1.5 + levels / 10, _NOISE)
