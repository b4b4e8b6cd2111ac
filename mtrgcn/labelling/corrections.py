"""Segments that a user has written or corrected, each set with the recording that it is of."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from converters.annotations.readers import READERS, read_annotations
from converters.annotations.segment import Labelling
from converters.errors import InputError
from mtrgcn.labelling.formats import Format
from mtrgcn.labelling.inputs import files_in, recordings_in
from mtrgcn.labelling.ledger import HIDDEN
from mtrgcn.labelling.study import SUMMARY, Study

_NOT_SEGMENTS = (SUMMARY, Format.LABEL_STUDIO.suffix, Format.POSES.suffix)


@dataclass(frozen=True)
class Annotated:
    file: Path
    """Where the segments were read."""
    recording: Path
    """Where that says the recording is."""
    labelling: Labelling
    original: Labelling | None = None
    """What the model had said, in a folder that `label` wrote."""

    def locate(self, recordings: Sequence[Path] = ()) -> Path:
        """The recording: among `recordings` by the end of its path, or else where it was."""
        parts = PureWindowsPath(self.recording).parts  # which takes either kind of slash
        exact = [path for path in recordings if path.resolve() == self.recording.resolve()]
        for depth in range(len(parts), 0, -1):
            alike = exact or [
                path
                for path in recordings
                if parts[-depth:] in (path.parts[-depth:], path.with_suffix("").parts[-depth:])
            ]
            if len(alike) > 1:
                raise InputError(f"{self.file}: could be of {alike[0]} or of {alike[1]}")
            if alike:
                return alike[0]
        return self.recording


def read_corrections(sources: Sequence[Path]) -> list[Annotated]:
    """From files, folders of them, and the output folders of `label`, with their edits."""
    found: list[Annotated] = []
    for source in sources:
        if not source.exists():
            raise InputError(f"{source}: No such file or directory")
        found += _in_folder(source) if source.is_dir() else _in_file(source)
    return found


def by_recording(found: list[Annotated], recordings: Sequence[Path] = ()) -> dict[Path, Annotated]:
    """One set of segments for each recording."""
    groups = defaultdict(list)
    for annotated in found:
        groups[annotated.locate(recordings).resolve()].append(annotated)
    for recording, (first, *others) in groups.items():
        for other in others:
            if _spans(other) != _spans(first):
                raise InputError(
                    f"{first.file} and {other.file} differ about {recording.name}; give only one"
                )
    return {recording: group[0] for recording, group in groups.items()}


def _spans(annotated: Annotated) -> list[tuple[object, ...]]:
    return [(s.label.casefold(), s.start, s.end, s.person) for s in annotated.labelling.segments]


def _in_folder(folder: Path) -> Iterator[Annotated]:
    studies = [Study(hidden.parent) for hidden in sorted(folder.rglob(HIDDEN))]
    accounted = set(recordings_in(folder))
    for study in studies:
        accounted.update(study.written())
        for record in study.records():
            accounted.update(study.folder / (record.name + format.suffix) for format in Format)
            current = study.current(record)
            yield Annotated(study.folder / record.name, Path(record.path), current, record.result)
    for path in files_in(folder):
        wanted = path.suffix.lower() in READERS and not path.name.endswith(_NOT_SEGMENTS)
        if wanted and path not in accounted:
            yield from _in_file(path)


def _in_file(path: Path) -> Iterator[Annotated]:
    study = next((Study(p) for p in path.resolve().parents if (p / HIDDEN).is_dir()), None)
    for labelling in read_annotations(path):
        places = [path.parent / labelling.source, Path(labelling.source), path.with_suffix("")]
        if study:  # it knows where the recordings are, wherever `label` was run from
            own = path.resolve().relative_to(study.folder).with_suffix("").as_posix()
            records = filter(None, map(study.record, (own, labelling.source)))
            places = [Path(record.path) for record in records] + places
        yield Annotated(path, next(filter(Path.is_file, places), Path(labelling.source)), labelling)
