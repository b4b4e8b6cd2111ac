"""Segments for a whole recording, in which each moment is judged with what comes after it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby

import numpy as np

from converters.annotations.segment import STATES, Labelling, Segment, in_order
from converters.clip import Floats
from converters.landmarks import Landmarks
from mtrgcn.recognition.scorer import STEPS, Scorer
from mtrgcn.recognition.steadying import best_path, evidence
from mtrgcn.recognition.visits import Visit, Visits

_HOP = STEPS // 4
_LEAD = STEPS // 2
"""The first window starts this many steps before its visit, and the last ends as many after."""
_BATCH = 16
_SHORTEST = 0.25
_TAPER = np.hanning(STEPS + 2)[1:-1, None]
"""A window knows most about its middle."""


@dataclass
class _Timeline:
    cut: int = 0
    """How many windows have been cut."""
    chances: list[Floats] = field(default_factory=list)
    """Of those that have been scored."""


class Recording:
    """Takes one frame at a time, and keeps only scores, so an hour costs a few megabytes."""

    def __init__(self, scorer: Scorer, people: int) -> None:
        self._scorer, self._visits = scorer, Visits(scorer.spec, people)
        self._timelines: dict[Visit, _Timeline] = {}
        self._waiting: list[tuple[_Timeline, Floats]] = []
        self._segments: list[Segment] = []
        self._last = self._interval = 0.0
        self._frames = 0

    @property
    def duration(self) -> float:
        """Up to the end of the last frame."""
        return self._last + self._interval

    @property
    def fps(self) -> float:
        return (self._frames - 1) / self._last if self._last else Labelling.fps

    def add(self, frame: Landmarks) -> Landmarks:
        """Returns the frame with each body in its person's slot."""
        time = float(frame.times[0])
        self._last, self._interval = time, time - self._last
        self._frames += 1
        frame = self._visits.add(frame)
        current = self._visits.current.values()
        for visit in [visit for visit in self._timelines if visit not in current]:
            self._close(visit)
        for visit in current:
            self._cut(visit, until=visit.last)
        return frame

    def so_far(self) -> list[Segment]:
        """A first reading, whose last few seconds may still change."""
        going_on = (self._read(v, t) for v, t in self._timelines.items() if t.chances)
        return in_order(chain(self._segments, *going_on))

    def finish(self) -> list[Segment]:
        for visit in list(self._timelines):
            self._close(visit)
        return in_order(self._segments)

    def _cut(self, visit: Visit, until: float) -> None:
        timeline, step = self._timelines.setdefault(visit, _Timeline()), self._scorer.step_seconds
        while (end := visit.start + (timeline.cut * _HOP + STEPS - _LEAD) * step) <= until:
            self._waiting.append((timeline, self._visits.window(visit, end)))
            timeline.cut += 1
            if len(self._waiting) == _BATCH:
                self._score()

    def _score(self) -> None:
        if self._waiting:
            timelines, windows = zip(*self._waiting, strict=True)
            for timeline, chances in zip(timelines, self._scorer.chances(windows), strict=True):
                timeline.chances.append(chances)
            self._waiting.clear()

    def _close(self, visit: Visit) -> None:
        self._cut(visit, until=visit.last + (_LEAD + 1) * self._scorer.step_seconds)
        self._score()
        self._segments += self._read(visit, self._timelines.pop(visit))

    def _read(self, visit: Visit, timeline: _Timeline) -> Iterator[Segment]:
        step, labels = self._scorer.step_seconds, self._scorer.labels
        end = min(visit.last + self._interval, self.duration)
        chances = _blended(timeline.chances)
        chances = chances[_LEAD : _LEAD + int((visit.last - visit.start) / step) + 1]
        first = 0
        for label, run in groupby(best_path(evidence(chances, labels))):
            stop = first + len(list(run))
            start, finish = visit.start + first * step, min(visit.start + stop * step, end)
            if labels[label] not in STATES and finish - start >= _SHORTEST:
                confidence = float(chances[first:stop, label].mean())
                span = round(start, 3), round(finish, 3)
                yield Segment(labels[label], *span, visit.person, round(confidence, 3))
            first = stop


def _blended(windows: list[Floats]) -> Floats:
    """Overlapping windows' chances as one (steps, labels) timeline."""
    total = np.zeros(((len(windows) - 1) * _HOP + STEPS, windows[0].shape[1]))
    for index, chances in enumerate(windows):
        total[index * _HOP : index * _HOP + STEPS] += chances * _TAPER
    return total / total.sum(1, keepdims=True)
