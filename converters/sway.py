"""How a camera has moved, so that its turns, knocks and zooms are not taken for a person's."""

import numpy as np
from numpy.typing import NDArray

from converters.clip import Floats

type Sway = NDArray[np.complex128]
"""(frames, 2): a and b. What is at x + iy in a `Clip`'s image space was first at a(x + iy) + b."""


def no_sway() -> Sway:
    return np.array([[1, 0]], complex)


def without_sway(poses: Floats, sway: Sway) -> Floats:
    """(T, M, V, 4), as the camera would have seen them from where it is in the last frame."""
    scale, shift = sway.T[..., None, None]
    places = (scale * (poses[..., 0] + 1j * poses[..., 1]) + shift - shift[-1]) / scale[-1]
    result = poses.copy()
    result[..., 0], result[..., 1] = places.real, places.imag
    return result
