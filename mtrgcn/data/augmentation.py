"""Random changes to whole batches of poses, on whichever device they are."""

import math

import torch
from pydantic import Field
from torch import Tensor

from converters.layouts import Layout
from converters.settings import Settings
from mtrgcn.data.body import rotation, turned


class Augmentation(Settings):
    """For the models that work in metres. Camera models use `filming` in its place."""

    rotate: str = Field("xyz", pattern="^[xyz]*$")
    """The axes to turn about, in order."""
    degrees: float = Field(0, ge=0, le=180)
    whole_degrees: bool = False
    mirror: bool = False
    stretch: float = Field(0, ge=0, lt=1)
    """Each axis is scaled by up to this share either way."""
    limb_swing: float = Field(0, ge=0)
    """Each bone is moved, for the whole clip, by about this share of its length."""


def uniform(like: Tensor, low: float, high: float, *shape: int) -> Tensor:
    """One draw of `shape` for each sample of `like`."""
    return torch.empty(len(like), *shape, device=like.device).uniform_(low, high)


def normal(like: Tensor, deviation: float, *shape: int) -> Tensor:
    return torch.randn(len(like), *shape, device=like.device) * deviation


def each(values: Tensor) -> Tensor:
    """One value for each sample, shaped to broadcast over poses."""
    return values[:, None, None, None, None]


def mirrored_at_random(poses: Tensor, layout: Layout) -> Tensor:
    """Half of the samples with x negated and left and right swapped."""
    mirrored = poses[..., layout.mirror, :] * poses.new_tensor([-1, 1, 1, 1])
    return torch.where(uniform(poses, 0, 1, 1, 1, 1, 1) < 0.5, mirrored, poses)


def with_bones_moved(points: Tensor, layout: Layout, moves: Tensor) -> Tensor:
    """Add `moves` to the bones; whatever hangs from a bone moves with it."""
    hangs_from = torch.zeros(len(layout), len(layout))
    for joint in range(len(layout)):
        link = joint
        while link != layout.parents[link]:
            hangs_from[joint, link], link = 1, layout.parents[link]
    return points + hangs_from.to(points.device) @ moves


def augment(poses: Tensor, layout: Layout, settings: Augmentation) -> Tensor:
    if settings.mirror:
        poses = mirrored_at_random(poses, layout)
    points = poses[..., :3]
    if settings.limb_swing:
        lengths = (points - points[..., layout.parents, :]).norm(dim=-1, keepdim=True)
        moves = lengths * normal(poses, settings.limb_swing, 1, 1, len(layout), 3)
        points = with_bones_moved(points, layout, moves)
    matrix = torch.diag_embed(1 + uniform(poses, -settings.stretch, settings.stretch, 3))
    for axis in settings.rotate:
        if settings.whole_degrees:
            degrees = uniform(poses, -settings.degrees, settings.degrees + 1).floor()
        else:
            degrees = uniform(poses, -settings.degrees, settings.degrees)
        matrix = rotation(degrees * math.pi / 180, "xyz".index(axis)) @ matrix
    return torch.cat([turned(points, matrix), poses[..., 3:]], -1)
