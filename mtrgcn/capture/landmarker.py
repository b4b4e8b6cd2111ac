"""MediaPipe's landmarker: quiet, with a visibility that does not lag, and fit for another video."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import mediapipe as mp
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from converters.clip import Floats
from converters.landmarks import POINTS
from converters.visibility import Visibility
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.pose_bundle import pose_bundle

_BLANK = np.zeros((8, 8, 3), np.uint8)
_FORGETS, _LAST_ORIGIN = 10**10, 8 * 10**12
"""Milliseconds. The filter of world landmarks is never reset, but after such a gap it has kept
less than a micrometre. Its clock, in nanoseconds, overflows a little after the second figure."""
_muting = threading.RLock()


class Landmarker:
    def __init__(self, people: int, *, pruned: bool = True, confidence: float = 0.5) -> None:
        self._people = people
        self._origin = self._stamp = 0
        self._visibility = Visibility()
        with _native_log_muted():
            if confidence:
                _spend_first_person_warning()
            options = vision.PoseLandmarkerOptions(
                BaseOptions(model_asset_buffer=pose_bundle(pruned=pruned)),
                vision.RunningMode.VIDEO,
                num_poses=people,
                min_pose_detection_confidence=confidence,
                min_pose_presence_confidence=confidence,
            )
            self._task = vision.PoseLandmarker.create_from_options(options)
            self.restart()  # by the end of a frame, its threads have finished logging

    def find(self, picture: Picture, seconds: float) -> tuple[Floats, Floats]:
        """`seconds` are since the start. → image (bodies, 33, 4) and world (bodies, 33, 3)."""
        self._stamp = max(self._stamp + 1, self._origin + round(seconds * 1000))
        pixels = mp.Image(mp.ImageFormat.SRGB, np.ascontiguousarray(picture))
        found = self._task.detect_for_video(pixels, self._stamp)
        points = [(p.x, p.y, p.z, p.visibility) for body in found.pose_landmarks for p in body]
        metres = [(p.x, p.y, p.z) for body in found.pose_world_landmarks for p in body]
        image = np.reshape(points, (-1, POINTS, 4))
        if self._people == 1 and points:
            image[..., 3] = self._visibility.update(image[..., 3], seconds)
        return image, np.reshape(metres, (-1, POINTS, 3))

    def restart(self) -> bool:
        """Lose whoever was being followed. Returns whether that has worked."""
        bodies, _ = self.find(_BLANK, 0)
        self._origin = self._stamp + _FORGETS
        self._visibility.restart()
        return not len(bodies) and self._origin < _LAST_ORIGIN

    def close(self) -> None:
        self._task.close()


@cache
def _spend_first_person_warning() -> None:
    """MediaPipe logs once a process, at the first person found; at confidence 0 that is now."""
    Landmarker(1, confidence=0).close()


@contextmanager
def _native_log_muted() -> Iterator[None]:
    """MediaPipe writes straight to file descriptor 2 and has no switch for it."""
    with _muting, Path(os.devnull).open("wb") as nowhere:
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
