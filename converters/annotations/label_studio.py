"""Segments as a Label Studio task, and the labelling setup that shows them."""

import json
from collections.abc import Iterable
from xml.etree import ElementTree as xml

from converters.annotations.segment import Labelling


def to_task(result: Labelling) -> str:
    """Label Studio counts frames from 1, includes a range's end, and assumes a steady rate."""
    regions = []
    for segment in result.segments:
        first = round(segment.start * result.fps) + 1
        span = {"start": first, "end": max(round(segment.end * result.fps), first)}
        regions.append(
            {
                "type": "timelinelabels",
                "from_name": "actions",
                "to_name": "video",
                "value": {"ranges": [span], "timelinelabels": [segment.label]},
                "score": segment.confidence,
                "meta": {"text": [f"person {segment.person}"]},
            }
        )
    task = {
        "data": {"video": result.source, "fps": result.fps},
        "predictions": [{"model_version": result.model, "result": regions}],
    }
    return json.dumps([task]) + "\n"


def to_setup(labels: Iterable[str]) -> str:
    view = xml.Element("View")
    xml.SubElement(view, "Video", name="video", value="$video", frameRate="$fps")
    choices = xml.SubElement(view, "TimelineLabels", name="actions", toName="video")
    for label in labels:
        xml.SubElement(choices, "Label", value=label)
    xml.indent(view)
    return xml.tostring(view, "unicode") + "\n"
