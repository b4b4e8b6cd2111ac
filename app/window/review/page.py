from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QFileDialog, QMenu, QProgressBar, QToolButton, QVBoxLayout, QWidget

from app.window.choices import VIDEOS, Choices, ask_for_file
from app.window.job import Job, explain
from app.window.player import Player
from app.window.review.analysis import Analysis
from app.window.review.timeline import EditingTimeline
from app.window.review.tools import Tools
from app.window.scene import Scene
from app.window.setup import Preferences
from app.window.stage import Stage
from app.window.timeline import clock
from app.window.widgets import Answer, ask_to_save, button, command, plain_label, row
from converters.annotations.segment import Labelling, Segment
from converters.errors import InputError
from converters.landmarks import Landmarks
from mtrgcn.capture.frame import Frame
from mtrgcn.labelling.editing import Editor
from mtrgcn.labelling.formats import Format
from mtrgcn.labelling.reviewing import export, open_for_review


class ReviewPage(QWidget):
    said = pyqtSignal(str)
    titled = pyqtSignal(str)

    def __init__(self, choices: Choices, preferences: Preferences) -> None:
        super().__init__()
        self._choices, self._preferences = choices, preferences
        self._analysis: Analysis | None = None
        self._job: Job | None = None
        self._file: Path | None = None
        self._frame: Frame | None = None
        self.player, self.timeline = Player(self), EditingTimeline()
        self.open_file = command(self, "Open…", "Ctrl+O", self._ask_for_file)
        self.save_file = command(self, "Save", "Ctrl+S", self.save)
        self.play = command(
            self, "Play", "Space", lambda: self.player.play(not self.player.playing)
        )
        self.back = command(self, "‹ Frame", "Left", lambda: self._step(-1))
        self.forward = command(self, "Frame ›", "Right", lambda: self._step(1))
        for keys, seconds in (
            ("Shift+Left", -1),
            ("Shift+Right", 1),
            ("PgUp", -10),
            ("PgDown", 10),
        ):
            command(self, "Skip", keys, partial(self._skip, seconds))
        zoom_in = command(self, "Zoom in", "+ =", lambda: self.timeline.zoom(2))
        zoom_out = command(self, "Zoom out", "-", lambda: self.timeline.zoom(0.5))
        self.exports = QMenu(self)
        for format in Format:
            self.exports.addAction(
                f"{format.full_name} (*{format.suffix})", partial(self.export, format)
            )
        self._export = command(self, "Export", "Ctrl+E", lambda: export_button.showMenu())
        self._export.setMenu(self.exports)
        export_button = button(self._export)
        export_button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

        self.stage, self.tools = Stage(self.open_file), Tools(self, self.timeline, self.player)
        self.stage.say("Open a video or its saved segments, or drop one here.")
        self.position, self.progress = plain_label(), QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedWidth(190)
        self.progress.hide()
        column = QVBoxLayout(self)
        column.addWidget(self.stage, 1)
        column.addLayout(
            row(
                *(self.play, self.back, self.forward, zoom_in, zoom_out, self.position, None),
                *(
                    self.tools.about,
                    self.progress,
                    None,
                    self.open_file,
                    self.save_file,
                    export_button,
                ),
            )
        )
        column.addWidget(self.timeline)
        column.addWidget(self.tools)

        self.player.moved.connect(self._on_moved)
        self.player.decoded.connect(self._show_frame)
        self.player.failed.connect(self.stage.say)
        self.timeline.sought.connect(self.player.seek)
        self.timeline.edited.connect(self._refresh)
        self.tools.said.connect(self.said)
        choices.setup_chosen.connect(self._on_setup)
        self._refresh()

    @property
    def editor(self) -> Editor | None:
        return self.timeline.editor

    def open(self, path: Path) -> None:
        if not self.may_leave():
            return
        try:
            analysis = Analysis(open_for_review(path), self._choices.setup)
        except (InputError, OSError) as error:
            self.said.emit(explain(error))
            if not self._analysis:
                self.stage.say(explain(error))
            return
        if self._job:
            self._job.cancel()
        self._analysis, self._file, self._frame = analysis, analysis.opened.file, None
        self.timeline.editor, self.timeline.segments, self.timeline.person = None, (), 0
        self.timeline.duration = 0
        self.timeline.set_people(analysis.rows)
        self.timeline.edited.emit()
        self.timeline.setFocus()
        self.stage.say("Opening…")
        self.player.open(analysis.opened.video)
        self._show_progress("Labelling", 0)
        self._job = Job(self, analysis.run).begin(
            self._on_labelled, self._on_failed, self._on_progress
        )

    def may_leave(self) -> bool:
        """Asks first if edits would be lost."""
        self.timeline.setFocus()  # which takes in a label that is still being typed
        if not (self.editor and self.editor.unsaved and self._analysis):
            return True
        answer = ask_to_save(self, f"Save the changes to {self._analysis.opened.video.name}?")
        return self.save() if answer == Answer.Save else answer == Answer.Discard

    def save(self) -> bool:
        self.timeline.setFocus()
        if not (
            self.editor and self._analysis and (path := self._file or self._ask_where(Format.JSON))
        ):
            return False
        try:
            export(
                Format.JSON,
                self.editor.labelling,
                self._analysis.opened.video,
                self._analysis.reader,
                path,
            )
        except (InputError, OSError) as error:
            self._file = None  # so that the next attempt asks for another place
            self.said.emit(explain(error))
            return False
        self._file = path
        self.editor.mark_saved()
        self._refresh()
        self.said.emit(f"Saved {path}")
        return True

    def export(self, format: Format) -> None:
        self.timeline.setFocus()
        if not (self.editor and (analysis := self._analysis) and (path := self._ask_where(format))):
            return
        result = self.editor.labelling

        def write(job: Job) -> None:
            def watch(frame: Landmarks) -> None:
                job.report(frame.times[0])

            export(
                format, result, analysis.opened.video, replace(analysis.reader, watcher=watch), path
            )

        def ended(message: str) -> None:
            self.progress.hide()
            self.said.emit(message)

        progress = partial(self._show_progress, "Exporting")
        Job(self, write).begin(lambda _: ended(f"Exported {path}"), ended, progress)

    def _ask_for_file(self) -> None:
        patterns = f"{VIDEOS} *.json *.csv *.eaf"
        if path := ask_for_file(self, self._preferences, "Videos and segments", patterns):
            self.open(Path(path))

    def _ask_where(self, format: Format) -> Path | None:
        proposed = f"{self._analysis.opened.video}{format.suffix}" if self._analysis else ""
        name, _ = QFileDialog.getSaveFileName(self, "Save as", proposed, f"*{format.suffix}")
        return Path(name) if name else None

    def _on_setup(self) -> None:
        """A model's own segments follow the choice of model; the user's are never replaced."""
        edited = self._file or (self.editor and self.editor.can_undo)
        if self.isVisible() and self._analysis and not (edited or self._analysis.opened.saved):
            self.open(self._analysis.opened.video)

    def _on_progress(self, segments: list[Segment]) -> None:
        if self._analysis:
            self.player.duration = max(self.player.duration, self._analysis.times[-1])
            self._show_progress("Labelling", self._analysis.times[-1])
        self.timeline.segments = segments
        self._on_moved()
        self._refresh()

    def _on_labelled(self, result: Labelling) -> None:
        self.progress.hide()
        self.timeline.editor = Editor(result)
        self.player.duration = self._analysis.times[-1] if self._analysis else 0
        self.timeline.edited.emit()
        self._on_moved()
        self.said.emit(result.incomplete or f"{len(result.segments)} segments")

    def _on_failed(self, problem: str) -> None:
        self.progress.hide()
        self.player.close()
        self._frame = None
        self.stage.say(problem)

    def _show_progress(self, doing: str, reached: float) -> None:
        self.progress.setFormat(f"{doing} %p%")
        self.progress.setValue(round(100 * reached / (self.player.duration or float("inf"))))
        self.progress.show()

    def _skip(self, seconds: float) -> None:
        self.player.seek(self.player.time + seconds)

    def _step(self, frames: int) -> None:
        self.player.play(False)
        if (analysis := self._analysis) and analysis.times:
            number = max(analysis.frame_number(self.player.time) + frames, 0)
            ahead = self.player.time + frames / 30  # of the frames whose times are known
            self.player.seek(analysis.times[number] if number < len(analysis.times) else ahead)

    def _on_moved(self) -> None:
        self.play.setText("Pause" if self.player.playing else "Play")
        self.position.setText(f"{clock(self.player.time, 2)} / {clock(self.player.duration, 2)}")
        self.timeline.set_duration(
            self.editor.labelling.duration if self.editor else self.player.duration
        )
        self.timeline.show_time(self.player.time)

    def _show_frame(self, frame: Frame) -> None:
        self._frame, self.stage.private = frame, self._preferences.private
        poses = self._analysis and self._analysis.poses_at(frame.time)
        labels = {
            s.person: s.label
            for s in self.timeline.segments
            if s.start <= frame.time + 1e-3 < s.end
        }
        self.stage.display(Scene.of(frame, poses, labels) if poses else Scene(frame))

    def _refresh(self) -> None:
        for action in (self.save_file, self._export):
            action.setEnabled(bool(self.editor))
        for action in (self.play, self.back, self.forward):
            action.setEnabled(bool(self._analysis))
        if self._frame:
            self._show_frame(self._frame)
        unsaved = " (unsaved)" if self.editor and self.editor.unsaved else ""
        self.titled.emit(f"{self._analysis.opened.video.name}{unsaved}" if self._analysis else "")
