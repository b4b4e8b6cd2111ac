"""What the window shows for one frame, as plain data."""

from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from converters.annotations.segment import NO_PERSON, STATES
from converters.clip import Floats
from mtrgcn.capture.frame import Frame, Picture

if TYPE_CHECKING:
    from mtrgcn.recognition.live import Moment

BARS = 5


@dataclass(frozen=True)
class Figure:
    person: int
    label: str
    bones: Floats
    """(bones, 2 ends, 2): the seen ones, in shares of the picture as shown, from its top left."""


@dataclass(frozen=True)
class View:
    time: float
    picture: Picture
    mirrored: bool
    """The picture is to be drawn mirrored. The figures are so already."""
    figures: list[Figure]
    label: str
    bars: list[tuple[str, float]]
    hint: str
    rate: float
    """Frames recognised a second."""

    @property
    def acting(self) -> bool:
        return self.label not in STATES


class Viewer:
    def __init__(self, *, mirrored: bool) -> None:
        self._mirrored = mirrored
        self._times: deque[float] = deque(maxlen=30)

    def view(self, frame: Frame, moment: "Moment", now: float) -> View:
        self._times.append(now)
        span = now - self._times[0]
        bones = moment.landmarks.bones()
        if self._mirrored:
            bones = [own * (-1, 1) + (1, 0) for own in bones]
        figures = [Figure(r.person, r.label, bones[r.person]) for r in moment.people]
        first = moment.people[0] if moment.people else None
        likeliest = sorted(first.chances.items(), key=lambda bar: -bar[1]) if first else []
        return View(
            frame.time,
            frame.picture,
            self._mirrored,
            figures,
            first.label if first else NO_PERSON,
            [bar for bar in likeliest[:BARS] if bar[1] >= 0.005],
            (first and first.hint) or "",
            (len(self._times) - 1) / span if span else 0.0,
        )
