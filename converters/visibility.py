"""MediaPipe's visibility without its lag, for cameras, videos and landmark tables alike."""

from dataclasses import replace

import numpy as np

from converters.clip import Floats
from converters.landmarks import Landmarks

_FRESH_SHARE = 0.1
"""For one person, MediaPipe reports this much of a frame's visibility and keeps the rest from
before. A hand would then be seen seven frames late, and one video would leak into the next."""
_DOUBTFUL, _DOUBT_SECONDS = (0.3, 0.9), 0.3
"""Only a visibility in this range is averaged over time: invented hands flicker through it."""
_ROUNDING, _RESTARTS = 0.1, 0.02
"""A table's lag is known in spite of this much error, and of this share of frames that lack it."""


class Visibility:
    """Takes what MediaPipe reports of one person, frame by frame."""

    def __init__(self) -> None:
        self._reported: Floats | None = None
        self._steady: tuple[Floats, float] | None = None

    def update(self, reported: Floats, seconds: float) -> Floats:
        before = reported if self._reported is None else self._reported
        self._reported, fresh = reported.copy(), _fresh(before, reported).round(2).clip(0, 1)
        steady, then = self._steady or (fresh, seconds)
        doubtful = (fresh > _DOUBTFUL[0]) & (fresh < _DOUBTFUL[1])
        kept = doubtful * np.exp((then - seconds) / _DOUBT_SECONDS)
        self._steady = fresh + (steady - fresh) * kept, seconds
        return self._steady[0]

    def restart(self) -> None:
        """For another recording. MediaPipe's own mean runs on."""
        self._steady = None


def without_lag(table: Landmarks) -> Landmarks:
    """One person's recording. If MediaPipe did not average its visibility, it stays as it is."""
    (present,) = table.image[:, 0, :, 3].any(1).nonzero()
    reported = table.image[present, 0, :, 3]
    fresh = _fresh(np.concatenate([reported[:1], reported[:-1]]), reported)
    restarts = (np.abs(fresh - 0.5) > 0.5 + _ROUNDING).any(1)
    if restarts.sum() > _RESTARTS * len(present):
        return table
    image, visibility = table.image.copy(), Visibility()
    for frame, values, restarted in zip(present, reported, restarts, strict=True):
        visibility = Visibility() if restarted else visibility
        image[frame, 0, :, 3] = visibility.update(values, table.times[frame])
    return replace(table, image=image)


def _fresh(before: Floats, reported: Floats) -> Floats:
    return before + (reported - before) / _FRESH_SHARE
