"""Where a picture has changed, apart from the people who are being followed."""

from collections.abc import Sequence

import cv2
import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit, Region
from mtrgcn.capture.frame import Picture

_ROWS = 64
_NOISE, _OF_STRONGEST = 6, 0.3
"""A change counts from this many grey levels, and from this share of the strongest."""
FEWEST = 3
"""Pixels of a thumbnail that make a change."""
_ONE_BODY = np.ones((11, 5), np.uint8)
"""Changes that are within this many rows and columns of each other."""
_SMALLEST = 0.3
"""Of a body, in heights of the picture. A hand may be all that moves."""


class Stirring:
    def __init__(self) -> None:
        self._before: Floats | None = None

    def since_last_asked(self, picture: Picture, followed: Sequence[Fit]) -> Region | None:
        """Around the largest patch of change."""
        now = thumbnail(picture, followed)
        before, self._before = self._before, now
        if before is None or before.shape != now.shape:
            return None
        change = np.nan_to_num(np.abs(now - before))
        changed = change > np.maximum(noise(now), _OF_STRONGEST * change.max())
        if changed.sum() < FEWEST:
            return None
        joined = cv2.dilate(changed.astype(np.uint8), _ONE_BODY)
        patches = np.asarray(cv2.connectedComponents(joined)[1], np.int32)
        changed &= patches == np.bincount(patches[changed], change[changed]).argmax()
        first, last = (np.percentile(np.argwhere(changed), (3, 97), axis=0) + 0.5) / _ROWS
        y, x = (first + last) / 2
        return Region(complex(x, y), 1.5 * max(*(last - first), _SMALLEST))


def thumbnail(picture: Picture, left_out: Sequence[Fit]) -> Floats:
    """Grey levels, with NaN around the bodies that are `left_out`."""
    columns = max(round(_ROWS * picture.shape[1] / picture.shape[0]), 1)
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    small = cv2.resize(grey, (columns, _ROWS), interpolation=cv2.INTER_AREA).astype(np.float32)
    for fit in left_out:
        small[box(fit, margin=0.1)] = np.nan
    return small


def box(fit: Fit, margin: float, rows: int = _ROWS) -> tuple[slice, slice]:
    """A body's rows and columns, by default in a thumbnail. `margin` is in region sides."""
    points, spare = fit.image[:, :2] * (fit.aspect, 1), margin * fit.region.side
    ends = (np.array([points.min(0) - spare, points.max(0) + spare]) * rows).astype(int).clip(0)
    return slice(*ends[:, 1]), slice(*ends[:, 0])


def noise(levels: Floats) -> Floats:
    """The most that means nothing. It is less in the dark, where all changes are small."""
    return np.minimum(1.5 + levels / 10, _NOISE)
