"""Skeletons as MediaPipe would report them from a camera placed at random.

Lengths are in torsos. Poses that came from a camera (z = 0) cannot be turned; they get the rest.
"""

import math

import torch
from torch import Tensor
from torch.nn.functional import avg_pool1d, interpolate, normalize

from converters.layouts import Layout
from mtrgcn.data.augmentation import mirrored_at_random, normal, uniform, with_bones_moved
from mtrgcn.data.body import HIPS, NECK, facing_camera, middle, rotation, torso_length, turned

_TORSO_SHARE = 0.39
"""Of the length from the shoulders to the ankles, as MediaPipe places the hips."""
_FRAMINGS = torch.tensor(
    [
        # chance, picture's lower edge below the shoulders (from, to), distance (from, to)
        [0.50, 9.0, 9.0, 4.0, 9.0],  # the whole body
        [0.13, 1.3, 2.3, 3.0, 6.0],  # down to the thighs or the shins
        [0.19, 0.7, 1.3, 2.0, 4.0],  # waist up
        [0.18, 0.1, 0.7, 1.6, 2.8],  # head and shoulders
    ]
)


def film(poses: Tensor, layout: Layout, *, mirror: bool = True) -> Tensor:
    """(N, T, M, V, 4) → the same shape, flat."""
    has_depth = _has_depth(poses)
    poses = standardised(poses, layout)
    poses = mirrored_at_random(poses, layout) if mirror else poses
    framings = _FRAMINGS.to(poses.device)
    framing = framings[torch.multinomial(framings[:, 0], len(poses), replacement=True)]
    lower_edge = torch.lerp(framing[:, 1], framing[:, 2], uniform(poses, 0, 1))
    distance = torch.lerp(framing[:, 3], framing[:, 4], uniform(poses, 0, 1))

    yaw = torch.where(
        uniform(poses, 0, 1) < 0.6, normal(poses, 0.45), uniform(poses, -1.9, 1.9)
    ) + math.pi * (uniform(poses, 0, 1) < 0.04)
    yaw, pitch = yaw * has_depth, (normal(poses, 0.2) - 0.05) * has_depth
    view = rotation(normal(poses, 0.06), 2) @ rotation(pitch, 0) @ rotation(yaw, 1)
    points = turned(_another_body(poses[..., :3], layout, has_depth), view)
    depth = (1 + points[..., 2:] / _each(distance)).clamp(min=0.45)
    picture = points[..., :2] / depth * (1 + normal(poses, 0.08, 1, 1, 1, 2))
    blurred = _blurred_hands(picture, layout) & _each(has_depth)[..., 0]
    picture = _lagging(_legs_confused(picture, layout, yaw), has_depth)
    picture = picture + _tracking_error(picture, layout, has_depth)

    shown = _seen_late(_in_frame(picture, layout, lower_edge)) & ~_lost_limbs(poses, layout, yaw)
    visibility = poses[..., 3:] * (shown & ~blurred)[..., None]
    return torch.cat([picture, torch.zeros_like(depth), visibility], -1)


def standardised(poses: Tensor, layout: Layout) -> Tensor:
    """In torsos, around the shoulders' mean place; given depth, facing the camera."""
    points = poses[..., :3]
    solid = _with_mediapipe_trunk(points, layout)
    solid = turned(solid, facing_camera(solid[:, :, 0], layout))
    points = torch.where(_each(_has_depth(poses)), solid, points)
    points = points - middle(points[:, :, 0], layout, "shoulder").mean(1)[:, None, None, None]
    torso = torso_length(torch.cat([points, poses[..., 3:]], -1), layout)
    return torch.cat([points / _each(torso), poses[..., 3:]], -1)


def _each(values: Tensor) -> Tensor:
    """One value for each sample, shaped to broadcast over poses."""
    return values[:, None, None, None, None]


def _has_depth(poses: Tensor) -> Tensor:
    return poses[..., 2].flatten(1).any(1)


def _with_mediapipe_trunk(points: Tensor, layout: Layout) -> Tensor:
    """Sensors agree on the limbs, but each has its own idea of the hips and the head."""
    neck, hips = middle(points, layout, "shoulder"), middle(points, layout, "hip")
    hip, knee, ankle = (points[..., layout.pairs(part), :] for part in ("hip", "knee", "ankle"))
    legs = ((hip - knee).norm(dim=-1) + (knee - ankle).norm(dim=-1)).mean(-1)
    torso = (_TORSO_SHARE * ((neck - hips).norm(dim=-1) + legs)).mean(1, keepdim=True)[..., None]
    hips = neck + normalize(hips - neck, dim=-1) * torso
    across = normalize(hip[..., 1, :] - hip[..., 0, :], dim=-1) * torso * HIPS / 2
    head = (
        neck + normalize(points[..., layout.joints.index("head"), :] - neck, dim=-1) * torso * NECK
    )
    moved = layout.find("shoulder centre", "head", "left hip", "right hip")
    points = points.clone()
    points[..., moved, :] = torch.stack([neck, head, hips - across, hips + across], -2)
    return points


def _another_body(points: Tensor, layout: Layout, has_depth: Tensor) -> Tensor:
    """Other proportions, and the limbs held a little differently."""
    bones = points - points[..., layout.parents, :]
    growth = normal(points, 0.06, 1, 1, len(layout), 1)
    growth = growth + growth[..., layout.mirror, :]
    growth[..., layout.find("head"), :] *= 2
    growth[..., layout.pairs("hand"), :] *= 3
    swing = normal(points, 0.09, 1, 1, len(layout), 3) * uniform(points, 0, 1.5, 1, 1, 1, 1)
    swing[..., layout.pairs("shoulder", "hip", "knee", "ankle"), :] *= 0.4
    swing[..., :2] *= _each(has_depth)  # a flat pose can only turn within the picture
    return with_bones_moved(points, layout, bones * growth + torch.linalg.cross(swing, bones))


def _passing(like: Tensor, shortest: float, longest: float) -> Tensor:
    """(N, T): the frames within a random reach of a random one; none if the reach is below 0."""
    frames = like.shape[1]
    distance = (torch.arange(frames, device=like.device) - uniform(like, 0, frames, 1)).abs()
    return distance < uniform(like, shortest, longest, 1)


def _legs_confused(picture: Tensor, layout: Layout, yaw: Tensor) -> Tensor:
    """From the side, the left leg is taken for the right now and then."""
    legs, swapped = layout.pairs("knee", "ankle"), picture.clone()
    swapped[..., legs, :] = picture[..., layout.mirror, :][..., legs, :]
    when = _passing(picture, -15, 15) & (yaw.sin().abs() > 0.6)[:, None]
    return torch.where(when[..., None, None, None], swapped, picture)


def _lagging(picture: Tensor, has_depth: Tensor) -> Tensor:
    """Blur and MediaPipe's filter cut the corners of quick movements."""
    tracks = avg_pool1d(picture.flatten(2).mT, 5, 1, 2, count_include_pad=False)
    share = _each(uniform(picture, -1, 1).clamp(min=0) * has_depth)
    return torch.lerp(picture, tracks.mT.reshape(picture.shape), share)


def _tracking_error(picture: Tensor, layout: Layout, has_depth: Tensor) -> Tensor:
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
    error = error * looseness * torch.where(_each(has_depth), 1, 0.5)
    return (error + wander(4, 1, 0.07)).expand(-1, -1, bodies, -1, -1)


def _in_frame(picture: Tensor, layout: Layout, lower_edge: Tensor) -> Tensor:
    """(N, T, M, V): the joints inside a picture that was framed around the shoulders."""
    necks = middle(picture[:, :, 0], layout, "shoulder")
    x, y = (picture - necks.mean(1)[:, None, None, None]).unbind(-1)
    below = lower_edge[:, None, None, None]
    above = below * 0.4 + uniform(picture, 0.7, 1.5, 1, 1, 1)
    beside = (above + below) * uniform(picture, 0.5, 1.1, 1, 1, 1)
    inside = (y > -below) & (y < above) & (x.abs() < beside)
    return inside & inside[..., layout.find("shoulder centre", "head")].any(-1, keepdim=True)


def _seen_late(inside: Tensor) -> Tensor:
    """In landmark tables, visibility is a running mean: a hand that comes up is seen late."""
    time = torch.arange(inside.shape[1], device=inside.device)
    age = time[:, None] - time
    weights = torch.exp(-age.abs() / uniform(inside, -60, 25, 1, 1).clamp(min=0.1)) * (age >= 0)
    mean = (weights / weights.sum(2, keepdim=True)) @ inside.flatten(2).float()
    return inside & (mean > 0.5).view(inside.shape)


def _blurred_hands(picture: Tensor, layout: Layout) -> Tensor:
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


def _lost_limbs(poses: Tensor, layout: Layout, yaw: Tensor) -> Tensor:
    """(N, T, 1, V): limbs behind a body that is seen from the side, and passing dropouts."""
    frames = poses.shape[1]
    lost = torch.zeros(len(poses), frames, 1, len(layout), dtype=torch.bool, device=poses.device)
    for side, away in (("left", yaw.sin()), ("right", -yaw.sin())):
        behind = away > uniform(poses, 0.75, 1.15)
        for parts, hidden in ((("elbow", "wrist", "hand"), 0.8), (("knee", "ankle"), 0.4)):
            gone = _passing(poses, -50, 7) | (behind & (uniform(poses, 0, 1) < hidden))[:, None]
            lost[..., layout.find(*(f"{side} {part}" for part in parts))] = gone[..., None, None]
    return lost
