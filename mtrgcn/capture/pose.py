"""Landmarks from pictures, by MediaPipe."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from math import inf
from pathlib import Path

import mediapipe as mp
import numpy as np
from mediapipe.tasks.python import BaseOptions, vision

from converters.errors import InputError
from converters.landmarks import POINTS, Landmarks
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.people import distinct_bodies
from mtrgcn.capture.pose_bundle import pose_bundle

_SCOUT_EVERY = 0.6
"""Seconds between searches for more people, while only one is in view."""
_LINGER = 2.0
"""Seconds for which every frame is searched after a moment with nobody in view, or with two.

The detector misses some people in most frames, and one may be behind the other."""
_muting = threading.RLock()


class PoseEstimator:
    """Finds up to `people` bodies in the frames of one recording, in no fixed order.

    A landmarker that follows fewer bodies than it was asked for searches every frame for more, at
    twice the cost. So one person alone is followed by a landmarker that asks for one.
    """

    def __init__(self, people: int = 1, *, pruned: bool = True) -> None:
        self._people = people
        self._stamp = 0
        self._scouted = -inf
        with _native_log_muted():
            _spend_first_person_warning()
            bundle = pose_bundle(pruned=pruned)
            self._landmarkers = {count: _started_landmarker(bundle, count) for count in {1, people}}

    def estimate(self, picture: Picture, time: float) -> Landmarks:
        if picture.dtype != np.uint8 or picture.shape[2:] != (3,) or not picture.size:
            raise InputError(
                "a frame must be a uint8 array of shape (height, width, 3),"
                f" not {picture.dtype} of shape {picture.shape}"
            )
        if not self._stamp:
            self._origin = self._unsettled = time
        self._stamp = max(self._stamp + 1, round((time - self._origin) * 1000))
        if self._people > 1 and time - self._scouted >= _SCOUT_EVERY:
            crowd = self._found(self._people, picture, time)
            if len(distinct_bodies(crowd)) != 1:
                self._unsettled = time
            if time - self._unsettled < _LINGER:
                return crowd
            self._scouted = time
        return self._found(1, picture, time)

    def _found(self, count: int, picture: Picture, time: float) -> Landmarks:
        found = self._landmarkers[count].detect_for_video(_as_image(picture), self._stamp)
        image = np.zeros((1, self._people, POINTS, 4), np.float32)
        world = np.zeros((1, self._people, POINTS, 3), np.float32)
        for slot, points in enumerate(found.pose_landmarks[: self._people]):
            image[0, slot] = [(p.x, p.y, p.z, p.visibility) for p in points]
            world[0, slot] = [(p.x, p.y, p.z) for p in found.pose_world_landmarks[slot]]
        return Landmarks(image, world, np.array([time]), picture.shape[1] / picture.shape[0])

    def close(self) -> None:
        for landmarker in self._landmarkers.values():
            landmarker.close()


def _as_image(picture: Picture) -> mp.Image:
    return mp.Image(mp.ImageFormat.SRGB, np.ascontiguousarray(picture))


def _started_landmarker(
    bundle: bytes, people: int, confidence: float = 0.5
) -> vision.PoseLandmarker:
    """A landmarker that has seen one blank frame, by when its threads have finished logging."""
    landmarker = vision.PoseLandmarker.create_from_options(
        vision.PoseLandmarkerOptions(
            BaseOptions(model_asset_buffer=bundle),
            vision.RunningMode.VIDEO,
            num_poses=people,
            min_pose_detection_confidence=confidence,
            min_pose_presence_confidence=confidence,
        )
    )
    landmarker.detect_for_video(_as_image(np.zeros((8, 8, 3), np.uint8)), 0)
    return landmarker


@cache
def _spend_first_person_warning() -> None:
    """MediaPipe logs once a process, at the first person found; at confidence 0 that is now."""
    _started_landmarker(pose_bundle(pruned=True), people=1, confidence=0).close()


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
