"""MediaPipe's 33 pose landmarks, and how they become the NTU skeleton."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from converters.clip import SEEN, Clip, Floats, Space
from converters.errors import InputError
from converters.layouts import NTU
from converters.sway import Sway, no_sway

POINTS = 33
LEFT = {
    "eye": 2, "ear": 7, "mouth": 9, "shoulder": 11, "elbow": 13, "wrist": 15, "pinky": 17,
    "index": 19, "thumb": 21, "hip": 23, "knee": 25, "ankle": 27, "heel": 29, "toe": 31,
}  # fmt: skip
RIGHT = {part: point + 1 for part, point in LEFT.items()} | {"eye": 5}

FOCAL_LENGTH = 0.87
"""In lengths of the picture's longer side: a 60 degree view, usual for webcams and phones."""
LEAN = np.radians(10)
"""How far MediaPipe tips an upright body towards the camera, against a Kinect beside it."""
EDGE = 0.03
"""A landmark further than this share of the picture outside it is MediaPipe's invention."""

# Each NTU joint is a weighted mean of landmarks: of both sides, or of the joint's own side.
_CENTRAL = {
    "spine base": {"hip": 1.0},
    "mid spine": {"hip": 0.5, "shoulder": 0.5},
    "shoulder centre": {"shoulder": 1.0},
    "neck": {"shoulder": 0.6, "ear": 0.4},
    "head": {"ear": 1.0},
}
_SIDED = {
    "hand": {"wrist": 0.2, "pinky": 0.4, "index": 0.4},
    "hand tip": {"pinky": 0.3, "index": 0.7},
    "foot": {"toe": 0.8, "heel": 0.2},
}


def _ntu_weights() -> Floats:
    weights = np.zeros((len(NTU), POINTS), np.float32)
    for row, joint in zip(weights, NTU.joints, strict=True):
        if joint in _CENTRAL:
            sides, parts = [LEFT, RIGHT], _CENTRAL[joint]
        else:
            side, _, name = joint.partition(" ")
            sides, parts = [LEFT if side == "left" else RIGHT], _SIDED.get(name, {name: 1.0})
        for points in sides:
            row[[points[part] for part in parts]] = np.array(list(parts.values())) / len(sides)
    return weights


_TO_NTU = _ntu_weights()
_UPRIGHT = np.array([[1, 0, 0], [0, np.cos(LEAN), -np.sin(LEAN)], [0, np.sin(LEAN), np.cos(LEAN)]])
_TO_KINECT_AXES = np.array([-1, -1, 1], np.float32)


@dataclass(frozen=True)
class Landmarks:
    """Poses as MediaPipe gives them for an unmirrored picture: x right, y down, z away."""

    image: Floats
    """(frames, people, 33, 4): x and y as shares of the picture, z, visibility. 0 when absent."""
    world: Floats | None
    """(frames, people, 33, 3): metres from the middle of the hips. A CSV file has none."""
    times: Floats
    """(frames,): seconds, rising."""
    aspect: float
    """The picture's width over its height."""
    cuts: frozenset[float] = frozenset()
    """The times of the frames that begin a new shot, or in which somebody else is followed."""
    sway: Sway = field(default_factory=no_sway)
    """How the camera has moved. One row can stand for all frames."""

    def __post_init__(self) -> None:
        if len(self.sway) != len(self.times):
            object.__setattr__(self, "sway", np.broadcast_to(self.sway[:1], (len(self.times), 2)))

    @classmethod
    def join(cls, parts: Sequence[Landmarks]) -> Landmarks:
        """Consecutive stretches of one recording as one."""
        worlds = [part.world for part in parts if part.world is not None]
        return cls(
            np.concatenate([part.image for part in parts]),
            np.concatenate(worlds) if worlds else None,
            np.concatenate([part.times for part in parts]),
            parts[0].aspect,
            frozenset().union(*(part.cuts for part in parts)),
            np.concatenate([part.sway for part in parts]),
        )

    @property
    def follows_a_cut(self) -> bool:
        """Of the first frame."""
        return self.times[0] in self.cuts

    def frames(self) -> Iterator[Landmarks]:
        """Each frame by itself."""
        for start in range(len(self.times)):
            one = slice(start, start + 1)
            world = None if self.world is None else self.world[one]
            image, times, sway = self.image[one], self.times[one], self.sway[one]
            yield replace(self, image=image, world=world, times=times, sway=sway)

    def to_clip(self, space: Space) -> Clip:
        """The NTU skeleton in `space`. Each frame depends on that frame alone."""
        inside = (np.abs(self.image[..., :2] - 0.5) <= 0.5 + EDGE).all(-1)
        visibility = self.image[..., 3] * inside
        points = np.zeros_like(self.image[..., :3])
        points[..., :2] = (self.image[..., :2] - 0.5) * (self.aspect, 1)
        if space == "metres":
            points = self._in_room(points[..., :2], visibility)
        poses = _TO_NTU @ np.concatenate([points * _TO_KINECT_AXES, visibility[..., None]], -1)
        poses[~visibility.any(-1)] = 0
        return Clip(poses.astype(np.float32), self.times, NTU, space)

    def bones(self, pairs: Sequence[Sequence[int]] = NTU.edges) -> list[Floats]:
        """For each person in the first frame, the seen ones: (bones, 2 ends, 2), as in `image`.

        `pairs` are of NTU joints.
        """
        ends = self.to_clip("image").poses[0][:, np.array(pairs, int).reshape(-1, 2)]
        shown = (ends[..., 3] >= SEEN).all(-1)
        points = 0.5 - ends[..., :2] / (self.aspect, 1)
        return [person[seen] for person, seen in zip(points, shown, strict=True)]

    def _in_room(self, picture: Floats, visibility: Floats) -> Floats:
        """World landmarks, moved from the hips to where the picture shows the body.

        The body's size in the picture against its size in metres gives its distance, and with
        that its place in the picture gives the other two coordinates.
        """
        if self.world is None:
            raise InputError(
                "the model needs metres, and a landmarks file has image positions only"
            )
        weights = (visibility + 1e-3)[..., None]

        def centre_and_spread(points: Floats) -> tuple[Floats, Floats]:
            total = weights.sum(-2, keepdims=True)
            centre = (weights * points).sum(-2, keepdims=True) / total
            variance = (weights * (points - centre) ** 2).sum((-2, -1), keepdims=True) / total
            return centre, np.sqrt(variance) + 1e-6

        seen_centre, seen_spread = centre_and_spread(picture)
        true_centre, true_spread = centre_and_spread(self.world[..., :2])
        metres = true_spread / seen_spread
        distance = FOCAL_LENGTH * max(self.aspect, 1) * metres
        place = np.concatenate([seen_centre * metres - true_centre, distance], -1)
        return self.world @ _UPRIGHT + place
