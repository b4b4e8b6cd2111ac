"""Landmarks from pictures, for as many people as are asked for."""

from collections.abc import Sequence
from math import inf

import numpy as np

from converters.errors import InputError
from mtrgcn.capture.backdrop import Backdrop
from mtrgcn.capture.claims import Claims, without_doubted
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.look import Look
from mtrgcn.capture.odometer import Odometer
from mtrgcn.capture.pose_networks import PoseNetworks
from mtrgcn.capture.rest import Rest
from mtrgcn.capture.screening import screened
from mtrgcn.capture.search import Search
from mtrgcn.capture.shots import Shots
from mtrgcn.capture.track import Track

_SCOUT_EVERY = 0.6
"""Seconds between searches for more people, while the same ones, or nobody, stay in view."""
_LINGER = 1.0
"""Seconds for which every look searches, at the start and after someone has come or gone."""
_DROPPED = -1.5
"""A track that is less lifelike than this ends."""


class PoseEstimator:
    """Follows up to `people` bodies through the frames of one recording."""

    def __init__(self, networks: PoseNetworks, people: int = 1) -> None:
        self.networks, self._people = networks, people
        self._shots = Shots()
        self._begin_shot([])

    def _begin_shot(self, lost: list[Track]) -> None:
        self._tracks: list[Track] = []
        """The largest first, since the nearer of two hides the other."""
        self._lost = lost
        self._backdrop, self._odometer = Backdrop(), Odometer()
        self._search = Search(self.networks, self._backdrop)
        self._claims = Claims(self.networks)
        self._changed, self._searched = inf, -inf

    def look(self, picture: Picture, time: float, earlier: Sequence[Look] = ()) -> Look:
        """Whoever is new is also followed back into the `earlier` looks, as far as a cut."""
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
            raise InputError(
                "a frame must be a uint8 array of shape (height, width, 3),"
                f" not {picture.dtype} of shape {picture.shape}"
            )
        picture = np.ascontiguousarray(picture)
        look = Look(picture, time, self._people, self._shots.is_cut_before(picture))
        if look.follows_a_cut:
            self._begin_shot(self._tracks)
            earlier = ()
        self._changed = min(self._changed, time)  # the start counts as a change
        self._lost = [track for track in self._lost if time - track.time < _LINGER]
        for track in self._tracks:
            if not self._follow(track, look, self._tracks):
                self._lost.append(track)
                self._changed = time
        look.sway = self._odometer.read(look.thumbnail, look.fits)
        if scouting := time - self._searched >= _SCOUT_EVERY:
            self._searched = time
            self._review(look)
        due = scouting or time - self._changed < _LINGER
        if (due or not look.tracks or self._search.suspects) and not look.is_full:
            self._fill(look, earlier, due=due)
        if scouting:
            self._backdrop.remember(look.thumbnail, look.fits + [t.fit for t in self._lost])
        self._tracks = sorted(look.tracks, key=lambda track: -track.fit.region.side)
        return look

    def _review(self, look: Look) -> None:
        """Ends the tracks of furniture, and of those who keep a place from someone else."""
        look.tracks = [t for t in look.tracks if not self._backdrop.explains(t.fit, look.thumbnail)]
        if look.is_full:
            look.tracks = without_doubted(look, self.networks)
        if look.is_full and (claim := self._claims.upheld(look)):
            gone, fit = claim
            look.tracks = [track for track in look.tracks if track is not gone]
            look.tracks.append(Track.start(fit, look.picture, look.time))
            look.follows_a_cut = True

    def _fill(self, look: Look, earlier: Sequence[Look], *, due: bool) -> None:
        lost = [track.fit.region for track in self._lost]
        for fit in self._search.newcomers(look, lost, due=due):
            look.tracks.append(track := Track.start(fit, look.picture, look.time))
            self._changed, self._lost = look.time, []
            self._retrace(track, earlier)
            if look.is_full:
                self._search = Search(self.networks, self._backdrop)
                return

    def _retrace(self, track: Track, earlier: Sequence[Look]) -> None:
        for look in reversed(earlier):
            if look.is_full or not self._follow(track, look, look.tracks) or look.follows_a_cut:
                return
            track = look.tracks[-1]

    def _follow(self, track: Track, look: Look, among: Sequence[Track]) -> bool:
        def refit(own: Fit, *passing: Fit) -> Fit | None:
            others = [*(other.fit for other in among if other is not track), *passing]
            return self.networks.fit(screened(look.picture, own, others), own.region)

        resting = track.rest.lasts(look.picture)
        fit = track.fit if resting and track.rest.has_settled(look.time) else refit(track.fit)
        if not fit:
            return False
        if look.time > track.time:
            fit = track.anchor.rightful(fit, look.picture, look.time, refit)
        rest = track.rest if resting else Rest.of(fit, look.picture, look.time)
        moved = track.then(fit, look.time, rest)
        return moved.lifelike > _DROPPED and look.take(moved)
