"""Choosing at most two people among the bodies that a Kinect tracked, as the benchmarks do."""

from dataclasses import dataclass

import numpy as np

from converters.clip import Floats, mended

_SHORTEST = 12
_WIDE = 0.8
"""A body whose width is over this share of its height is probably furniture ..."""
_MOSTLY = 0.69754
"""... if it is so in this share of its frames."""


@dataclass(frozen=True)
class Track:
    """One tracking id's sightings, taken to follow each other from `start` without a gap."""

    start: int
    joints: Floats
    """(frames, 25, 3)."""

    @property
    def end(self) -> int:
        """Inclusive."""
        return self.start + len(self.joints) - 1


def choose_bodies(tracks: list[Track]) -> Floats:
    """→ (frames, 1 or 2, 25, 3), without the frames in which every slot is empty."""
    lasting = [track for track in tracks if len(track.joints) >= _SHORTEST]
    people = _by_motion(lasting or [max(tracks, key=lambda track: len(track.joints))])
    joints = people[0].joints[:, None] if len(people) == 1 else _in_two_slots(people)
    return np.asarray(joints[joints.any((1, 2, 3))])


def _motion(joints: Floats) -> float:
    return float(joints.reshape(-1, 3).var(0).sum())


def _by_motion(tracks: list[Track]) -> list[Track]:
    """Without furniture, the most active first. The last one left is never dropped."""
    scored: list[tuple[float, Track]] = []
    for index, track in enumerate(tracks):
        if not scored and index == len(tracks) - 1:
            return [track]
        joints = mended(track.joints)
        extent = np.ptp(joints, axis=1)
        wide = extent[:, 0] > _WIDE * extent[:, 1]
        if wide.mean() < _MOSTLY:
            scored.append((min(_motion(joints), _motion(joints[~wide])), track))
    return [track for _, track in sorted(scored, key=lambda pair: -pair[0])]


def _in_two_slots(tracks: list[Track]) -> Floats:
    """Each track goes to the first slot that is free at its time, or is left out."""
    joints = np.zeros((max(t.end for t in tracks) + 1, 2, *tracks[0].joints.shape[1:]), np.float32)
    first, *rest = tracks
    joints[first.start : first.end + 1, 0] = first.joints
    spans = [(first.start, first.end), (0, 0)]
    for track in rest:
        for slot, (start, end) in enumerate(spans):
            if min(end, track.end) - max(start, track.start) <= 0:
                joints[track.start : track.end + 1, slot] = track.joints
                spans[slot] = min(start, track.start), max(end, track.end)
                break
    return joints
