"""Correcting one recording's segments, with undo."""

from dataclasses import replace

from converters.annotations.segment import Labelling, Segment, in_order

SHORTEST = 0.02
_NEW = 1.0
"""Seconds that an added segment lasts, if there is room."""


class Editor:
    """No edit makes two segments of a person overlap. What the user has set has confidence 1."""

    def __init__(self, labelling: Labelling) -> None:
        self.labelling = labelling
        self.selected: Segment | None = None
        self._saved = labelling.segments
        self._done: list[tuple[list[Segment], list[Segment]]] = []
        """Each edit, as the segments that it removed and those that it added."""
        self._undone: list[tuple[list[Segment], list[Segment]]] = []

    @property
    def segments(self) -> list[Segment]:
        return self.labelling.segments

    @property
    def unsaved(self) -> bool:
        return self.segments != self._saved

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def mark_saved(self) -> None:
        self._saved = self.segments

    def at(self, person: int, time: float) -> Segment | None:
        own = (segment for segment in self.segments if segment.person == person)
        return next((segment for segment in own if segment.start <= time < segment.end), None)

    def resized(self, segment: Segment, start: float, end: float) -> Segment:
        """As near to these times as its neighbours and the recording allow. Nothing is changed."""
        others = [s for s in self.segments if s.person == segment.person and s is not segment]
        earliest = max((s.end for s in others if s.end <= segment.start), default=0)
        last = max(self.labelling.duration, segment.end)
        latest = min((s.start for s in others if s.start >= segment.end), default=last)
        start = max(min(start, segment.end - SHORTEST), earliest)
        end = min(max(end, start + SHORTEST), latest)
        return replace(segment, start=round(start, 3), end=round(end, 3))

    def resize(self, start: float | None = None, end: float | None = None) -> None:
        if old := self.selected:
            times = (old.start if start is None else start, old.end if end is None else end)
            if (new := self.resized(old, *times)) != old:
                self._edit([old], [new])

    def relabel(self, label: str) -> None:
        if self.selected and label.strip():
            self._edit([self.selected], [replace(self.selected, label=label.strip())])

    def add(self, person: int, time: float, label: str) -> bool:
        """Returns whether there was room."""
        time = round(time, 3)
        new = self.resized(Segment(label, time, time, person), time, time + _NEW)
        if fits := not self.at(person, time) and new.end - time >= SHORTEST:
            self._edit([], [replace(new, start=time)])
        return fits

    def split(self, time: float) -> bool:
        """Returns whether `time` is within the selected segment."""
        old, time = self.selected, round(time, 3)
        if not (old and old.start + SHORTEST <= time <= old.end - SHORTEST):
            return False
        self._edit([old], [replace(old, end=time), replace(old, start=time)])
        return True

    def delete(self) -> None:
        if self.selected:
            self._edit([self.selected], [])

    def undo(self) -> None:
        if self._done:
            self._undone.append(self._done.pop())
            self._swap(*reversed(self._undone[-1]))

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self._swap(*self._done[-1])

    def select_neighbour(self, step: int, time: float) -> None:
        """The next (1) or the previous (-1) one, from the selected one or else from `time`."""
        if self.selected:
            place = self.segments.index(self.selected) + step
        else:
            place = sum(segment.start < time for segment in self.segments) - (step < 0)
        if 0 <= place < len(self.segments):
            self.selected = self.segments[place]

    def select_least_confident(self, after: Segment | None) -> None:
        """Or, given the one that this chose before, the next least confident."""
        ranked = sorted(self.segments, key=lambda segment: segment.confidence)
        place = ranked.index(after) + 1 if after and after in ranked else 0
        self.selected = ranked[place % len(ranked)] if ranked else None

    def _edit(self, removed: list[Segment], added: list[Segment]) -> None:
        added = [replace(segment, confidence=1.0) for segment in added]
        if added != removed:
            self._done.append((removed, added))
            self._undone.clear()
            self._swap(removed, added)

    def _swap(self, removed: list[Segment], added: list[Segment]) -> None:
        segments = list(self.segments)
        for segment in removed:
            segments.remove(segment)
        self.labelling = replace(self.labelling, segments=in_order([*segments, *added]))
        self.selected = added[-1] if added else None
