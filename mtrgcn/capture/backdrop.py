"""What the room looks like with nobody in it. A body that changes nothing there is furniture."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from converters.clip import Floats
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.thumbnail import FEWEST, box, masked, noise

_KEPT = 16
"""Pictures. Any one of them may show a passer-by who was missed, or other light."""
_LARGEST = 1.5
"""A region's side. Closer than this, real people give too little evidence to be doubted."""


class Backdrop:
    def __init__(self) -> None:
        self._pictures = deque[Floats](maxlen=_KEPT)

    def remember(self, thumbnail: Floats, bodies: Sequence[Fit]) -> None:
        """All but the places of `bodies`."""
        self._pictures.append(masked(thumbnail, bodies))

    def explains(self, body: Fit, thumbnail: Floats) -> bool:
        """Whether its place has looked just so with nobody in it; at first, it may have."""
        if body.region.side > _LARGEST:
            return False
        now = thumbnail[place := box(body, margin=0)]
        usual = noise(now)
        return not self._pictures or any(
            np.sum(~(np.abs(now - before[place]) <= usual)) < FEWEST
            for before in self._pictures
            if before.shape == thumbnail.shape
        )
