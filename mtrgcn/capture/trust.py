"""Whether a body is a person's. Both pose networks also find bodies in hands, pets and chairs.

Evidence is in log odds, roughly.
"""

from collections.abc import Sequence
from math import log

import cv2
import numpy as np

from mtrgcn.capture.fit import Detection, Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.pose_networks import PoseNetworks

TRUSTED = 1.0
_SHARE = 0.3
"""Of each new picture in a suspect's trust, which starts at 0."""
_LOW = 0.8
"""Of the picture's height: shoulders below this are at its edge."""
_INERT = 6
"""Against a body that could be part of the room. Only a plain person makes up for it."""
_AGREEING, _UNLIKE = 0.03, 0.37
"""Gaps to a mirror image: one that tells nothing, and the one taken where it shows no body."""


def lifelike(fit: Fit) -> float:
    """The evidence in the pose alone.

    Shown something else, the network is less sure that it sees shoulders, and it hedges between
    many poses, whose mean has short limbs and is huddled in the middle of its region. It does the
    same for a person in close-up, and so that is not held against one.
    """
    seen = fit.shoulders_seen.clip(1e-6, 1 - 1e-6)
    spread = np.abs(fit.joints - fit.joints.mean()).mean() / fit.region.side
    evidence = float(0.6 * np.log(seen / (1 - seen)).mean() + 22 * fit.limb + 30 * spread - 13)
    close_up = fit.spine[1].imag > _LOW and fit.region.is_upright()
    return max(evidence, 0) if close_up else evidence


def trust_after(
    trust: float,
    fit: Fit,
    detections: Sequence[Detection],
    picture: Picture,
    networks: PoseNetworks,
    *,
    inert: bool,
) -> float:
    """One more picture's evidence: from the pose, the detector and the picture's mirror image."""
    score = max((found.score for found in detections if fit.covers(found.head)), default=0)
    evidence = lifelike(fit) + 6 * score - 2 - _INERT * inert
    if _SHARE * evidence <= TRUSTED:  # most people are plain at first sight
        evidence += 1.1 * log(_AGREEING / _mirror_gap(fit, picture, networks))
    return trust + _SHARE * (evidence - trust)


def _mirror_gap(fit: Fit, picture: Picture, networks: PoseNetworks) -> float:
    """As a share of the region's side. A chair seldom has the same pose in a mirror."""
    mirror = np.asarray(cv2.flip(picture, 1), np.uint8)
    mirrored = networks.fit(mirror, fit.region.mirrored(fit.aspect))
    if not mirrored:
        return _UNLIKE
    joints = fit.aspect - mirrored.joints.conj()
    gap = min(np.abs(fit.joints - sides).mean() for sides in (joints, joints[:, ::-1]))
    return float(gap / fit.region.side)
