"""Who did what, and when."""

from dataclasses import dataclass

NO_PERSON = "no person"
IDLE = "idle"
OTHER = "other"
"""Movement that is none of the classes."""
STATES = (NO_PERSON, IDLE, OTHER)
"""Labels that are shown live but never make a segment."""


@dataclass(frozen=True, slots=True)
class Segment:
    label: str
    start: float
    """Seconds from the first frame shown, like `end`."""
    end: float
    person: int = 0
    confidence: float = 1.0


@dataclass(frozen=True)
class Labelling:
    """The result for one recording."""

    source: str
    duration: float
    model: str
    segments: list[Segment]
    incomplete: str | None = None
    """Why the recording could not be read to its end. `duration` is then the part that was."""
