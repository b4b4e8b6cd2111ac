"""Each person's recent poses, and the windows that are cut from them."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from converters.clip import Floats
from converters.landmarks import Landmarks
from converters.layouts import LAYOUTS
from converters.sway import Sway, without_sway
from mtrgcn.capture.people import People
from mtrgcn.data.windows import LONGEST_GAP, frame_times, poses_at, with_bodies
from mtrgcn.spec import ModelSpec


@dataclass(eq=False)
class Visit:
    """One unbroken stay of one body in the picture. A window never reaches across two."""

    person: int
    start: float
    times: deque[float] = field(default_factory=deque)
    poses: deque[Floats] = field(default_factory=deque)
    sway: deque[Sway] = field(default_factory=deque)

    @property
    def last(self) -> float:
        return self.times[-1]

    def at(self, times: Floats) -> Floats:
        """→ (T, 1, V, 4)."""
        return poses_at(np.array(self.poses)[:, None], np.array(self.times), times)

    def sway_at(self, times: Floats) -> Sway:
        return np.stack([np.interp(times, self.times, x) for x in np.concatenate(self.sway).T], 1)


class Visits:
    def __init__(self, spec: ModelSpec, people: int) -> None:
        self._spec, self._people = spec, People(people)
        self.current: dict[int, Visit] = {}
        """By person."""

    def add(self, frame: Landmarks) -> Landmarks:
        """Take in one frame, and return it with each body in its person's slot."""
        frame, new = self._people.follow(frame)
        time = float(frame.times[0])
        poses = frame.to_clip(self._spec.space).in_layout(LAYOUTS[self._spec.layout]).poses[0]
        self.current = {
            person: visit
            for person, visit in self.current.items()
            if time - visit.last <= LONGEST_GAP and not (new.get(person) or frame.follows_a_cut)
        }
        for person in new:
            visit = self.current.setdefault(person, Visit(person, time))
            visit.times.append(time)
            visit.poses.append(poses[person])
            visit.sway.append(frame.sway)
            while time - visit.times[0] > self._spec.window.seconds + 2 * LONGEST_GAP:
                visit.times.popleft()
                visit.poses.popleft()
                visit.sway.popleft()
        return frame

    def window(self, visit: Visit, end: float) -> Floats:
        """(T, M, V, 4). A model for two bodies gets the nearest other person as the second."""
        times = frame_times(self._spec.window, end)
        poses = visit.at(times)
        others = [other for other in self.current.values() if other.person != visit.person]
        if others and self._spec.window.bodies == 2:
            nearest = min(others, key=lambda o: np.abs(o.poses[-1] - visit.poses[-1])[:, :3].sum())
            poses = np.concatenate([poses, nearest.at(times)], 1)
        if self._spec.space == "image":
            steadied = without_sway(poses, visit.sway_at(times))
            poses = min(poses, steadied, key=self._unrest)
        return with_bodies(poses, self._spec.window)

    def _unrest(self, poses: Floats) -> float:
        """The camera may explain a body's movement, but never add one: a screen behind can pan."""
        shoulders = LAYOUTS[self._spec.layout].pairs("shoulder")
        return float(poses[:, 0, shoulders, :2].var(0).sum())
