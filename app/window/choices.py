"""The choice of source, model and number of people, which all pages share."""

from dataclasses import replace
from pathlib import Path

from PyQt6.QtCore import pyqtSignal
from PyQt6.QtWidgets import QComboBox, QFileDialog, QSpinBox, QWidget

from app.window.setup import Preferences, Setup
from app.window.widgets import captioned, row
from mtrgcn.capture.feed import DEMO, is_camera
from mtrgcn.capture.people import MOST_PEOPLE
from mtrgcn.labelling.inputs import VIDEO_SUFFIXES
from mtrgcn.shipped import SUFFIX, shipped

VIDEOS = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in VIDEO_SUFFIXES)


def ask_for_file(parent: QWidget, preferences: Preferences, title: str, patterns: str) -> str:
    """Empty if the user has cancelled."""
    filters = f"{title} ({patterns});;All files (*)"
    path, _ = QFileDialog.getOpenFileName(parent, title, preferences.folder, filters)
    preferences.folder = str(Path(path).parent) if path else preferences.folder
    return path


class _Choice(QComboBox):
    """Its last item asks for a file."""

    opening = pyqtSignal()

    def __init__(self, items: dict[str, str], ask: str) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(16)
        for value, text in items.items():
            self.addItem(text, value)
        self.addItem(ask, None)

    def offer(self, value: str, text: str, place: int | None = None) -> int:
        if (found := self.findData(value)) < 0:
            self.insertItem(found := self.count() - 1 if place is None else place, text, value)
        return found

    def showPopup(self) -> None:
        self.opening.emit()
        super().showPopup()


class Choices(QWidget):
    source_chosen = pyqtSignal(str)
    setup_chosen = pyqtSignal(object)

    def __init__(self, preferences: Preferences, setup: Setup) -> None:
        super().__init__()
        self._preferences, self.setup, self.source = preferences, setup, ""
        self.sources = _Choice({DEMO: "Demo (synthetic)"}, "Video file…")
        self.models = _Choice({name: name for name in shipped()}, "Model file…")
        self.people = QSpinBox()
        self.people.setRange(1, MOST_PEOPLE)
        self.sources.opening.connect(self.name_cameras)
        self.sources.activated.connect(self._on_source)
        self.models.activated.connect(self._on_model)
        self.people.valueChanged.connect(
            lambda count: self.choose_setup(replace(self.setup, people=count))
        )
        self.source_fields = captioned("&Source", self.sources)
        fields = (*captioned("&Model", self.models), *captioned("&People", self.people))
        layout = row(*self.source_fields, *fields)
        layout.setContentsMargins(0, 2, 10, 4)
        self.setLayout(layout)
        self.show_setup(setup)

    def name_cameras(self) -> None:
        from mtrgcn.capture.camera import camera_names

        for place, (number, name) in enumerate(camera_names().items()):
            self.sources.setItemText(self.sources.offer(str(number), name, place), name)

    def choose_source(self, source: str) -> None:
        name = f"Camera {source}" if is_camera(source) else Path(source).name
        self.sources.setCurrentIndex(
            self.sources.offer(source, name, 0 if is_camera(source) else None)
        )
        self.source = source
        if is_camera(source):
            self._preferences.camera = source
        self.source_chosen.emit(source)

    def ask_for_video(self) -> None:
        if path := ask_for_file(self, self._preferences, "Videos", VIDEOS):
            self.choose_source(path)
        else:
            self.sources.setCurrentIndex(self.sources.findData(self.source))

    def choose_setup(self, setup: Setup) -> None:
        self.show_setup(setup)
        self._preferences.people = setup.people
        if len(setup.models) == 1:
            self._preferences.model = setup.models[0]
        self.setup_chosen.emit(setup)

    def show_setup(self, setup: Setup) -> None:
        self.setup, name = setup, "+".join(Path(model).stem for model in setup.models)
        self.models.setCurrentIndex(self.models.offer("\n".join(setup.models), name))
        self.people.blockSignals(True)
        self.people.setValue(setup.people)
        self.people.blockSignals(False)

    def _on_source(self) -> None:
        if source := self.sources.currentData():
            self.choose_source(source)
        else:
            self.ask_for_video()

    def _on_model(self) -> None:
        models = self.models.currentData() or ask_for_file(
            self, self._preferences, "Models", f"*{SUFFIX}"
        )
        if models:
            self.choose_setup(replace(self.setup, models=tuple(models.split("\n"))))
        else:
            self.show_setup(self.setup)
