"""Windows of poses → the network's input. Training, evaluation and recognition all call this."""

from collections.abc import Callable

import torch
from torch import Tensor

from converters.layouts import LAYOUTS, Layout
from mtrgcn.data.body import facing_camera, middle, seen, torso_length, turned
from mtrgcn.data.windows import Batch
from mtrgcn.spec import ModelSpec, Stream


def input_channels(spec: ModelSpec) -> int:
    return 7 if spec.preprocessing == "camera" else 3


def preprocess(batch: Batch, spec: ModelSpec) -> Tensor:
    """→ (N, C, T, V, M)."""
    layout = LAYOUTS[spec.layout]
    if spec.preprocessing == "camera":
        x = _camera(_resampled(batch.poses, batch.positions), layout)
    else:
        joints = _NORMALISERS[spec.preprocessing](batch.poses[..., :3], layout)
        x = _stream(_resampled(joints, batch.positions), layout, spec.stream)
    return x.permute(0, 4, 1, 3, 2)


def _resampled(x: Tensor, positions: Tensor) -> Tensor:
    sample = torch.arange(x.shape[0], device=x.device)[:, None]
    before, after = x[sample, positions.floor().long()], x[sample, positions.ceil().long()]
    return torch.lerp(before, after, positions.frac()[..., None, None, None])


def _stream(joints: Tensor, layout: Layout, stream: Stream) -> Tensor:
    x = joints - joints[..., layout.parents, :] if stream.startswith("bone") else joints
    return x.diff(dim=1, append=x[:, -1:]) if stream.endswith("motion") else x


def _centre(joints: Tensor, layout: Layout) -> Tensor:
    """NTU's rule: from the first body's mid spine where it first appears. Empty slots stay 0."""
    present = joints.flatten(-2).any(-1)
    first = present[:, :, 0].int().argmax(1)
    origin = joints[torch.arange(joints.shape[0]), first, 0, layout.joints.index("mid spine")]
    return (joints - origin[:, None, None, None]) * present[..., None, None]


def _min_max(joints: Tensor, layout: Layout) -> Tensor:
    """NW-UCLA's rule: each axis onto [-1, 1] over the whole clip."""
    low, high = joints.amin((1, 2, 3), keepdim=True), joints.amax((1, 2, 3), keepdim=True)
    return (joints - low) / (high - low).clamp(min=1e-6) * 2 - 1


def _align(joints: Tensor, layout: Layout) -> Tensor:
    """The body turned to face the camera, around its spine; the spine alone keeps the path."""
    joints = turned(_centre(joints, layout), facing_camera(joints[:, :, 0], layout))
    (spine,) = layout.find("mid spine")
    return joints - joints[..., [spine], :] * ~_only("mid spine", layout, joints)


def _only(joint: str, layout: Layout, like: Tensor) -> Tensor:
    """(V, 1): a mask of one joint."""
    return torch.tensor([[name == joint] for name in layout.joints], device=like.device)


_NORMALISERS: dict[str, Callable[[Tensor, Layout], Tensor]] = {
    "centre": _centre,
    "min-max": _min_max,
    "align": _align,
}


def _camera(poses: Tensor, layout: Layout) -> Tensor:
    """What any camera can tell, in torsos: place (2), bone (2), velocity (2) and whether seen (1).

    Joints are placed from the shoulders' centre, which itself holds the path through the picture.
    A joint that is not seen is all 0, so one that MediaPipe invents counts for nothing.
    """
    poses = poses * poses.new_tensor([1, 1, 0, 1])
    points = poses[..., :2] / torso_length(poses, layout)[:, None, None, None, None]
    measured = seen(poses)[..., None]
    neck = middle(points, layout, "shoulder")
    path = neck - neck[:, :, :1].mean(1, keepdim=True)
    is_neck = _only("shoulder centre", layout, points)
    place = torch.where(is_neck, path[..., None, :], points - neck[..., None, :])
    bone = (points - points[..., layout.parents, :]) * measured[..., layout.parents, :]
    velocity = points.diff(dim=1, prepend=points[:, :1])
    velocity = velocity * torch.cat([measured[:, :1], measured[:, :-1]], 1)
    # The limits keep a tracking glitch from swamping the batch norms.
    channels = [place.clamp(-4, 4), bone.clamp(-2, 2), torch.tanh(velocity * 5), measured]
    return torch.cat(channels, -1) * measured
