"""Counts and durations by recording, person and action, as a table."""

from collections import defaultdict
from collections.abc import Iterable

from converters.annotations.csv import as_rows
from converters.annotations.segment import Labelling


def to_summary(results: Iterable[Labelling]) -> str:
    """A recording without any action has one row with a count of 0, so that it is not missed."""
    rows: list[tuple[object, ...]] = [
        ("source", "person", "label", "count", "seconds", "duration", "model", "complete")
    ]
    for result in results:
        lengths = defaultdict(list)
        for segment in result.segments:
            lengths[segment.person, segment.label].append(segment.seconds)
        about = (result.duration, result.model, "no" if result.incomplete else "yes")
        totals = [(*key, len(each), round(sum(each), 3)) for key, each in sorted(lengths.items())]
        nothing = [(result.source, "", "", 0, 0, *about)]
        rows += [(result.source, *total, *about) for total in totals] or nothing
    return as_rows(rows)
