"""Following people from frame to frame, so that each keeps one number."""

from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from converters.clip import Floats
from converters.landmarks import LEFT, RIGHT, Landmarks

MOST_PEOPLE = 4
_REMEMBERED = 2.0
"""Seconds for which a number is kept for someone who is lost."""
_REACH, _SPEED = 0.9, 2.5
"""A body is the same one within this many torsos, plus this many for each second unseen."""
_TWIN = 0.2
"""Torsos. Two detections that are closer are one person found twice."""
_NEW = 10.0
"""The cost of taking a body for a newcomer: above that of any match."""
_TRUNK = [side[part] for part in ("ear", "shoulder", "hip") for side in (LEFT, RIGHT)]


@dataclass(frozen=True)
class _Sighting:
    trunk: Floats
    """(6, 2): ears, shoulders and hips, in heights of the picture."""
    time: float
    velocity: Floats

    def distance(self, trunk: Floats, time: float) -> float:
        """In torsos, from where this body should be by now; the nearer of with and without pace."""
        moved = self.trunk + self.velocity * min(time - self.time, 0.5)
        # Midpoints, because MediaPipe can swap left and right between two frames.
        gaps = (np.stack([moved, (moved + self.trunk) / 2]) - trunk).reshape(2, 3, 2, 2).mean(2)
        return float(np.linalg.norm(gaps, axis=-1).mean(1).min() / _size(trunk, self.trunk))


def _size(*trunks: Floats) -> float:
    return max(1e-3, *(0.7 * float(np.hypot(*np.ptp(trunk, axis=0))) for trunk in trunks))


def distinct_bodies(frame: Landmarks) -> dict[int, Floats]:
    """The trunk of each, by its slot in the frame."""
    trunks: dict[int, Floats] = {}
    for body in np.flatnonzero(frame.image[0, :, :, 3].any(1)):
        trunk = frame.image[0, body, _TRUNK, :2] * (frame.aspect, 1)
        if all(np.abs(trunk - other).max() > _TWIN * _size(trunk) for other in trunks.values()):
            trunks[int(body)] = trunk
    return trunks


class People:
    def __init__(self, count: int) -> None:
        self._last: list[_Sighting | None] = [None] * count

    def follow(self, frame: Landmarks) -> tuple[Landmarks, dict[int, bool]]:
        """One frame with each body in its person's slot; and by person, whether they are new."""
        time, count = float(frame.times[0]), len(self._last)
        trunks = distinct_bodies(frame)
        costs = [[self._cost(person, t, time) for person in range(count)] for t in trunks.values()]
        order = min(
            permutations(range(count), len(trunks)),
            key=lambda people: sum(row[p] for row, p in zip(costs, people, strict=True)),
        )
        image = np.zeros((1, count, *frame.image.shape[2:]), np.float32)
        world = None if frame.world is None else np.zeros_like(image[..., :3])
        new = {}
        for (body, trunk), row, person in zip(trunks.items(), costs, order, strict=True):
            image[0, person] = frame.image[0, body]
            if world is not None and frame.world is not None:
                world[0, person] = frame.world[0, body]
            new[person] = row[person] >= _NEW
            self._remember(person, trunk, time, new=new[person])
        return replace(frame, image=image, world=world), new

    def _cost(self, person: int, trunk: Floats, time: float) -> float:
        """Cheapest is the same body, then the lowest free number, then one that is being kept."""
        last = self._last[person]
        if last is None or time - last.time > _REMEMBERED:
            return _NEW + person / MOST_PEOPLE
        distance = last.distance(trunk, time)
        return distance if distance < _REACH + _SPEED * min(time - last.time, 0.5) else _NEW + 2

    def _remember(self, person: int, trunk: Floats, time: float, *, new: bool) -> None:
        last, velocity = self._last[person], np.zeros(2)
        if last is not None and not new:
            step = (trunk - last.trunk).mean(0) / (time - last.time)
            velocity = 0.7 * last.velocity + 0.3 * step
        self._last[person] = _Sighting(trunk, time, velocity)
