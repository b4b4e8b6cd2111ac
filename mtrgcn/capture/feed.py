"""A camera, a video or the demo as a live feed, which always gives its newest frame."""

import threading
import time
from collections.abc import Iterator
from pathlib import Path

from mtrgcn.capture.frame import Frame

DEMO = "demo"


def is_camera(source: str) -> bool:
    return source.isdecimal() and len(source) <= 3


def _open(source: str) -> Iterator[Frame]:
    # Each source loads its own library only.
    if source == DEMO:
        from mtrgcn.capture.demo import perform

        return perform()
    if is_camera(source):
        from mtrgcn.capture.camera import read_camera

        return read_camera(int(source))
    from mtrgcn.capture.video import read_video

    return read_video(Path(source))


class Feed:
    """Reads on its own thread and keeps one frame, so a slow reader skips and never lags.

    `source` is a camera's number, a file, or "demo". The last two play at their own speed.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._newest: Frame | None = None
        self._ended = False
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[Frame]:
        """Frames until the source ends or `stop` is called. The source's errors are raised here."""
        thread = threading.Thread(target=self._read, name="capture", daemon=True)
        thread.start()
        try:
            while frame := self._take():
                yield frame
        finally:
            self.stop()
            thread.join(timeout=2)  # a camera's driver can hang in a read
        if self._error:
            raise self._error

    def stop(self) -> None:
        """May be called from any thread."""
        self._stopping.set()
        with self._changed:
            self._changed.notify()

    def _take(self) -> Frame | None:
        with self._changed:
            while not (self._newest or self._ended or self._stopping.is_set()):
                self._changed.wait(0.5)  # with no timeout, Windows would not deliver Ctrl-C
            frame, self._newest = self._newest, None
        return None if self._stopping.is_set() else frame

    def _read(self) -> None:
        start = None
        try:
            for frame in _open(self.source):
                start = time.perf_counter() - frame.time if start is None else start
                early = 0 if is_camera(self.source) else start + frame.time - time.perf_counter()
                if self._stopping.wait(max(early, 0)):
                    break
                with self._changed:
                    self._newest = frame
                    self._changed.notify()
        except Exception as error:
            self._error = error
        finally:
            with self._changed:
                self._ended = True
                self._changed.notify()
