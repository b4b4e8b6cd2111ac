"""A training video shot again, mirrored or closer, for MediaPipe's mistakes in each framing."""

import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

from converters.clip import SEEN, Clip, Floats
from converters.landmarks import Landmarks
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.frame import Picture

FRAMINGS = ("whole picture", "whole body", "waist up", "head and shoulders")
_EVERYTHING = np.array([(9.0, 9.0), (-9.0, -9.0)])
_SMALLEST = 24
"""Pixels, of a side."""


def retake(video: Path, reader: PoseReader, framing: str) -> Clip:
    """Framed around the person whom `reader` finds, at random but the same each time."""
    from mtrgcn.capture.sampling import sampled_poses
    from mtrgcn.capture.video import Undrawn, decode_video

    rng = np.random.default_rng(zlib.crc32(f"{video.name} {framing}".encode()))
    corners = _corners(reader.whole(video).to_clip("image"), framing, rng)
    shoot = partial(_shot, corners, mirrored=FRAMINGS.index(framing) % 2 == 0)
    frames = (Undrawn(time, partial(shoot, draw)) for time, draw in decode_video(video))
    return Landmarks.join(list(sampled_poses(frames, 1, every_frame=False))).to_clip("image")


def _corners(clip: Clip, framing: str, rng: Generator) -> Floats:
    """The top left and the bottom right one of a fixed picture, in the clip's own space."""
    poses, layout = clip.poses[clip.poses[:, 0, :, 3].any(1), 0], clip.layout
    if framing == "whole picture" or not len(poses):
        return _EVERYTHING
    neck, hips = (poses[:, layout.pairs(part), :2].mean(1) for part in ("shoulder", "hip"))
    torso = np.median(np.linalg.norm(neck - hips, axis=-1))
    upper = layout.find("head") + layout.pairs("shoulder", "hand")
    shown = poses if framing == "whole body" else poses[:, upper]
    points = np.concatenate([neck, shown[shown[..., 3] >= SEEN][:, :2]])
    corners = np.percentile(points, (97, 3), axis=0)
    corners += torso * rng.uniform((0.3, 0.3), (1.2, 0.7), (2, 2)) * [[1], [-1]]
    if framing != "whole body":
        wrist = np.percentile(poses[:, layout.pairs("wrist"), 1].max(1) - neck[:, 1], 70) / torso
        close = np.clip(rng.uniform(0.05, 0.25) - wrist, 0.08, 0.7)
        below = rng.uniform(0.7, 1.4) if framing == "waist up" else close
        corners[1, 1] = np.percentile(neck[:, 1], 20) - torso * below
    return corners


def _shot(corners: Floats, draw: Callable[[], Picture], *, mirrored: bool) -> Picture:
    picture = draw()
    size = np.array(picture.shape[1::-1])
    first, last = (size / 2 - corners * size[1]).astype(int)
    left, top = first = first.clip(0, size - _SMALLEST)
    right, bottom = np.maximum(last, first + _SMALLEST)
    return picture[top:bottom, left:right][:, :: -1 if mirrored else 1]
