"""Both pose networks were made for one person, so each is shown one at a time.

The landmark network blends two who are side by side, and the detector overlooks the second.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from mtrgcn.capture.fit import ANKLES, EARS, ELBOWS, HIPS, KNEES, SHOULDERS, WRISTS, Fit
from mtrgcn.capture.frame import Picture

_NEAR, _THICK = 0.6, 0.1
"""Of a region's side: how far off another body still shows in it, and the width of a limb."""
_THIN = 0.06
"""The width of a limb where it could hide someone whose place is not yet known."""
_LOOSE = 0.15
"""The width of a limb with room for hair, hands and clothes."""
_TRUNK_AND_LEGS, _ARMS = [EARS, SHOULDERS, HIPS, KNEES, ANKLES], [SHOULDERS, ELBOWS, WRISTS]


def screened(picture: Picture, own: Fit, others: Sequence[Fit]) -> Picture:
    """With the others painted grey, except where `own` is. All are as they were last seen."""
    near = [o for o in others if abs(o.region.centre - own.region.centre) < _NEAR * own.region.side]
    if not near:
        return picture
    result, spared = picture.copy(), np.zeros(picture.shape[:2], np.uint8)
    for other in near:
        _paint(result, other, _THICK, _TRUNK_AND_LEGS)
    _paint(spared, own, _THICK, _TRUNK_AND_LEGS, _ARMS)
    cv2.copyTo(picture, spared, result)
    return result


def without(picture: Picture, bodies: Sequence[Fit]) -> Picture:
    """With all of `bodies` painted grey."""
    result = picture.copy() if bodies else picture
    for body in bodies:
        _paint(result, body, _THIN, _TRUNK_AND_LEGS, _ARMS)
    return result


def silhouette(shape: tuple[int, ...], bodies: Sequence[Fit]) -> NDArray[np.bool_]:
    """The pixels that `bodies` may cover."""
    canvas = np.zeros(shape, np.uint8)
    for body in bodies:
        _paint(canvas, body, _LOOSE, _TRUNK_AND_LEGS, _ARMS)
    return canvas > 0


def _paint(canvas: Picture, fit: Fit, limb: float, *chains: list[int]) -> None:
    joints, grey = fit.joints * len(canvas), (128, 128, 128)
    points = np.stack([joints.real, joints.imag], -1).astype(np.int32)
    lines = [points[chain, side] for chain in chains for side in (0, 1)]
    width = np.clip(limb * fit.region.side, 0, 1) * len(canvas)
    cv2.polylines(canvas, lines, isClosed=False, color=grey, thickness=1 + int(width))
    cv2.fillConvexPoly(canvas, np.concatenate([points[SHOULDERS], points[HIPS, ::-1]]), grey)
