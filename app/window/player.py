"""Playing and scrubbing a video, with the decoding on a thread of its own."""

import time
from contextlib import closing
from pathlib import Path
from queue import SimpleQueue

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from app.window.job import Job


class Player(QObject):
    moved = pyqtSignal()
    """`time` has changed, or playing has started or stopped."""
    decoded = pyqtSignal(object)
    """The frame for a recent `time`."""
    failed = pyqtSignal(str)

    def __init__(self, owner: QObject, *, loop: bool = False) -> None:
        super().__init__(owner)
        self.time = self.duration = self._started = 0.0
        self._loop = loop
        self._wanted: SimpleQueue[float | None] = SimpleQueue()
        self._job: Job | None = None
        self._clock = QTimer(self)
        self._clock.setTimerType(Qt.TimerType.PreciseTimer)
        self._clock.setInterval(15)
        self._clock.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    def open(self, video: Path) -> None:
        self.close()
        wanted = self._wanted = SimpleQueue()

        def decode(job: Job) -> None:
            from mtrgcn.capture.seeking import Seeker
            from mtrgcn.capture.video import stated_duration

            job.report(stated_duration(video) or 0.0)
            with closing(Seeker(video)) as seeker:
                shown = None
                while (moment := wanted.get()) is not None:
                    if wanted.empty() and (frame := seeker.frame_at(moment)) is not shown:
                        job.report(shown := frame)

        self.duration = 0
        self._job = Job(self, decode).begin(lambda _: None, self.failed.emit, self._on_decoded)
        self.seek(0)

    def close(self) -> None:
        self._clock.stop()
        self._wanted.put(None)
        if self._job:
            self._job.cancel()

    def seek(self, moment: float) -> None:
        self.time = min(max(moment, 0), self.duration)
        self._started = time.perf_counter() - self.time
        self._wanted.put(self.time)
        self.moved.emit()

    def play(self, playing: bool = True) -> None:
        if playing:
            self._clock.start()
        else:
            self._clock.stop()
        self.seek(0 if playing and self.time >= self.duration else self.time)

    def _advance(self) -> None:
        if (moment := time.perf_counter() - self._started) >= self.duration > 0:
            if self._loop:
                moment = 0
            else:
                self._clock.stop()
        self.seek(moment)

    def _on_decoded(self, news: object) -> None:
        if isinstance(news, float):
            self.duration = self.duration or news
        else:
            self.decoded.emit(news)
