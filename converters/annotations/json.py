"""A recording's segments as JSON."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from converters.annotations.segment import Labelling, Segment, in_order
from converters.errors import reading, require_version

VERSION = 1
_NOT_BLANK = re.compile(r"\S")


def to_json(result: Labelling, indent: int | None = None) -> str:
    """One line by default, so that several results in a row are JSON Lines."""
    keys = ("person", "label", "start", "end", "confidence")
    document = {
        "version": VERSION,
        "source": result.source,
        "duration": result.duration,
        "fps": result.fps,
        "model": result.model,
        "people": result.followed,
        "complete": result.incomplete is None,
        "segments": [{key: asdict(segment)[key] for key in keys} for segment in result.segments],
        "classes": result.classes,
    }
    return json.dumps(document, indent=indent) + "\n"


def read_json(path: Path) -> list[Labelling]:
    """One result, or several in a row. Only `segments` is needed, each with a label and times."""
    with reading(path, "usable segments", TypeError, AttributeError, RecursionError, OverflowError):
        text, documents = path.read_text("utf-8-sig"), list[object]()
        decoder = json.JSONDecoder(object_hook=lambda keys: {k.lower(): keys[k] for k in keys})
        end = 0
        while start := _NOT_BLANK.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
        if not documents:
            raise ValueError("it is empty")
        return [_labelling(path, document) for document in documents]


def _labelling(path: Path, document: object) -> Labelling:
    if not isinstance(document, dict) or not isinstance(document.get("segments"), list):
        raise ValueError('it has no list of "segments"')
    require_version(path, document.get("version", VERSION), VERSION)
    segments = (_segment(item, f"segment {n}") for n, item in enumerate(document["segments"], 1))
    return Labelling(
        str(document.get("source") or path.stem),
        float(document.get("duration") or 0),
        str(document.get("model") or ""),
        in_order(segments),
        fps=float(document.get("fps") or Labelling.fps),
        classes=tuple(map(str, document.get("classes") or ())),
        followed=int(document.get("people") or 1),
    )


def _segment(item: dict[str, Any], place: str) -> Segment:
    if absent := [key for key in ("label", "start", "end") if item.get(key) is None]:
        raise ValueError(f"{place} has no {absent[0]}")
    confidence = item.get("confidence")
    try:
        times, person = (float(item["start"]), float(item["end"])), int(item.get("person") or 0)
        confidence = 1.0 if confidence is None else float(confidence)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{place}: {error}") from error
    return Segment(str(item["label"]), *times, person, confidence).checked(place)
