"""Skeletons and labels, drawn into a picture."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import cv2
import matplotlib
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from converters.colours import person_colour
from converters.landmarks import Landmarks
from mtrgcn.capture.frame import Picture

_FONT = Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans-Bold.ttf")


def drawn_on(picture: Picture, landmarks: Landmarks, labels: Mapping[int, str]) -> Picture:
    """A copy of `picture` with the people of one frame. `labels` is by person."""
    picture = picture.copy()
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
    return picture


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
