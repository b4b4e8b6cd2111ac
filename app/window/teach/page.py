from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtGui import QHideEvent, QShowEvent
from PyQt6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from app.window.choices import Choices
from app.window.job import Job, explain
from app.window.live.view import View
from app.window.live.worker import Worker
from app.window.player import Player
from app.window.scene import Scene
from app.window.setup import Preferences
from app.window.stage import Stage
from app.window.teach.take import TakeTimer
from app.window.teach.takes import Takes
from app.window.widgets import captioned, command, heading, plain_label, row
from converters.errors import InputError
from mtrgcn.capture.cache import PoseCache
from mtrgcn.capture.feed import DEMO
from mtrgcn.capture.files import PoseReader
from mtrgcn.teaching import lessons

_MODEL = "taught.safetensors"
_ADVICE = "Record about four takes. In each, start at rest, do the action once, and rest again."


class TeachPage(QWidget):
    said = pyqtSignal(str)

    def __init__(self, worker: Worker, choices: Choices, preferences: Preferences) -> None:
        super().__init__()
        self._choices, self._preferences = choices, preferences
        self._training: Job | None = None
        self.timer, self.player = TakeTimer(self), Player(self, loop=True)
        self.record = command(self, "Record a take", "Ctrl+R", self._record)
        self.drop = command(self, "Drop take", "Del", self._drop)
        self.back = command(self, "Back to camera", "Esc", self._back_to_camera)
        self.train = command(self, "Train", "Ctrl+T", self._train)
        self.choose_folder = command(self, "Folder…", "Ctrl+O", self._ask_for_folder)

        self.stage, self.takes, self.name, self.seconds = Stage(), Takes(), QLineEdit(), QSpinBox()
        self.name.setPlaceholderText("such as salute")
        self.seconds.setRange(2, 20)
        self.seconds.setSuffix(" s")
        self.seconds.setValue(preferences.take_seconds)
        self.progress, self.report = QProgressBar(), QPlainTextEdit()
        self.progress.setAccessibleName("Progress")
        self.progress.setValue(0)
        self.report.setAccessibleName("How well it should do")
        self.report.setPlaceholderText("Training takes under a minute. Its forecast appears here.")
        self.report.setReadOnly(True)
        self.report.setTabChangesFocus(True)
        self.report.setMaximumHeight(130)
        self._lay_out()

        worker.viewed.connect(self._display)
        worker.taps += (self.timer.tap,)
        self.timer.announced.connect(self._announce)
        self.timer.ended.connect(self._on_take)
        self.name.returnPressed.connect(self.record.trigger)
        self.takes.itemSelectionChanged.connect(self._on_chosen)
        self.player.decoded.connect(lambda frame: self.stage.display(Scene(frame, mirrored=True)))
        self.player.failed.connect(self.stage.say)
        choices.source_chosen.connect(self.timer.cancel)
        choices.setup_chosen.connect(self.timer.cancel)

    @property
    def folder(self) -> Path:
        return Path(self._preferences.lessons)

    def _lay_out(self) -> None:
        side = QWidget()
        side.setFixedWidth(360)
        column = QVBoxLayout(side)
        column.setContentsMargins(10, 0, 0, 0)
        column.addWidget(heading("1. Name an action and show it"))
        column.addLayout(row(*captioned("&Action", self.name)))
        column.addLayout(row(*captioned("Len&gth", self.seconds), None, self.record))
        column.addWidget(plain_label(_ADVICE, wrap=True))
        column.addSpacing(10)
        column.addWidget(heading("2. Pick a take to look at it"))
        column.addWidget(self.takes, 1)
        column.addLayout(row(self.drop, self.back, None, self.choose_folder))
        column.addSpacing(10)
        column.addWidget(heading("3. Train, and try it"))
        column.addLayout(row(self.train, self.progress))
        column.addWidget(self.report)
        whole = QHBoxLayout(self)
        whole.addWidget(self.stage, 1)
        whole.addWidget(side)

    def say(self, message: str) -> None:
        if not self.takes.chosen:
            self.stage.say(message)

    def showEvent(self, event: QShowEvent | None) -> None:
        self.stage.private = self._preferences.private
        self._list_takes()

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._back_to_camera()

    def _display(self, view: View) -> None:
        if self.isVisible() and not self.takes.chosen:
            self.stage.display(view.scene)

    def _announce(self, text: str) -> None:
        self.stage.banner = text
        self.stage.update()

    def _list_takes(self) -> None:
        try:
            self.takes.display(lessons.takes_in(self.folder))
        except (InputError, OSError) as error:
            self.said.emit(explain(error))
        self._enable()

    def _enable(self) -> None:
        idle = not (self.timer.running or self._training)
        self.record.setEnabled(idle)
        self.choose_folder.setEnabled(idle)
        self.takes.setEnabled(not self.timer.running)
        self.drop.setEnabled(idle and bool(self.takes.chosen))
        self.back.setEnabled(self.timer.running or bool(self.takes.chosen))
        self.train.setEnabled(not self.timer.running and self.takes.topLevelItemCount() > 0)
        self.train.setText("Cancel" if self._training else "Train")

    def _record(self) -> None:
        try:
            if self._choices.source == DEMO:
                raise InputError("the demo is not taught from; choose a camera")
            path = lessons.next_take(self.folder, self.name.text())
        except (InputError, OSError) as error:
            self.said.emit(explain(error))
            self.name.setFocus()
            return
        self._back_to_camera()
        self._preferences.take_seconds = self.seconds.value()
        self.timer.start(path, self.seconds.value())
        self._enable()

    def _on_take(self, problem: str) -> None:
        self.said.emit(problem or f"Kept {self.timer.path}")
        self._list_takes()

    def _on_chosen(self) -> None:
        self.player.close()
        self.stage.say("")
        self.stage.private = self._preferences.private and not self.takes.chosen
        if take := self.takes.chosen:
            self.player.open(take)
            self.player.play()
        self._enable()

    def _back_to_camera(self) -> None:
        self.timer.cancel()
        self.takes.clearSelection()

    def _drop(self) -> None:
        if take := self.takes.chosen:
            self._back_to_camera()
            for job in self.player.findChildren(Job):
                job.wait()  # Windows does not move a file that is open
            try:
                lessons.drop_take(self.folder, take)
                self.said.emit(f"Moved {take.name} to {self.folder / '.dropped'}")
            except OSError as error:
                self.said.emit(explain(error))
            self._list_takes()

    def _ask_for_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self, "A folder of actions", str(self.folder)
        ):
            self._preferences.lessons = folder
            self._list_takes()

    def _train(self) -> None:
        if self._training:
            self._training.cancel()
            self._on_trained("")
            return
        folder, output = self.folder, self.folder / _MODEL

        def work(job: Job) -> str:
            from mtrgcn.teaching.teacher import teach_folder

            reader = PoseReader(cache=PoseCache())
            model, forecasts = teach_folder(folder, "everyday", reader, progress=job.report)
            job.check()
            model.save(output)
            return "\n".join(f"{name}: {forecast}" for name, forecast in forecasts.items())

        def try_it(report: str) -> None:
            self._on_trained(report, 100)
            self._back_to_camera()
            self._choices.choose_setup(replace(self._choices.setup, models=(str(output),)))
            self.said.emit(f"Saved {output}, which is now in use")

        self.report.clear()
        self._training = Job(self, work).begin(
            try_it, self._on_trained, lambda share: self.progress.setValue(round(100 * share))
        )
        self._enable()

    def _on_trained(self, report: str, percent: int = 0) -> None:
        self._training = None
        self.progress.setValue(percent)
        self.report.setPlainText(report)
        self._enable()
