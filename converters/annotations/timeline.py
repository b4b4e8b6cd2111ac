"""Segments as a picture: a row for each action, and a colour for each person."""

from pathlib import Path

from matplotlib.figure import Figure

from converters.annotations.segment import Labelling
from converters.colours import person_colour


def draw_timeline(result: Labelling, path: Path) -> None:
    """Writes a PNG file."""
    used = {segment.label for segment in result.segments}
    rows = [label for label in result.labels if label in used] or ["no actions"]
    people = result.people
    figure = Figure((12, 1.4 + 0.3 * len(rows) * len(people) ** 0.5), layout="constrained")
    axes, height = figure.subplots(), 0.8 / len(people)
    for lane, person in enumerate(people):
        for row, label in enumerate(rows):
            own = (s for s in result.segments if (s.person, s.label) == (person, label))
            axes.broken_barh(
                [(segment.start, segment.seconds) for segment in own],
                (row - 0.4 + lane * height, height),
                color=person_colour(person),
                label=None if row else f"person {person}",
            )
    axes.set_yticks(range(len(rows)), rows, parse_math=False)
    axes.set_title(f"{Path(result.source).name}, model {result.model}", parse_math=False)
    axes.set(xlabel="seconds", xlim=(0, result.duration or None), ylim=(len(rows) - 0.5, -0.5))
    axes.grid(axis="x", alpha=0.3)
    if len(people) > 1:
        figure.legend(loc="outside right upper")
    figure.savefig(path, dpi=110, format="png")
