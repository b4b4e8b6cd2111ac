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


def shrunk(picture: Picture, columns: int, rows: int) -> Picture:
    """Each pixel is a mean of 16 samples, so a 4K picture costs little more than a small one."""
    some = cv2.resize(picture, (4 * columns, 4 * rows))
    return np.asarray(cv2.resize(some, (columns, rows), interpolation=cv2.INTER_AREA), np.uint8)


def grey(picture: Picture, columns: int, rows: int) -> Floats:
    return cv2.cvtColor(shrunk(picture, columns, rows), cv2.COLOR_RGB2GRAY).astype(np.float32)


def thumbnail_of(picture: Picture) -> Floats:
    return grey(picture, max(round(ROWS * picture.shape[1] / picture.shape[0]), 1), ROWS)


def masked(thumbnail: Floats, bodies: Sequence[Fit]) -> Floats:
    """With NaN around `bodies`."""
    result = thumbnail.copy()
    for body in bodies:
        result[box(body, margin=0.1)] = np.nan
    return result


def box(fit: Fit, margin: float, rows: int = ROWS) -> tuple[slice, slice]:
    """A body's rows and columns, by default in a thumbnail. `margin` is in region sides."""
    points, spare = fit.image[:, :2] * (fit.aspect, 1), margin * fit.region.side
    ends = (np.array([points.min(0) - spare, points.max(0) + spare]) * rows).astype(int).clip(0)
    return slice(*ends[:, 1]), slice(*ends[:, 0])


def noise(levels: Floats) -> Floats:
    """The most that means nothing. It is less in the dark, where all changes are small."""
    return np.minimum(1.5 + levels / 10, _NOISE)
