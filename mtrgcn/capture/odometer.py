"""Measuring the camera's own movement, from how the room slides through the picture."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from converters.clip import Floats
from converters.sway import Sway, no_sway
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.screening import silhouette
from mtrgcn.capture.thumbnail import ROWS, noise

type _Mask = NDArray[np.bool_]
_WIDE = 0.6
"""Of the picture's shorter side. A change of the room that is narrower may be a passer-by."""
_EXPLAINED = 0.5
"""The share of the room's change that a movement of the camera must account for."""
_UNSETTLING = 2.0
"""The weight of what had stayed in place, and would not have if the camera had moved."""
_MOST_CORNERS, _FEWEST_CORNERS = 40, 4
_APART, _PATCH, _ASTRAY = 4, 9, 0.4
"""Pixels: between corners, across what is followed of each, and by which one may miss the rest."""


class Odometer:
    def __init__(self) -> None:
        self._sway = no_sway()
        self._before: Floats = np.zeros((0, 0))
        self._room = np.zeros((0, 0), bool)

    def read(self, thumbnail: Floats, bodies: Sequence[Fit]) -> Sway:
        """Since the first picture. Before a blank wall, the camera counts as fixed."""
        # Undoing a movement blurs a sharp picture, which would count as a change.
        thumbnail = cv2.GaussianBlur(thumbnail, (3, 3), 0).astype(np.float32)
        room = ~silhouette(thumbnail.shape, bodies)
        if self._before.shape == thumbnail.shape:
            scale, shift = self._sway[0]
            self._sway = scale * _step(self._before, thumbnail, room & self._room) + (0, shift)
        self._before, self._room = thumbnail, room
        return self._sway


def _step(before: Floats, now: Floats, room: _Mask) -> Sway:
    """A bare room has edges but no corners. Then the bodies' may serve, if the edges agree."""
    change = _change(before, now, room)
    (columns,) = change.any(0).nonzero()
    if not len(columns) or np.ptp(columns) <= _WIDE * min(now.shape):
        return no_sway()
    best: Floats = np.eye(2, 3)
    least, weights = (1 - _EXPLAINED) * change.sum(), np.where(change, 1.0, _UNSETTLING) * room
    for where in (room, np.ones_like(room)):
        if (back := _way_back(before, now, where)) is not None:
            undone = now.copy()  # what has left the picture stays unexplained
            cv2.warpAffine(now, back, now.shape[::-1], undone, borderMode=cv2.BORDER_TRANSPARENT)
            if (left := _change(before, undone, weights).sum()) < least:
                best, least = back, left
    scale, shift = best[0, ::2] + 1j * best[1, ::2]
    centre = complex(now.shape[1] - 1, ROWS - 1) / 2
    return np.array([[scale, (centre - scale * centre - shift) / ROWS]])


def _change(before: Floats, now: Floats, weights: _Mask | Floats) -> Floats:
    """The root keeps a bright shirt from outvoting a pale wall."""
    return np.sqrt(np.maximum(np.abs(now - before) - noise(before) / 2, 0)) * weights


def _way_back(before: Floats, now: Floats, where: _Mask) -> Floats | None:
    """(2, 3): the shift, turn and zoom that takes most corners to where they were."""
    old, new = before.astype(np.uint8), now.astype(np.uint8)
    corners = cv2.goodFeaturesToTrack(old, _MOST_CORNERS, 0.01, _APART, mask=where.view(np.uint8))
    if corners is None:
        return None
    moved, found, _ = cv2.calcOpticalFlowPyrLK(old, new, corners, None, winSize=(_PATCH, _PATCH))
    if found.sum() < _FEWEST_CORNERS:
        return None
    pairs = moved[found == 1], corners[found == 1]
    back, agreeing = cv2.estimateAffinePartial2D(*pairs, ransacReprojThreshold=_ASTRAY)
    return back.astype(float) if agreeing.any() else None
