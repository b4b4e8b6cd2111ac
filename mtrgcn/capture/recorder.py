"""Recording a live feed to a file, without holding the feed up."""

import threading
from contextlib import closing, suppress
from pathlib import Path
from queue import Full, Queue

from converters.errors import InputError
from mtrgcn.capture.frame import Frame

_WAITING = 60
"""Frames. If the encoder falls further behind, frames are left out and the times stay right."""


class Recorder:
    """The file is MP4 in fragments, so what has been recorded survives a crash."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        self.path, self._file = path, path.open("xb")
        self._frames: Queue[Frame | None] = Queue(_WAITING)
        self._fault: OSError | None = None
        self._thread = threading.Thread(target=self._write, name="recording")
        self._thread.start()

    def add(self, frame: Frame) -> None:
        with suppress(Full):
            self._frames.put_nowait(frame)

    def close(self) -> None:
        """Raises `InputError` if the file is not whole, or if there was nothing to record."""
        self._frames.put(None)
        self._thread.join()
        if self._fault:
            raise InputError(f"{self.path}: {self._fault.strerror}")
        if not self.path.stat().st_size:
            self.path.unlink()
            raise InputError("nothing was recorded, since no picture came")

    def _write(self) -> None:
        import av

        from mtrgcn.capture.writer import PictureTrack

        frame = first = self._frames.get()
        try:
            fragments = {"movflags": "frag_keyframe+empty_moov"}
            with self._file, av.open(self._file, "w", "mp4", fragments) as output:
                if first:
                    with closing(PictureTrack(output, first.picture, "ultrafast")) as track:
                        while frame:
                            track.add(frame.picture, frame.time - first.time)
                            frame = self._frames.get()
        except OSError as error:
            self._fault = error
        while frame:
            frame = self._frames.get()
