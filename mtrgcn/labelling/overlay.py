"""A copy of a video with skeletons and labels drawn in, and with its own sound and timing."""

from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

import av

from converters.annotations.segment import Segment, in_order
from converters.errors import CutOffError, InputError
from converters.landmarks import Landmarks
from mtrgcn.capture.drawing import drawn_on
from mtrgcn.capture.files import is_table
from mtrgcn.capture.video import read_video
from mtrgcn.capture.writer import PictureTrack
from mtrgcn.labelling.sound import Sound

_LONGEST_SIDE = 1920


def write_overlay(
    video: Path, poses: Iterable[Landmarks], segments: Iterable[Segment], path: Path
) -> None:
    """`poses` has one item for each frame of `video`. Writes H.264 in MP4."""
    if is_table(video):
        raise InputError(f"{video}: a landmarks table has no pictures to draw on")
    frames = read_video(video, _LONGEST_SIDE)
    first = next(frames)
    coming, going_on = deque(in_order(segments)), list[Segment]()
    with path.open("wb") as file, av.open(file, "w", "mp4") as output:
        track = PictureTrack(output, first.picture, "veryfast")
        with closing(Sound(video, output)) as sound:
            with suppress(CutOffError):  # the result has said so
                for frame, landmarks in zip(chain([first], frames), poses, strict=False):
                    while coming and coming[0].start <= frame.time:
                        going_on.append(coming.popleft())
                    going_on = [segment for segment in going_on if segment.end > frame.time]
                    labels = {segment.person: segment.label for segment in going_on}
                    track.add(drawn_on(frame.picture, landmarks, labels), frame.time)
                    sound.copy(until=frame.time)
            track.close()
            sound.copy()
