"""Where a picture has changed, apart from the people who are being followed."""

from collections.abc import Sequence

import cv2
import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit, Region
from mtrgcn.capture.thumbnail import FEWEST, ROWS, masked, noise

_OF_STRONGEST = 0.3
"""A change counts from this share of the strongest."""
_ONE_BODY = np.ones((11, 5), np.uint8)
"""Changes that are within this many rows and columns of each other."""
_SMALLEST = 0.3
"""Of a body, in heights of the picture. A hand may be all that moves."""


class Stirring:
    def __init__(self) -> None:
        self._before: Floats | None = None

    def since_last_asked(self, thumbnail: Floats, followed: Sequence[Fit]) -> Region | None:
        """Around the largest patch of change."""
        now = masked(thumbnail, followed)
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
        first, last = (np.percentile(np.argwhere(changed), (3, 97), axis=0) + 0.5) / ROWS
        y, x = (first + last) / 2
        return Region(complex(x, y), 1.5 * max(*(last - first), _SMALLEST))
