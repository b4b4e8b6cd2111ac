"""The mistakes that MediaPipe makes, made at random on whole batches. Lengths are in torsos."""

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d, interpolate

from converters.layouts import Layout
from mtrgcn.data.augmentation import each, normal, uniform


def legs_confused(picture: Tensor, layout: Layout, yaw: Tensor) -> Tensor:
    """From the side, the left leg is taken for the right now and then."""
    legs, swapped = layout.pairs("knee", "ankle"), picture.clone()
    swapped[..., legs, :] = picture[..., layout.mirror, :][..., legs, :]
    when = _passing(picture, -15, 15) & (yaw.sin().abs() > 0.6)[:, None]
    return torch.where(when[..., None, None, None], swapped, picture)


def lagging(picture: Tensor, has_depth: Tensor) -> Tensor:
    """Blur and MediaPipe's filter cut the corners of quick movements."""
    tracks = avg_pool1d(picture.flatten(2).mT, 5, 1, 2, count_include_pad=False)
    share = each(uniform(picture, -1, 1).clamp(min=0) * has_depth)
    return torch.lerp(picture, tracks.mT.reshape(picture.shape), share)


def tracking_error(picture: Tensor, layout: Layout, has_depth: Tensor) -> Tensor:
    """Jitter, slow drift of single joints, and the sway of a living body."""
    _, frames, bodies, joints, _ = picture.shape

    def wander(knots: int, parts: int, most: float) -> Tensor:
        path = interpolate(normal(picture, 1, parts * 2, knots), frames, mode="linear")
        size = uniform(picture, 0, 1, 1, 1, 1, 1) ** 2 * most
        return path.mT.reshape(len(picture), frames, 1, parts, 2) * size

    looseness = picture.new_ones(joints, 1)
    looseness[layout.pairs("elbow", "knee")] = 1.5
    looseness[layout.pairs("wrist", "hand", "ankle")] = 2
    error = wander(frames // 2, joints, 0.015) + wander(8, joints, 0.025)
    error = error * looseness * torch.where(each(has_depth), 1, 0.5)
    return (error + wander(4, 1, 0.07)).expand(-1, -1, bodies, -1, -1)


def seen_late(inside: Tensor) -> Tensor:
    """In landmark tables, visibility is a running mean: a hand that comes up is seen late."""
    time = torch.arange(inside.shape[1], device=inside.device)
    age = time[:, None] - time
    weights = torch.exp(-age.abs() / uniform(inside, -60, 25, 1, 1).clamp(min=0.1)) * (age >= 0)
    mean = (weights / weights.sum(2, keepdim=True)) @ inside.flatten(2).float()
    return inside & (mean > 0.5).view(inside.shape)


def blurred_hands(picture: Tensor, layout: Layout) -> Tensor:
    """(N, T, M, V): a hand that moves fast is missed for a frame or two."""
    wrists = picture[..., layout.pairs("wrist"), :]
    speed = wrists.diff(dim=1, prepend=wrists[:, :1]).norm(dim=-1)
    luck = interpolate(
        normal(picture, 1, 2, picture.shape[1] // 2), picture.shape[1], mode="linear"
    )
    missed = speed * luck.mT[:, :, None] > uniform(picture, 0.05, 0.5, 1, 1, 1)
    blurred = torch.zeros_like(picture[..., 0], dtype=torch.bool)
    blurred[..., layout.pairs("wrist", "hand")] = missed.repeat(1, 1, 1, 2)
    return blurred


def lost_limbs(poses: Tensor, layout: Layout, yaw: Tensor) -> Tensor:
    """(N, T, 1, V): limbs behind a body that is seen from the side, and passing dropouts."""
    frames = poses.shape[1]
    lost = torch.zeros(len(poses), frames, 1, len(layout), dtype=torch.bool, device=poses.device)
    for side, away in (("left", yaw.sin()), ("right", -yaw.sin())):
        behind = away > uniform(poses, 0.75, 1.15)
        for parts, hidden in ((("elbow", "wrist", "hand"), 0.8), (("knee", "ankle"), 0.4)):
            gone = _passing(poses, -50, 7) | (behind & (uniform(poses, 0, 1) < hidden))[:, None]
            lost[..., layout.find(*(f"{side} {part}" for part in parts))] = gone[..., None, None]
    return lost


def _passing(like: Tensor, shortest: float, longest: float) -> Tensor:
    """(N, T): the frames within a random reach of a random one; none if the reach is below 0."""
    frames = like.shape[1]
    distance = (torch.arange(frames, device=like.device) - uniform(like, 0, frames, 1)).abs()
    return distance < uniform(like, shortest, longest, 1)
