"""An output folder as a whole: what the model found in each input, and what the user corrected."""

import hashlib
import json
import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from converters.annotations import label_studio
from converters.annotations.csv import to_csv
from converters.annotations.readers import read_annotations
from converters.annotations.segment import Labelling, Segment, in_order, spelled_as
from converters.annotations.summary import to_summary
from converters.errors import InputError, reading, require_version
from converters.files import recording_digest
from mtrgcn.labelling.formats import EDITABLE
from mtrgcn.labelling.ledger import VERSION, Ledger

log = logging.getLogger(__name__)

TABLE, LATEST_TABLE, SUMMARY = "segments.csv", "segments-latest.csv", "summary.csv"
SETUP = "label-studio.xml"


def fingerprint(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def _claims(segments: list[Segment]) -> str:
    """Of what segments say, leaving out the confidence, which not every format holds."""
    return fingerprint([(s.label, round(s.start, 3), round(s.end, 3), s.person) for s in segments])


@dataclass(frozen=True)
class Record:
    """One input's result as the model gave it, and what that came from."""

    name: str
    """The input's path within the folder; each format adds its suffix."""
    path: str
    stamp: str
    digest: str
    settings: str
    result: Labelling


class Study(Ledger):
    def records(self) -> Iterator[Record]:
        return map(_read_record, sorted((self.hidden / "records").rglob("*.record")))

    def record(self, name: str) -> Record | None:
        path = self._record_path(name)
        return _read_record(path) if path.is_file() else None

    def record_for(self, name: str, source: Path) -> tuple[str, Record | None]:
        """The name that `source` has here, which is `name` unless another input has taken it."""
        whole = source.resolve()
        for candidate in (name, f"{name}~{fingerprint(str(whole))[:6]}"):
            if not (record := self.record(candidate)):
                break
            moved = not Path(record.path).exists() and record.digest == recording_digest(source)
            if record.path == str(whole) or moved:
                break
        return candidate, record

    def remember(
        self, name: str, source: Path, seen: str, settings: str, result: Labelling
    ) -> Record:
        """`seen` is the source's stamp from before it was read."""
        content = recording_digest(source)
        with self.lock:
            name, _ = self.record_for(name, source)
            record = Record(name, str(source.resolve()), seen, content, settings, result)
            self.keep(self._record_path(name), json.dumps({"version": VERSION} | asdict(record)))
        return record

    def holds(self, record: Record, result: Labelling) -> dict[str, str]:
        """For the note on a file of `result`."""
        return {
            record.name: _claims(result.segments),
            "": fingerprint(result, record.digest, record.path),
        }

    def current(self, record: Record) -> Labelling:
        """The result with the user's corrections, from whichever file they were made in."""
        changed = {}
        for name, holds, segments in self._edits(record):
            segments = spelled_as(record.result.classes, segments)
            if _claims(segments) != holds.get(record.name):
                changed[_claims(segments)] = name, segments
        if len(changed) > 1:
            first, second, *_ = (name for name, _ in changed.values())
            raise InputError(
                f"{self.folder / first} and {second} correct {record.name} differently; keep one"
            )
        for _, segments in changed.values():
            return replace(
                record.result, segments=segments, model=f"{record.result.model}, corrected"
            )
        return record.result

    def _edits(self, record: Record) -> Iterator[tuple[str, dict[str, str], list[Segment]]]:
        """Each edited file that covers the input: what it held, and its segments now."""
        for name in (record.name + format.suffix for format in EDITABLE):
            if self.is_edited(name):
                found = read_annotations(self.folder / name)
                yield name, self.note(name).holds, in_order(s for f in found for s in f.segments)
        for name, (holds, rows) in self._edited_tables.items():
            if record.name in holds:
                yield name, holds, rows.get(record.name, [])

    @cached_property
    def _edited_tables(self) -> dict[str, tuple[dict[str, str], dict[str, list[Segment]]]]:
        """For each, what it held when it was written, and its segments now by input."""
        return {
            name: (
                self.note(name).holds,
                {found.source: found.segments for found in read_annotations(self.folder / name)},
            )
            for name in (TABLE, LATEST_TABLE)
            if self.note(name).digests and self.is_edited(name)
        }

    def write_tables(self, *, setup: bool) -> list[tuple[Path, InputError]]:
        """Over every input so far, other shards' too. Returns the corrections' faults."""
        with self.lock:
            results, faults = [], []
            for record in self.records():
                try:
                    result = self.current(record)
                except InputError as error:
                    result = record.result
                    faults.append((Path(record.path), error))
                results.append(replace(result, source=record.name))
            holds = {result.source: _claims(result.segments) for result in results}
            if not self._write(TABLE, to_csv(*results), holds):
                self._write(LATEST_TABLE, to_csv(*results), holds)
            self._write(SUMMARY, to_summary(results), {})
            if setup:
                labels = dict.fromkeys(label for result in results for label in result.labels)
                self._write(SETUP, label_studio.to_setup(labels), {})
        return faults

    def _write(self, name: str, text: str, holds: dict[str, str]) -> bool:
        (draft := self.draft()).write_text(text, "utf-8", "replace", "")
        if not (placed := self.place(draft, name, holds)):
            log.warning("%s has been edited, and is kept as it is", self.folder / name)
        return placed

    def _record_path(self, name: str) -> Path:
        return self.hidden / "records" / f"{name}.record"


def _read_record(path: Path) -> Record:
    with reading(path, "a record of mtrgcn's", KeyError, TypeError):
        fields = json.loads(path.read_bytes())
        require_version(path, fields.pop("version"), VERSION)
        result = fields.pop("result")
        result["segments"] = [Segment(**segment) for segment in result["segments"]]
        return Record(**fields, result=Labelling(**result | {"classes": tuple(result["classes"])}))
