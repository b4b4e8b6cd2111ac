"""Segments as an ELAN document, with a tier for each person."""

import mimetypes
import os
import re
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree as xml

from converters.annotations.segment import Labelling, Segment, in_order
from converters.errors import reading

_SCHEMA = "{http://www.w3.org/2001/XMLSchema-instance}noNamespaceSchemaLocation"
_KIND, _VOCABULARY, _LANGUAGE = "action", "actions", "und"


def to_eaf(result: Labelling, video: Path, folder: Path) -> str:
    """For a document in `folder`. It also links `video` by a relative path, so both can move."""
    date = datetime.fromtimestamp(video.stat().st_mtime, UTC).isoformat(timespec="seconds")
    root = xml.Element("ANNOTATION_DOCUMENT", AUTHOR="", DATE=date, FORMAT="3.0", VERSION="3.0")
    root.set(_SCHEMA, "http://www.mpi.nl/tools/elan/EAFv3.0.xsd")
    header = xml.SubElement(root, "HEADER", MEDIA_FILE="", TIME_UNITS="milliseconds")
    video, folder = video.resolve(), folder.resolve()
    media = xml.SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=video.as_uri())
    media.set("MIME_TYPE", mimetypes.guess_type(video)[0] or "video/*")
    if video.anchor == folder.anchor:
        relative = Path(os.path.relpath(video, folder)).as_posix()
        media.set("RELATIVE_MEDIA_URL", relative if relative.startswith("../") else f"./{relative}")
    xml.SubElement(header, "PROPERTY", NAME="lastUsedAnnotationId").text = str(len(result.segments))
    entries = {label: f"entry{number}" for number, label in enumerate(result.labels)}
    _add_tiers(root, result, entries)
    _add_vocabulary(root, entries)
    xml.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml.tostring(root, "unicode")}\n'


def _add_tiers(root: xml.Element, result: Labelling, entries: dict[str, str]) -> None:
    slots = xml.SubElement(root, "TIME_ORDER")
    tiers = {
        person: xml.SubElement(root, "TIER", LINGUISTIC_TYPE_REF=_KIND, TIER_ID=f"person {person}")
        for person in result.people
    }
    moments = []
    for number, segment in enumerate(result.segments, 1):
        annotation = xml.SubElement(
            xml.SubElement(tiers[segment.person], "ANNOTATION"),
            "ALIGNABLE_ANNOTATION",
            ANNOTATION_ID=f"a{number}",
            CVE_REF=entries[segment.label],
        )
        xml.SubElement(annotation, "ANNOTATION_VALUE").text = segment.label
        moments += [(segment.start, 1, annotation), (segment.end, 2, annotation)]
    for number, (time, end, annotation) in enumerate(sorted(moments, key=lambda m: m[0]), 1):
        slot = f"ts{number}"
        xml.SubElement(slots, "TIME_SLOT", TIME_SLOT_ID=slot, TIME_VALUE=str(round(time * 1000)))
        annotation.set(f"TIME_SLOT_REF{end}", slot)


def _add_vocabulary(root: xml.Element, entries: dict[str, str]) -> None:
    """It gives the user a drop-down of the classes."""
    kind = {"LINGUISTIC_TYPE_ID": _KIND, "CONTROLLED_VOCABULARY_REF": _VOCABULARY}
    xml.SubElement(root, "LINGUISTIC_TYPE", kind, GRAPHIC_REFERENCES="false", TIME_ALIGNABLE="true")
    xml.SubElement(root, "LANGUAGE", LANG_ID=_LANGUAGE, LANG_LABEL="undetermined (und)")
    vocabulary = xml.SubElement(root, "CONTROLLED_VOCABULARY", CV_ID=_VOCABULARY)
    xml.SubElement(vocabulary, "DESCRIPTION", LANG_REF=_LANGUAGE)
    for label, key in entries.items():
        entry = xml.SubElement(vocabulary, "CV_ENTRY_ML", CVE_ID=key)
        xml.SubElement(entry, "CVE_VALUE", LANG_REF=_LANGUAGE).text = label


def read_eaf(path: Path) -> list[Labelling]:
    """The tiers named `person N`, or a document's only tier. Others hold the user's own notes."""
    with reading(path, "usable segments", xml.ParseError, LookupError, OverflowError):
        root = xml.parse(path).getroot()
        if root.tag != "ANNOTATION_DOCUMENT":
            raise ValueError("it is not an ELAN document")
        times = {
            slot.get("TIME_SLOT_ID"): slot.get("TIME_VALUE") for slot in root.iter("TIME_SLOT")
        }
        segments = []
        for person, tier in _people(root):
            for annotation in tier.iter("ALIGNABLE_ANNOTATION"):
                start, end = (times.get(annotation.get(f"TIME_SLOT_REF{n}")) for n in (1, 2))
                label = annotation.findtext("ANNOTATION_VALUE") or ""
                place = f"annotation {annotation.get('ANNOTATION_ID')} ({label})"
                if start is None or end is None:
                    raise ValueError(f"{place} is not aligned to a time")
                segment = Segment(label, int(start) / 1000, int(end) / 1000, person)
                segments.append(segment.checked(place))
    return [Labelling(_source(root, path), 0, "", in_order(segments))]


def _people(root: xml.Element) -> list[tuple[int, xml.Element]]:
    tiers = root.findall("TIER")
    names = (re.fullmatch(r"person\W*(\d+)", tier.get("TIER_ID", "").lower()) for tier in tiers)
    people = [(int(name[1]), tier) for name, tier in zip(names, tiers, strict=True) if name]
    filled = [tier for tier in tiers if tier.find("*/ALIGNABLE_ANNOTATION") is not None]
    if not people and len(filled) > 1:
        raise ValueError("it has several tiers; name those of actions `person 0`, `person 1`, ...")
    return people or [(0, tier) for tier in filled]


def _source(root: xml.Element, path: Path) -> str:
    media = root.find("HEADER/MEDIA_DESCRIPTOR")
    if media is None:
        return path.stem
    relative = path.parent / media.get("RELATIVE_MEDIA_URL", "")
    if relative.is_file():
        return str(relative.resolve())
    return url2pathname(urlsplit(media.get("MEDIA_URL", "")).path)
