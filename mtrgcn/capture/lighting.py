"""The pose networks find nobody in a dim room, such as a hall that is darkened for its screen."""

import cv2
import numpy as np

from mtrgcn.capture.frame import Picture

_CELLS = 16
_NEIGHBOURS = np.ones((5, 5), np.uint8)
"""A cell is as bright as the brightest of these, so that dark clothes in good light stay dark."""
_BRIGHT_ENOUGH, _MOST_GAIN = 80, 12
"""A level of 255, and the gain past which there is only noise to bring out."""


def brightened(square: Picture) -> Picture:
    """Only where it is dark: a lit person on a dark stage is left alone, and so is a screen."""
    cells = cv2.resize(square, (_CELLS, _CELLS), interpolation=cv2.INTER_AREA).max(2)
    levels = cv2.dilate(cells, _NEIGHBOURS).astype(np.float32)
    if levels.min() >= _BRIGHT_ENOUGH:
        return square
    gains = _BRIGHT_ENOUGH / levels.clip(_BRIGHT_ENOUGH / _MOST_GAIN, _BRIGHT_ENOUGH)
    smooth = cv2.resize(cv2.merge([gains] * 3), square.shape[:2])
    return np.asarray(cv2.multiply(square, smooth, dtype=cv2.CV_8U), np.uint8)
