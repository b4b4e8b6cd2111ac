"""One picture, and what is known of it so far."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from converters.clip import Floats
from converters.landmarks import POINTS, Landmarks
from converters.sway import Sway, no_sway
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.thumbnail import thumbnail_of
from mtrgcn.capture.track import Track


@dataclass
class Look:
    picture: Picture
    time: float
    slots: int
    follows_a_cut: bool
    """Or a change of who is followed, which must not be taken for a movement either."""
    tracks: list[Track] = field(default_factory=list)
    sway: Sway = field(default_factory=no_sway)

    @cached_property
    def thumbnail(self) -> Floats:
        return thumbnail_of(self.picture)

    @property
    def fits(self) -> list[Fit]:
        return [track.fit for track in self.tracks]

    @property
    def is_full(self) -> bool:
        return len(self.tracks) == self.slots

    def take(self, track: Track) -> bool:
        """Unless there is a body in its place. Returns whether it was taken."""
        if any(map(track.fit.overlaps, self.fits)):
            return False
        self.tracks.append(track)
        return True

    def landmarks(self) -> Landmarks:
        """With the bodies in no fixed order."""
        image = np.zeros((1, self.slots, POINTS, 4), np.float32)
        world = np.zeros((1, self.slots, POINTS, 3), np.float32)
        for slot, track in enumerate(self.tracks):
            image[0, slot], world[0, slot] = track.image, track.world
        height, width = self.picture.shape[:2]
        cuts = frozenset([self.time] if self.follows_a_cut else [])
        return Landmarks(image, world, np.array([self.time]), width / height, cuts, self.sway)
