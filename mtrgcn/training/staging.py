"""Recorded bodies moved in ways that the recordings lack. Poses are (T, 1, V, 4), with depth."""

import numpy as np
from scipy.spatial.transform import Rotation

from converters.clip import Floats
from converters.layouts import Layout


def toppled(poses: Floats, layout: Layout, share: Floats, bearing: float) -> Floats:
    """Tipped about the ankles; where `share` is 1, the last frame's body lies along `bearing`."""
    ankles = poses[:, 0, layout.pairs("ankle"), :3].mean(1)
    points = poses[:, 0, :, :3] - ankles[:, None]
    upright = points[-1, layout.pairs("shoulder")].mean(0)
    along = np.array([np.cos(bearing), 0.05, np.sin(bearing)])
    axis = np.cross(upright, along)
    angle = np.arctan2(np.linalg.norm(axis), upright @ along)
    turns = Rotation.from_rotvec(np.outer(share * angle, axis / (np.linalg.norm(axis) + 1e-9)))
    result = poses.copy()
    result[:, 0, :, :3] = points @ turns.as_matrix().swapaxes(1, 2) + ankles[0]
    return result


def lifted(poses: Floats, layout: Layout, at_elbows: float, at_shoulders: float) -> Floats:
    """Both arms of a body that faces the camera, raised in front of it by these angles."""
    poses = poses.copy()
    for side in ("left", "right"):
        for place, angle in ((1, at_elbows), (0, at_shoulders)):
            pivot, *beyond = layout.arm(side)[place:]
            centre, turn = poses[:, :, [pivot], :3], Rotation.from_euler("x", angle).as_matrix()
            poses[:, :, beyond, :3] = (poses[:, :, beyond, :3] - centre) @ turn.T + centre
    return poses


def parted(poses: Floats, layout: Layout, factor: float) -> Floats:
    """The hands of a body that faces the camera, parting `factor` times as far as they did."""
    gap = np.diff(poses[:, 0, layout.pairs("wrist"), 0])
    outwards = (gap - gap.min()) * (factor - 1) * (-0.5, 0.5)
    poses = poses.copy()
    for part, share in (("elbow", 0.4), ("wrist", 1), ("hand", 1.1)):
        poses[:, 0, layout.pairs(part), 0] += share * outwards
    return poses


def with_left_arm(poses: Floats, layout: Layout, donor: Floats) -> Floats:
    """The left arm does, mirrored, what the donor's right arm does. Both face the camera."""
    left, right = layout.arm("left"), layout.arm("right")
    arm = donor[:, :, right] * (-1, 1, 1, 1)
    arm[..., :3] += (poses[:, :, left[:1]] - arm[:, :, :1])[..., :3]
    poses = poses.copy()
    poses[:, :, left] = arm
    return poses


def carried(poses: Floats, steps: Floats) -> Floats:
    """A body that faces the camera, taken forwards by each frame's step."""
    poses = poses.copy()
    poses[..., 2] -= (steps.cumsum() - steps.sum() / 2)[:, None, None]
    return poses
