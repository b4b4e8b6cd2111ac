"""A recording's segments as a table for people to read."""

from converters.annotations.segment import Labelling


def to_table(result: Labelling) -> str:
    cut_off = " (incomplete)" if result.incomplete else ""
    lines = [f"{result.source}: {result.duration:.1f} s{cut_off}, model {result.model}"]
    lines.append(
        "   start      end  person  confidence  label" if result.segments else "no actions"
    )
    lines += [
        f"{s.start:8.2f} {s.end:8.2f} {s.person:7} {s.confidence:11.0%}  {s.label}"
        for s in result.segments
    ]
    return "\n".join(lines) + "\n"
