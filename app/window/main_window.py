"""The window: a choice of source, the picture, the label and a status line."""

from pathlib import Path

from PyQt6.QtGui import QAction, QCloseEvent, QKeySequence
from PyQt6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QMainWindow,
    QSpinBox,
    QStatusBar,
    QToolBar,
    QWidget,
)

from app.console import complain
from app.window.panel import Panel, plain_label
from app.window.stage import Stage
from app.window.worker import OpenRecognizer, Worker
from mtrgcn.capture.feed import DEMO, Feed, is_camera
from mtrgcn.labelling.inputs import VIDEO_SUFFIXES

_CHOICES = "Choose a camera, open a video, or play the demo."


class MainWindow(QMainWindow):
    def __init__(self, open_recognizer: OpenRecognizer) -> None:
        super().__init__()
        self.setWindowTitle("mtrgcn")
        self.resize(1200, 620)
        self.status = 0
        """The exit status."""

        self.stage, self.panel = Stage(), Panel()
        centre = QWidget()
        row = QHBoxLayout(centre)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.stage, 1)
        row.addWidget(self.panel)
        self.setCentralWidget(centre)
        self._add_toolbar()
        self.source, self.rate, self.model = plain_label(), plain_label(), plain_label()
        bar = QStatusBar()
        bar.addWidget(self.source, 1)
        for label in (self.source, self.rate, self.model):
            label.setContentsMargins(8, 2, 8, 2)
        bar.addPermanentWidget(self.rate)
        bar.addPermanentWidget(self.model)
        self.setStatusBar(bar)

        self._worker = Worker(open_recognizer)
        self._worker.loaded.connect(self._on_loaded)
        self._worker.unusable.connect(self._on_unusable)
        self._worker.viewed.connect(self._on_viewed)
        self._worker.ended.connect(self._on_ended)
        self._worker.start()

    def _add_toolbar(self) -> None:
        self.camera = QSpinBox()
        self.camera.setAccessibleName("Camera number")
        self.camera.setToolTip("Which camera: 0 is usually the built-in one")
        self.camera.setKeyboardTracking(False)
        self.camera.valueChanged.connect(self._play_camera)
        toolbar = QToolBar("Source")
        toolbar.setMovable(False)
        self.sources: dict[str, QAction] = {}
        for name, keys, choose in (
            ("Camera", "Ctrl+K", self._play_camera),
            ("Open video…", "Ctrl+O", self._ask_for_video),
            ("Demo", "Ctrl+D", lambda: self.play(DEMO)),
        ):
            action = self.sources[name] = QAction(name, self)
            action.setShortcut(QKeySequence(keys))
            action.setToolTip(f"{name} ({keys})")
            action.triggered.connect(choose)
            toolbar.addAction(action)
            if name == "Camera":
                toolbar.addWidget(self.camera)
            toolbar.addSeparator()
        self.addToolBar(toolbar)

    def play(self, source: str) -> None:
        if is_camera(source):
            name = f"Camera {source}"
            self.camera.blockSignals(True)
            self.camera.setValue(int(source))
            self.camera.blockSignals(False)
        else:
            name = "Demo: a synthetic performer" if source == DEMO else Path(source).name
        self.source.setText(name)
        self._show_message("Opening…" if self.model.text() else "Loading the model…")
        self._worker.play(source)

    def _play_camera(self) -> None:
        self.play(str(self.camera.value()))

    def _ask_for_video(self) -> None:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in VIDEO_SUFFIXES)
        path, _ = QFileDialog.getOpenFileName(
            self, "Open video", "", f"Videos ({patterns});;All (*)"
        )
        if path:
            self.play(path)

    def _on_loaded(self, model: str, device: str) -> None:
        self.model.setText(f"{model} on {device.upper()}")
        self._show_message("Opening…")

    def _on_unusable(self, problem: str) -> None:
        """Nothing in the window could put this right, so it ends like any other command."""
        complain(problem)
        self.status = 1
        self.close()

    def _on_viewed(self) -> None:
        feed, view = self._worker.newest or (None, None)
        if view and feed is self._worker.feed:
            self.stage.display(view)
            self.panel.display(view)
            self.rate.setText(f"{view.rate:.0f} fps")

    def _on_ended(self, feed: Feed, problem: str) -> None:
        if feed is not self._worker.feed:
            return
        if feed.source == DEMO and not problem:
            self._worker.play(DEMO)
            return
        if problem:
            complain(problem)
        self._show_message(f"{problem or 'The video has ended.'}\n\n{_CHOICES}")

    def _show_message(self, message: str) -> None:
        self.stage.display(None, message)
        self.panel.display(None)
        self.rate.clear()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        self._worker.play(None)
        self._worker.wait()  # leaving while MediaPipe is at work would abort the process
