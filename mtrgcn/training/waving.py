"""Made-up waves. The recorded ones are much alike, and people wave in many sizes and paces."""

import numpy as np
from numpy.random import Generator

from converters.clip import Floats
from converters.layouts import Layout
from mtrgcn.easing import eased

_LIFTING = 0.4
"""Seconds that the arm takes to come up."""


def lift(times: Floats, rng: Generator) -> Floats:
    """From 0 with the arm at rest to 1 with it up, which it is for some of the `times`."""
    start = rng.uniform(-3, 0.5)
    end = max(start + rng.uniform(1.2, 6), -0.3)
    return eased((np.minimum(times - start, end - times) / _LIFTING + 1).clip(0, 1))


def to_and_fro(times: Floats, rng: Generator) -> Floats:
    """A wave's swing, from -1 to 1, at one to three beats a second and not quite steady."""
    beats = rng.uniform(1, 3) * times + rng.uniform() + 0.1 * drift(times, rng)
    return np.sin(2 * np.pi * beats) * (1 + 0.2 * drift(times, rng))


def drift(times: Floats, rng: Generator) -> Floats:
    """Too slow for a wave: under half a beat a second."""
    return np.sin(2 * np.pi * (rng.uniform(0.05, 0.45) * times + rng.uniform()))


def with_arms_up(
    poses: Floats, layout: Layout, raised: Floats, swing: Floats, rng: Generator
) -> Floats:
    """One forearm or both, upright and swinging sideways, on a body that faces the camera."""
    elevation, forwards = rng.triangular(0.2, 0.7, 2.4), rng.uniform(0.1, 1.4)
    tilt, lean = rng.normal(0, 0.25), rng.uniform(0, 0.7)
    at_elbow = np.exp(rng.uniform(np.log(0.08), np.log(1.3)))
    at_shoulder, at_wrist = (
        min(at_elbow, 0.6) * rng.uniform(0, 0.3 * elevation),
        rng.uniform(0.1, 0.7),
    )
    poses, together = poses.copy(), rng.choice([1, -1])
    for side, outwards in (("right", 1), ("left", -1))[: 1 + (rng.random() < 0.2)]:
        turn = swing * (1 if side == "right" else together)
        rolls = (np.pi - elevation + at_shoulder * turn, tilt + at_elbow * turn)
        wanted = (
            _direction(rolls[0], 0, forwards),
            _direction(rolls[1], lean, 0),
            _direction(rolls[1] + at_wrist * turn, lean / 2, 0),
        )
        arm = layout.arm(side)
        bones = np.diff(poses[:, 0, arm, :3], axis=1)
        lengths, share = np.linalg.norm(bones, axis=-1, keepdims=True), raised[:, None, None]
        up = np.stack(wanted, 1) * (outwards, 1, 1)
        bones = bones / (lengths + 1e-6) * (1 - share) + up * share
        bones[..., 2:] -= 2 * share * (1 - share)  # on the way up, the arm passes in front
        bones *= lengths / (np.linalg.norm(bones, axis=-1, keepdims=True) + 1e-6)
        poses[:, 0, arm[1:], :3] = poses[:, 0, arm[:1], :3] + bones.cumsum(1)
    return poses


def _direction(roll: Floats, lean: float, forwards: float) -> Floats:
    """Straight up, rolled outwards in a plane that is turned `forwards`, leaning to the camera."""
    across, up = np.sin(roll) * np.cos(lean), np.cos(roll) * np.cos(lean)
    return np.stack([across * np.cos(forwards), up, -np.sin(lean) - across * np.sin(forwards)], -1)
