"""A copy of a video with skeletons and labels drawn in, and with its own sound and timing."""

from collections import deque
from collections.abc import Iterable
from contextlib import closing, suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from pathlib import Path

import av
import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from converters.annotations.segment import Segment, in_order
from converters.colours import person_colour
from converters.errors import CutOffError, InputError
from converters.landmarks import Landmarks
from mtrgcn.capture.files import is_table
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.video import read_video
from mtrgcn.labelling.sound import Sound

_LONGEST_SIDE = 1920
_TICK = Fraction(1, 90_000)
_FONT = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans-Bold.ttf")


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
        stream = output.add_stream("libx264", 30, {"preset": "veryfast", "crf": "21"})
        stream.height, stream.width = (side + side % 2 for side in first.picture.shape[:2])
        stream.time_base = stream.codec_context.time_base = _TICK
        with closing(Sound(video, output)) as sound:
            with suppress(CutOffError):  # the result has said so
                for frame, landmarks in zip(chain([first], frames), poses, strict=False):
                    while coming and coming[0].start <= frame.time:
                        going_on.append(coming.popleft())
                    going_on = [segment for segment in going_on if segment.end > frame.time]
                    picture = frame.picture.copy()
                    _draw(picture, landmarks, {s.person: s.label for s in going_on})
                    drawn = av.VideoFrame.from_ndarray(picture, "rgb24")
                    drawn.pts, drawn.time_base = round(frame.time / _TICK), _TICK
                    output.mux(stream.encode(drawn))
                    sound.copy(until=frame.time)
            output.mux(stream.encode())
            sound.copy()


def _draw(picture: Picture, landmarks: Landmarks, labels: dict[int, str]) -> None:
    height, width, _ = picture.shape
    people = landmarks.image.shape[1]
    thickness, text_size = max(min(height, width) // 180, 1), max(min(height, width) // 20, 10)
    for person, bones in enumerate(landmarks.bones()):
        pixels = np.rint(bones * (width, height)).astype(np.int32)
        colour = ImageColor.getrgb(person_colour(person))
        cv2.polylines(picture, list(pixels), False, colour, thickness, cv2.LINE_AA)
        words = [f"{person}"] * (people > 1 and len(bones) > 0) + [labels.get(person, "")]
        if text := " ".join(words).strip():
            tag = _tag(text, person, text_size)[:height, :width]
            x, y = (pixels[..., 0].mean(), pixels[..., 1].min()) if len(bones) else (0, 0)
            left = int(np.clip(x - tag.shape[1] / 2, 0, width - tag.shape[1]))
            top = int(np.clip(y - 2.2 * len(tag), 0, height - len(tag)))
            picture[top : top + len(tag), left : left + tag.shape[1]] = tag


@lru_cache(256)
def _tag(text: str, person: int, size: int) -> Picture:
    """Drawn by Pillow, since OpenCV's fonts have only ASCII."""
    font = ImageFont.truetype(_FONT, size)
    text = " ".join(text.split())
    tag = Image.new(
        "RGB", (round(font.getlength(text)) + size, size * 3 // 2), person_colour(person)
    )
    ImageDraw.Draw(tag).text((tag.width / 2, tag.height / 2), text, "black", font, "mm")
    return np.asarray(tag)
