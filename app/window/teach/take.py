"""Recording one take: a countdown, and then a fixed time."""

import math
import time
from pathlib import Path

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from app.window.job import explain
from app.window.live.view import View
from converters.errors import InputError
from mtrgcn.capture.recorder import Recorder

COUNTDOWN = 3.0


class TakeTimer(QObject):
    announced = pyqtSignal(str)
    """What to show the performer; empty once it is over."""
    ended = pyqtSignal(str)
    """What went wrong, if anything."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.path, self._starts, self._seconds = Path(), 0.0, 0.0
        self._recorder: Recorder | None = None
        self._somebody = False
        self._clock = QTimer(self)
        self._clock.setInterval(50)
        self._clock.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return self._clock.isActive()

    def start(self, path: Path, seconds: float) -> None:
        self.path, self._starts, self._seconds = path, time.perf_counter() + COUNTDOWN, seconds
        self._somebody = False
        self._clock.start()

    def tap(self, view: View) -> None:
        """On the worker's thread."""
        if recorder := self._recorder:
            recorder.add(view.scene.frame)
            self._somebody |= bool(view.moment.people)

    def cancel(self) -> None:
        if self.running:
            self._end("The take was cancelled")

    def _tick(self) -> None:
        elapsed = time.perf_counter() - self._starts
        if elapsed < 0:
            self.announced.emit(str(math.ceil(-elapsed)))
        elif elapsed < self._seconds:
            self.announced.emit(f"● Go  {math.ceil(self._seconds - elapsed)}")
            try:
                self._recorder = self._recorder or Recorder(self.path)
            except OSError as error:
                self._end(explain(error))
        else:
            self._end("" if self._somebody else "Nobody was in view, so the take was not kept")

    def _end(self, problem: str) -> None:
        self._clock.stop()
        recorder, self._recorder = self._recorder, None
        if recorder:
            try:
                recorder.close()
            except InputError as error:
                problem = problem or str(error)
            if problem:
                self.path.unlink(missing_ok=True)
                if not any(self.path.parent.iterdir()):
                    self.path.parent.rmdir()
        self.announced.emit("")
        self.ended.emit(problem)
