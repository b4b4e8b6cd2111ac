"""One body from look to look, forwards or backwards in time, with its jitter calmed."""

from dataclasses import dataclass, replace
from math import inf, tau
from typing import Self

import numpy as np

from converters.clip import Floats
from converters.visibility import steadied
from mtrgcn.capture.anchor import Anchor
from mtrgcn.capture.fit import Fit
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.rest import Rest
from mtrgcn.capture.trust import lifelike

_IN_PICTURE, _IN_METRES = (0.05, 80), (0.1, 40)
"""A filter's cut-off in hertz, at rest and for each unit of speed. They are MediaPipe's."""
_LATELY = 1 / (tau * 0.33)
"""The cut-off of a mean over a third of a second."""


def _towards[Value: (Floats, float)](
    old: Value | float, new: Value, hertz: Value | float, seconds: float
) -> Value:
    """One step of a running mean with this cut-off."""
    return new + (old - new) / (1 + tau * hertz * seconds)


@dataclass(frozen=True)
class _Calmed:
    """The 1€ filter (Casiez et al., 2012): a running mean that shortens as a point speeds up."""

    value: Floats
    raw: Floats
    speed: Floats | float = 0

    def after(
        self, seconds: float, raw: Floats, cut_off: tuple[float, float], unit: Floats | float = 1
    ) -> Self:
        speed = _towards(self.speed, (raw - self.raw) / unit / seconds, 1, seconds)
        at_rest, by_speed = cut_off
        value = _towards(self.value, raw, at_rest + by_speed * abs(speed), seconds)
        return type(self)(value, raw, speed)


@dataclass(frozen=True)
class Track:
    fit: Fit
    time: float
    lifelike: float
    """Of late. It sinks if the track slips onto something else, as when someone leaves a chair."""
    _places: _Calmed
    _metres: _Calmed
    _visibility: Floats
    anchor: Anchor
    rest: Rest

    @classmethod
    def start(cls, fit: Fit, picture: Picture, time: float) -> Self:
        places, metres = (_Calmed(points, points) for points in (fit.image[:, :3], fit.world))
        rest = Rest.of(fit, picture, -inf)  # a pose that came right later would seem to move
        return cls(fit, time, lifelike(fit), places, metres, fit.image[:, 3], Anchor(fit), rest)

    def then(self, fit: Fit, time: float, rest: Rest) -> Self:
        seconds = abs(time - self.time)
        side = fit.region.side / np.array([fit.aspect, 1, fit.aspect])
        return replace(
            self,
            fit=fit,
            time=time,
            rest=rest,
            lifelike=_towards(self.lifelike, lifelike(fit), _LATELY, seconds),
            _places=self._places.after(seconds, fit.image[:, :3], _IN_PICTURE, side),
            _metres=self._metres.after(seconds, fit.world, _IN_METRES),
            _visibility=steadied(self._visibility, fit.image[:, 3], seconds),
        )

    @property
    def image(self) -> Floats:
        return np.column_stack([self._places.value, self._visibility])

    @property
    def world(self) -> Floats:
        return self._metres.value
