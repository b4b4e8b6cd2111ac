"""A recording's segments as JSON."""

import json

from converters.annotations.segment import Labelling

VERSION = 1


def to_json(result: Labelling) -> str:
    """One line, so that several results in a row are JSON Lines."""
    segments = [
        {
            "person": segment.person,
            "label": segment.label,
            "start": round(segment.start, 3),
            "end": round(segment.end, 3),
            "confidence": round(segment.confidence, 3),
        }
        for segment in result.segments
    ]
    document = {
        "version": VERSION,
        "source": result.source,
        "duration": round(result.duration, 3),
        "model": result.model,
        "complete": result.incomplete is None,
        "segments": segments,
    }
    return json.dumps(document) + "\n"
