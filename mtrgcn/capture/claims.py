"""When all places are taken: who gives way, so that the first one found cannot keep a user out."""

from dataclasses import dataclass
from math import ceil
from typing import Self

import cv2
import numpy as np

from converters.sway import no_sway
from mtrgcn.capture.fit import LIKELY, Detection, Fit, Region
from mtrgcn.capture.look import Look
from mtrgcn.capture.pose_networks import PoseNetworks
from mtrgcn.capture.screening import without
from mtrgcn.capture.stirring import Stirring
from mtrgcn.capture.thumbnail import ROWS
from mtrgcn.capture.track import Track
from mtrgcn.capture.trust import TRUSTED, trust_after

_DOUBTED = 0
"""A track that is less lifelike may be furniture."""
_SURE = 0.7
"""A detection's score that furniture seldom reaches."""
_NEARER = 2
"""Times the size of someone who is then in the background."""
_PICTURED = 3.0
"""Seconds without any change, after which a body may be a portrait on the wall."""
_STAY, _STRAY = 1.5, 0.12
"""A passer-by does not stay for these seconds within this share of their region's side."""
_HEAD = 0.12
"""Its size, in a region's side."""
_ALIKE = 0.98
"""The correlation of two pictures of a head that has not moved."""


def without_doubted(look: Look, networks: PoseNetworks) -> list[Track]:
    """Its tracks, less any that keep out someone whom the detector is sure of."""
    if all(track.lifelike >= _DOUBTED for track in look.tracks):
        return look.tracks
    heads = [one.head for one in networks.detect(look.picture) if one.score >= _SURE]
    if all(any(fit.covers(head) for fit in look.fits) for head in heads):
        return look.tracks
    return [t for t in look.tracks if t.lifelike >= _DOUBTED or any(map(t.fit.covers, heads))]


@dataclass(frozen=True)
class _Sighting:
    found: Detection
    look: Look

    def is_near(self, later: Self) -> bool:
        return abs(later.found.head - self.found.head) < _STRAY * later.found.region.side

    def has_moved(self, later: Self) -> bool:
        """Its head, whatever the light has done. A portrait's never does."""
        head, size = self.found.head * ROWS, ceil(_HEAD * self.found.region.side * ROWS)
        before, now = (
            cv2.getRectSubPix(one.look.thumbnail, (size, size), (head.real, head.imag))
            for one in (self, later)
        )
        return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED) < _ALIKE)


class Claims:
    """Someone who stays, and moves, takes the place of a portrait or of a person far behind."""

    def __init__(self, networks: PoseNetworks) -> None:
        self._networks, self._stirring = networks, Stirring()
        self._sway = no_sway()
        self._first: _Sighting | None = None

    def upheld(self, look: Look) -> tuple[Track, Fit] | None:
        """Who gives way, and to whom."""
        if np.any(look.sway != self._sway):  # then portraits move too
            self._sway, self._first, self._stirring = look.sway, None, Stirring()
        if not (stirred := self._stirring.since_last_asked(look.thumbnail, look.fits)):
            return None
        if not (claim := self._claim(look, stirred)):
            self._first = None
            return None
        track, now = claim
        if not (self._first and self._first.is_near(now)):
            self._first = now
        if look.time - self._first.look.time < _STAY or not self._first.has_moved(now):
            return None
        fit = self._networks.fit(look.picture, now.found.region)
        if not fit or any(map(fit.overlaps, look.fits)):
            return None
        trust = trust_after(0, fit, [now.found], look.picture, self._networks, inert=False)
        return (track, fit) if trust > TRUSTED else None

    def _claim(self, look: Look, stirred: Region) -> tuple[Track, _Sighting] | None:
        for found in self._networks.detect(without(look.picture, look.fits)):
            if found.score < LIKELY or not found.region.could_hold(stirred):
                continue
            for track in sorted(look.tracks, key=lambda track: track.fit.region.side):
                behind = found.region.side > _NEARER * track.fit.region.side
                if behind or look.time - track.rest.time > _PICTURED:
                    return track, _Sighting(found, look)
        return None
