"""Finding people who are not yet followed.

The detector goes by the face, and misses many who are far away, in the dark or turned from the
camera. So each search also makes one guess, where somebody was lost or something has moved.
"""

from collections.abc import Iterator, Sequence

from mtrgcn.capture.backdrop import Backdrop
from mtrgcn.capture.fit import LIKELY, Fit, Region
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.look import Look
from mtrgcn.capture.pose_networks import PoseNetworks
from mtrgcn.capture.screening import without
from mtrgcn.capture.stirring import Stirring
from mtrgcn.capture.trust import TRUSTED, trust_after

_SMALL = 1.2
"""The side under which the detector sees more in a region than in the whole picture."""
_EAGER, _WEARY = 30, 5
"""After this many leads in vain, as from a fan, only one in so many is followed up."""
_HEADWAY = 0.1
"""The trust that a suspect must gain with each picture, so that a chair cannot stay one."""


class Search:
    def __init__(self, networks: PoseNetworks, backdrop: Backdrop) -> None:
        self._networks, self._backdrop = networks, backdrop
        self._stirring, self._in_vain = Stirring(), 0
        self.suspects: dict[Region, float] = {}
        """The bodies that need another picture, with the trust that each has earned."""

    def newcomers(self, look: Look, lost: Sequence[Region], *, due: bool) -> Iterator[Fit]:
        """The likeliest first, and none in another's place. People were `lost` just now.

        Unless the search is `due`, it needs a lead.
        """
        picture, followed = look.picture, look.fits
        stirred = self._stirring.since_last_asked(look.thumbnail, followed)
        suspects, self.suspects, known = self.suspects, {}, [*followed]
        self._in_vain = self._in_vain + 1 if stirred or lost else 0
        eager = self._in_vain <= _EAGER or self._in_vain % _WEARY == 0
        guessing = self._in_vain and eager and not suspects
        if not (due or guessing or suspects):
            return
        turn, odd = divmod(self._in_vain, 2)
        closer = stirred if guessing and not odd and stirred and stirred.side < _SMALL else None
        detections = self._networks.detect(without(picture, followed), closer)

        def bodies() -> Iterator[tuple[Fit | None, float]]:
            for region, trust in suspects.items():
                yield self._networks.fit(picture, region), trust
            hints = []
            for detection in detections:
                if any(fit.covers(detection.head) for fit in known):
                    continue
                if detection.score >= LIKELY:
                    yield self._networks.fit(picture, detection.region), 0
                elif stirred and detection.region.could_hold(stirred):
                    hints.append(detection.region)
            if guessing and (guesses := [*hints[:1], *lost, *filter(None, [stirred])]):
                yield self._guessed(picture, guesses[0 if closer else turn % len(guesses)]), 0

        for fit, before in bodies():
            if fit and not any(map(fit.overlaps, known)):
                known.append(fit)
                inert = self._backdrop.explains(fit, look.thumbnail)
                trust = trust_after(before, fit, detections, picture, self._networks, inert=inert)
                if trust > TRUSTED:
                    yield fit
                elif trust > before + _HEADWAY:
                    self.suspects[fit.region] = trust

    def _guessed(self, picture: Picture, guess: Region) -> Fit | None:
        rough = self._networks.fit(picture, guess)
        fit = rough and self._networks.fit(picture, rough.region)
        return fit if fit and fit.shows_shoulders and fit.region.is_upright(guess.tilt) else None
