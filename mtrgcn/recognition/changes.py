"""A stream of moments, reduced to the changes of label."""

from collections.abc import Iterable, Iterator

from converters.annotations.segment import NO_PERSON
from mtrgcn.recognition.live import Moment, Reading


def changes(moments: Iterable[Moment]) -> Iterator[tuple[float, Reading]]:
    """Each change with its time. Someone who leaves is `no person`, as is 0 in an empty room."""
    labels: dict[int, str | None] = {0: None}
    for moment in moments:
        present = {reading.person: reading for reading in moment.people}
        for person in sorted({*labels, *present}):
            reading = present.get(person) or Reading(person, NO_PERSON, {NO_PERSON: 1.0})
            if labels.get(person) != reading.label:
                labels[person] = reading.label
                yield moment.time, reading
