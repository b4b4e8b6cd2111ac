"""When, within a labelled clip, something is really happening."""

import numpy as np
from scipy.ndimage import median_filter

from converters.annotations.segment import Segment
from converters.clip import Clip, Floats
from mtrgcn.training.recipe import Recipe

_LEAVES_REST = 0.2
"""An action starts at this share of its greatest reach from the resting pose, ..."""
_FAR_ENOUGH = 0.25
"""... or at this many torsos, if that comes first."""


def active_span(recipe: Recipe, source: str, clip: Clip, segment: Segment) -> tuple[float, float]:
    """The segment without the pauses at its ends, where its source has such."""
    within = (clip.times >= segment.start) & (clip.times <= segment.end)
    within &= clip.poses[:, 0, :, 3].any(1)
    if source not in recipe.untrimmed or within.sum() < 5:
        return segment.start, segment.end
    layout, times = clip.layout, clip.times[within]
    points = median_filter(clip.poses[within, 0, :, :3], 3, axes=0, mode="nearest")
    neck, hips = (
        points[:, layout.pairs(part)].mean(1, keepdims=True) for part in ("shoulder", "hip")
    )
    signal = {
        "arms": points[:, layout.pairs("wrist")] - neck,
        "legs": points[:, layout.pairs("knee", "ankle")],
        "height": neck[..., 1:2],
        "body": points[:, layout.pairs("shoulder", "wrist", "knee")],
    }[recipe.action(recipe.meaning(source, segment.label)[0]).moves]
    signal = signal / np.median(np.linalg.norm(neck - hips, axis=-1))

    def departure(frames: Floats) -> int:
        reach = np.linalg.norm(frames - frames[0], axis=-1).max(1)
        return max(int(np.argmax(reach > min(_LEAVES_REST * reach.max(), _FAR_ENOUGH))) - 1, 0)

    start, end = times[departure(signal)], times[-1 - departure(signal[::-1])]
    return float(min(start, end)), float(max(start, end))
