from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import numpy as np
from platformdirs import user_pictures_path, user_videos_path
from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from app.window.choices import Choices
from app.window.job import explain
from app.window.live.panel import Panel
from app.window.live.view import RECENT, View
from app.window.live.worker import Worker
from app.window.setup import Preferences
from app.window.stage import Stage
from app.window.timeline import Timeline
from app.window.widgets import command, row
from converters.errors import InputError
from mtrgcn.capture.feed import DEMO
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.recorder import Recorder
from mtrgcn.labelling.formats import Format
from mtrgcn.labelling.reviewing import export


def _stamped(folder: Path, suffix: str) -> Path:
    """A new file's name. There is no dialog, which would stop a talk."""
    hundredths = f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}"[:-4]
    return folder / f"mtrgcn {hundredths}{suffix}"


class LivePage(QWidget):
    said = pyqtSignal(str)
    presenting = pyqtSignal(bool)

    def __init__(self, worker: Worker, choices: Choices, preferences: Preferences) -> None:
        super().__init__()
        self._worker, self._preferences = worker, preferences
        self._recorder: Recorder | None = None
        self.play_video = command(self, "Play a video…", "Ctrl+O", choices.ask_for_video)
        self.play_demo = command(
            self, "Play the demo", "Ctrl+D", lambda: choices.choose_source(DEMO)
        )
        self.pause = command(self, "Pause", "Space", self._on_pause, toggle=True)
        self.full_screen = command(self, "Full screen", "F11 F", self._on_full_screen, toggle=True)
        command(self, "Leave full screen", "Esc", lambda: self.full_screen.setChecked(False))
        self.private = command(self, "Skeleton only", "P", self._on_overlays, toggle=True)
        self.links = command(self, "Joint links", "L", self._on_overlays, toggle=True)
        self.snapshot = command(self, "Snapshot", "S", self._take_snapshot)
        self.record = command(self, "Record", "R", self._on_record, toggle=True)
        self.save = command(self, "Save segments…", "Ctrl+S", self._save_segments)

        self.stage = Stage(self.play_video, self.play_demo)
        self.panel, self.timeline, self._buttons = Panel(), Timeline(), QWidget()
        showing = (self.pause, self.full_screen, self.private, self.links)
        buttons = row(*showing, None, self.snapshot, self.record, self.save)
        buttons.setContentsMargins(0, 0, 0, 0)
        self._buttons.setLayout(buttons)
        top = QHBoxLayout()
        top.addWidget(self.stage, 1)
        top.addWidget(self.panel)
        column = QVBoxLayout(self)
        column.addLayout(top, 1)
        column.addWidget(self.timeline)
        column.addWidget(self._buttons)

        private, links = preferences.private, preferences.links
        self.private.setChecked(private)
        self.links.setChecked(links)
        worker.viewed.connect(self._display)
        worker.taps += (self._record,)

    def say(self, message: str) -> None:
        self.stage.say(message)
        self.panel.display(None)

    def _display(self, view: View) -> None:
        if self.isVisible():
            self.stage.display(view.scene)
            self.panel.display(view)
            self.timeline.set_people(view.moment.landmarks.image.shape[1])
            self.timeline.segments = view.recent
            self.timeline.start, self.timeline.span = max(view.moment.time - RECENT, 0), RECENT
            self.timeline.update()

    def _on_pause(self) -> None:
        self._worker.pause(self.pause.isChecked())
        self.stage.banner = "Paused" if self.pause.isChecked() else ""
        self.stage.update()

    def _on_full_screen(self) -> None:
        self._buttons.setVisible(not self.full_screen.isChecked())
        self.presenting.emit(self.full_screen.isChecked())

    def _on_overlays(self) -> None:
        self.stage.private = self._preferences.private = self.private.isChecked()
        self._worker.links = self._preferences.links = self.links.isChecked()
        self.stage.update()

    def _take_snapshot(self) -> None:
        path, image = _stamped(user_pictures_path(), ".png"), self.stage.snapshot()
        if image is None:
            self.said.emit("There is no picture to save")
            return
        with suppress(OSError):  # saving then fails too
            path.parent.mkdir(parents=True, exist_ok=True)
        self.said.emit(f"Saved {path}" if image.save(str(path)) else f"{path}: cannot be written")

    def _on_record(self) -> None:
        recorder, self._recorder = self._recorder, None
        try:
            if recorder:
                recorder.close()
                self.said.emit(f"Saved {recorder.path}")
            elif self.record.isChecked():
                self._recorder = Recorder(_stamped(user_videos_path(), ".mp4"))
                self.said.emit(f"Recording to {self._recorder.path}")
        except (InputError, OSError) as error:
            self.record.setChecked(False)
            self.said.emit(explain(error))
        self.record.setText("Stop recording" if self._recorder else "Record")

    def _record(self, view: View) -> None:
        """On the worker's thread. What the window keeps private stays out of the file too."""
        if not (recorder := self._recorder):
            return
        frame = view.scene.frame
        if self._preferences.private:
            from mtrgcn.capture.drawing import drawn_on

            labels = {figure.person: figure.label for figure in view.scene.figures}
            blank = np.zeros_like(frame.picture)
            frame = replace(frame, picture=drawn_on(blank, view.moment.landmarks, labels))
        recorder.add(frame)

    def _save_segments(self) -> None:
        if not self._worker.history:
            self.said.emit("There are no segments yet")
            return
        result, formats = self._worker.history.labelling(), (Format.CSV, Format.JSON, Format.VTT)
        filters = {f"{format.upper()} (*{format.suffix})": format for format in formats}
        proposed = self._preferences.in_folder(_stamped(Path(), ".csv").name)
        name, chosen = QFileDialog.getSaveFileName(
            self, "Save segments", proposed, ";;".join(filters)
        )
        if not name:
            return
        by_name = (format for format in formats if name.lower().endswith(format.suffix))
        try:
            format = next(by_name, filters.get(chosen, Format.CSV))
            export(format, result, Path(result.source), PoseReader(), Path(name))
            self.said.emit(f"Saved {name}")
        except (InputError, OSError) as error:
            self.said.emit(explain(error))
