"""Recognition on its own thread, so that the window never waits for it."""

import time
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING

from PyQt6.QtCore import QThread, pyqtSignal

from app.window.view import View, Viewer
from converters.errors import InputError
from mtrgcn.capture.feed import Feed, is_camera

if TYPE_CHECKING:
    from mtrgcn import Recognizer

OpenRecognizer = Callable[[], "Recognizer"]


class Worker(QThread):
    """Loads the model once, and then plays one feed after another."""

    loaded = pyqtSignal(str, str)
    """The model's name and its device."""
    unusable = pyqtSignal(str)
    """Why the model could not be loaded."""
    viewed = pyqtSignal()
    """`newest` has changed. The view does not travel with the signal, so none can queue up."""
    ended = pyqtSignal(object, str)
    """A feed, and what went wrong with it, if anything."""

    def __init__(self, open_recognizer: OpenRecognizer) -> None:
        super().__init__()
        self._open_recognizer = open_recognizer
        self._feeds: SimpleQueue[Feed | None] = SimpleQueue()
        self.feed: Feed | None = None
        self.newest: tuple[Feed, View] | None = None

    def play(self, source: str | None) -> None:
        """Change to `source`; None ends the thread."""
        if self.feed:
            self.feed.stop()
        self.feed = None if source is None else Feed(source)
        self._feeds.put(self.feed)

    def run(self) -> None:
        try:
            recognizer = self._open_recognizer()
        except InputError as error:
            self.unusable.emit(str(error))
            return
        self.loaded.emit(recognizer.model, recognizer.device)
        with recognizer:
            while feed := self._feeds.get():
                if feed is self.feed:
                    self.ended.emit(feed, self._follow(recognizer, feed))

    def _follow(self, recognizer: "Recognizer", feed: Feed) -> str:
        viewer = Viewer(mirrored=is_camera(feed.source))
        try:
            for frame, moment in recognizer.watch(feed):
                self.newest = feed, viewer.view(frame, moment, time.perf_counter())
                self.viewed.emit()
        except InputError as error:
            return str(error)
        except Exception as error:  # left to PyQt, it would abort the process
            traceback.print_exc()
            return f"internal error: {error!r}"
        return ""
