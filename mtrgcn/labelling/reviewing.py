"""One video under review: finding its saved segments, and saving or exporting them."""

from dataclasses import dataclass, replace
from pathlib import Path

from converters.annotations.readers import READERS
from converters.annotations.segment import Labelling
from converters.errors import InputError
from converters.files import replacing
from mtrgcn.capture.files import PoseReader
from mtrgcn.labelling.corrections import read_corrections
from mtrgcn.labelling.formats import Format, write


@dataclass(frozen=True)
class Opened:
    video: Path
    saved: Labelling | None = None
    file: Path | None = None
    """Where saving goes without asking: only JSON, which loses nothing of the user's."""


def open_for_review(path: Path) -> Opened:
    """`path` is a file of segments, or a video, which may have its JSON result beside it."""
    beside = path.with_name(path.name + Format.JSON.suffix)
    is_video = path.suffix.lower() not in READERS
    if is_video and not beside.is_file():
        return Opened(path)
    file = beside if is_video else path
    found, *more = read_corrections([file])
    if more:
        raise InputError(f"{file}: covers {1 + len(more)} recordings; open one's own result")
    video = path if is_video else found.recording
    if not video.is_file():
        raise InputError(f"{file}: its video {video} is missing; put the two in one folder")
    return Opened(video, found.labelling, file if file.suffix.lower() == ".json" else None)


def export(format: Format, result: Labelling, video: Path, poses: PoseReader, path: Path) -> None:
    if path.exists() and video.exists() and path.samefile(video):
        raise InputError(f"{path}: is the video itself; choose another name")
    source = str(video.resolve()) if video.is_file() else result.source
    with replacing(path) as draft:
        write(format, replace(result, source=source), video, poses, draft, path.parent)
