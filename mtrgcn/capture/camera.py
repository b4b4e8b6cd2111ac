"""Frames from a camera, through OpenCV."""

import time
from collections.abc import Iterator

import cv2
import numpy as np

from converters.errors import InputError
from mtrgcn.capture.frame import Frame

_PATIENCE = 3.0
"""Seconds without a picture before giving up. Some cameras fail their first reads."""


def read_camera(number: int) -> Iterator[Frame]:
    cv2.setLogLevel(0)  # each of its backends would report a missing camera for itself
    camera = cv2.VideoCapture(number)
    try:
        if not camera.isOpened():
            raise InputError(
                f"camera {number}: cannot be opened; it is missing, in use, or not permitted"
            )
        start, last = None, time.perf_counter()
        while time.perf_counter() - last < _PATIENCE:
            delivered, picture = camera.read()
            if not delivered:
                time.sleep(0.05)
                continue
            arrived = time.perf_counter()
            start = arrived if start is None else start
            yield Frame(
                np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB), np.uint8), arrived - start
            )
            last = time.perf_counter()
        raise InputError(f"camera {number}: gives no pictures; it is unplugged or in use")
    finally:
        camera.release()
