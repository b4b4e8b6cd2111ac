"""Segments as events to paste into a BORIS observation."""

from converters.annotations.segment import Labelling

_TICK = 0.001


def to_boris(result: Labelling) -> str:
    """A state is two lines with one code. BORIS takes no header and no final newline.

    It tells a start from a stop by their order in time, so a state that ends just as the next
    of its kind starts is ended a millisecond sooner.
    """
    starts = {(s.start, s.person, s.label) for s in result.segments}
    events = sorted(
        (time, segment.person, " ".join(segment.label.split()))
        for segment in result.segments
        for time in (
            segment.start,
            segment.end - _TICK * ((segment.end, segment.person, segment.label) in starts),
        )
    )
    return "\n".join(f"{time:.3f}\tperson {who}\t{code}\t\t\tNA" for time, who, code in events)
