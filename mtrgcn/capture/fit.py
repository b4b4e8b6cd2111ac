"""What the pose networks say of one picture. Places are x + iy, in heights of the picture."""

from cmath import phase, rect
from dataclasses import dataclass, replace
from functools import cached_property
from math import cos
from typing import Self

import numpy as np
from numpy.typing import NDArray

from converters.clip import Floats
from converters.landmarks import LEFT, RIGHT

type Places = NDArray[np.complex128]
LIKELY = 0.5
"""MediaPipe's own bar, for a detection's score and for a body's presence in a region."""
_PARTS = ("ear", "shoulder", "elbow", "wrist", "hip", "knee", "ankle")
_JOINTS = np.array([(LEFT[part], RIGHT[part]) for part in _PARTS])
EARS, SHOULDERS, ELBOWS, WRISTS, HIPS, KNEES, ANKLES = range(len(_PARTS))
_HALF_A_TRUNK = 0.08
"""Its width, as a share of a region's side."""
_MARGIN = 1.25
"""A region's side, in the diameter of the circle around its body."""
_TILTED = 0.6
"""Radians by which an upright body may lean."""


@dataclass(frozen=True)
class Region:
    """A square around a whole body, centred on its hips, in which the landmark network looks."""

    centre: complex
    side: float
    tilt: float = 0
    """Radians, from upright."""

    @classmethod
    def of_body(cls, hips: complex, top: complex) -> Self:
        """`top` is over the head, on the circle around the whole body."""
        return cls(hips, 2 * _MARGIN * abs(top - hips), phase((top - hips) * 1j))

    def place[T: (complex, Places)](self, inside: T) -> T:
        """Where in the picture a point of it is, from 0 at its top left to 1 + i."""
        return self.centre + (inside - 0.5 - 0.5j) * rect(self.side, self.tilt)

    def is_upright(self, up: float = 0) -> bool:
        return cos(self.tilt - up) > cos(_TILTED)

    def could_hold(self, stirred: Self) -> bool:
        """Whether it is that of an upright body which may have made this change."""
        return self.is_upright() and abs(self.centre - stirred.centre) < self.side / 2

    def mirrored(self, aspect: float) -> Self:
        return replace(self, centre=aspect - self.centre.conjugate(), tilt=-self.tilt)


@dataclass(frozen=True)
class Detection:
    score: float
    head: complex
    region: Region


@dataclass(frozen=True)
class Fit:
    """The landmark network's answer for a region. It gives one for furniture too."""

    image: Floats
    """(33, 4), as in `Landmarks`."""
    world: Floats
    """(33, 3)."""
    region: Region
    """Where to look for this body next."""
    aspect: float

    @cached_property
    def joints(self) -> Places:
        """(7, 2): from the ears down to the ankles, left and right."""
        return self.image[_JOINTS, 0] * self.aspect + 1j * self.image[_JOINTS, 1]

    @cached_property
    def spine(self) -> list[complex]:
        """The head, and then points from the neck down to the hips."""
        head, neck, hips = self.joints[[EARS, SHOULDERS, HIPS]].mean(1).tolist()
        return [head, *(neck + (hips - neck) * third / 3 for third in range(4))]

    @property
    def limb(self) -> float:
        """Metres: the mean of the upper arms, forearms, thighs and shins."""
        upper = np.array([SHOULDERS, ELBOWS, HIPS, KNEES])
        bones = self.world[_JOINTS[upper]] - self.world[_JOINTS[upper + 1]]
        return float(np.linalg.norm(bones, axis=-1).mean())

    @property
    def shoulders_seen(self) -> Floats:
        """(2,): the network's chances."""
        return self.image[_JOINTS[SHOULDERS], 3]

    @property
    def shows_shoulders(self) -> bool:
        """And the head."""
        return all(0 < place.real < self.aspect and 0 < place.imag < 1 for place in self.spine[:2])

    def covers(self, place: complex) -> bool:
        return any(abs(place - own) < _HALF_A_TRUNK * self.region.side for own in self.spine)

    def overlaps(self, other: Self) -> bool:
        """Whether they are one body, or one hides too much of the other."""
        return any(map(self.covers, other.spine)) or any(map(other.covers, self.spine))
