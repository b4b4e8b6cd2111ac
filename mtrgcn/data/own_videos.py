"""A user's own recordings as takes: labelled by corrected segments, or by their folders' names."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from converters.annotations.segment import NO_PERSON, Segment, spelled_as
from converters.clip import Clip
from converters.datasets.take import Dropped, Take, Takes
from converters.errors import InputError
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.people import MOST_PEOPLE
from mtrgcn.data.store import Store
from mtrgcn.labelling.corrections import Annotated, by_recording, read_corrections
from mtrgcn.labelling.extraction import Extraction, Progress
from mtrgcn.labelling.inputs import VIDEO_SUFFIXES, recordings_in

SEGMENTED, WHOLE = "videos", "clips"
"""The sources' names. The label of a whole clip also covers the pauses around its action."""
UNLABELLED = "(none)"
"""The label of the time between segments."""
_SHORTEST_GAP = 0.3
_SLACK = 0.5


def own_labels(store: Store) -> set[str]:
    entries = (entry for entry in store.entries if entry.source in (SEGMENTED, WHOLE))
    return {segment.label for entry in entries for segment in entry.segments} - {
        UNLABELLED,
        NO_PERSON,
    }


def read(
    sources: Sequence[Path], reader: PoseReader, progress: Progress = lambda *_: None
) -> Takes:
    videos = [source for source in sources if source.suffix.lower() in VIDEO_SUFFIXES]
    recordings = videos + [path for s in sources if s.is_dir() for path in recordings_in(s)]
    found = read_corrections([source for source in sources if source not in videos])
    if not found:
        yield from read_clips(
            {path: path.resolve().parent.name for path in recordings}, reader, progress
        )
        return
    annotated = by_recording(found, recordings)
    for path in recordings:
        if path.resolve() not in annotated:
            yield Dropped(str(path), "no file of segments is about it")
    # Numbers follow from how many people were looked for, so it must be as many as then.
    people = {
        path: max(a.labelling.people[-1] + 1, a.labelling.followed, reader.people)
        for path, a in annotated.items()
    }
    labels = [name for a in annotated.values() for name in a.labelling.labels]
    spellings = sorted(labels, key=str.islower)  # the later of two spellings wins
    for count in sorted(set(people.values())):
        paths = [path for path in annotated if people[path] == count]
        if count > MOST_PEOPLE:
            raise InputError(
                f"{annotated[paths[0]].file}: people are numbered 0 to {MOST_PEOPLE - 1}"
            )
        with Extraction(paths, replace(reader, people=count), progress) as extraction:
            for path in paths:
                yield from _segmented(path, annotated[path], spellings, extraction)


def read_clips(labels: dict[Path, str], reader: PoseReader, progress: Progress) -> Takes:
    with Extraction(list(labels), reader, progress) as extraction:
        for path, label in labels.items():
            try:
                clip = extraction.landmarks(path).to_clip("image")
            except InputError as error:
                yield Dropped(str(path), str(error).removeprefix(f"{path}: "), damaged=True)
                continue
            if not clip.poses[:, 0].any():
                yield Dropped(str(path), "nobody is in it", damaged=True)
            else:
                yield Take.whole(WHOLE, str(path), _of_person(clip, 0), label, video=path.name)


def _segmented(
    path: Path, annotated: Annotated, spellings: list[str], extraction: Extraction
) -> Takes:
    if not path.is_file():
        reason = (
            f"its recording {annotated.recording} is missing; name the folder that holds it too"
        )
        yield Dropped(str(annotated.file), reason, damaged=True)
        return
    try:
        clip = extraction.landmarks(path).to_clip("image")
    except InputError as error:
        yield Dropped(str(path), str(error).removeprefix(f"{path}: "), damaged=True)
        return
    end, segments = float(clip.times[-1]), spelled_as(spellings, annotated.labelling.segments)
    if late := [segment for segment in segments if segment.start > end + _SLACK]:
        reason = f"a segment starts at {late[0].start:g} s, and {path.name} lasts {end:.1f} s"
        yield Dropped(str(annotated.file), reason, damaged=True)
        return
    for person in annotated.labelling.people:
        own = [
            replace(s, end=max(min(s.end, end), s.start)) for s in segments if s.person == person
        ]
        if person >= clip.poses.shape[1] or not clip.poses[:, person].any():
            yield Dropped(str(path), f"person {person} is not in it", damaged=bool(own))
        else:
            name, video = f"{path}, person {person}", path.name
            yield Take(
                SEGMENTED,
                name,
                _of_person(clip, person),
                [*_gaps(own, end), *own],
                {"video": video},
            )


def _of_person(clip: Clip, person: int) -> Clip:
    return replace(clip, poses=clip.poses[:, person : person + 1])


def _gaps(segments: list[Segment], end: float) -> Iterator[Segment]:
    reached = 0.0
    for segment in (*segments, Segment("", end, end)):
        if segment.start - reached >= _SHORTEST_GAP:
            yield Segment(UNLABELLED, reached, segment.start)
        reached = max(reached, segment.end)
