"""The window, from the real entry point. Only the event loop is the test's."""

import signal
from itertools import repeat

import cv2
import pytest
from PyQt6.QtWidgets import QApplication, QFileDialog

from app.cli import main
from app.window.main_window import MainWindow
from app.window.view import Viewer
from converters.landmarks import LEFT
from mtrgcn import Recognizer
from mtrgcn.capture import demo
from mtrgcn.capture.performer import routine
from tests.making import FakeCamera, portrait

PATIENCE = 60_000


@pytest.fixture
def using(qtbot, monkeypatch):
    """Runs `mtrgcn app ARGUMENTS`, and `use(window, until)` while it is open."""
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: FakeCamera())

    def run(arguments, use):
        def loop(*_):
            widgets = QApplication.topLevelWidgets()
            (window,) = [w for w in widgets if isinstance(w, MainWindow) and w.isVisible()]
            try:
                use(window, lambda condition: qtbot.waitUntil(condition, timeout=PATIENCE))
            finally:
                window.close()

        monkeypatch.setattr(QApplication, "exec", loop)
        with pytest.raises(SystemExit) as stop:
            main(["app", *map(str, arguments)])
        return stop.value.code

    return run


def test_the_demo_is_named_and_drawn(using, monkeypatch):
    monkeypatch.setattr(demo, "routine", lambda: routine("wave", pause=0.5))

    def use(window, until):
        until(lambda: window.panel.label.text() == "wave")
        assert window.panel.bars.bars[0][0] == "wave"
        assert "synthetic" in window.source.text()
        assert window.model.text() == "everyday on CPU"
        assert window.rate.text().endswith(" fps")
        assert len(window.stage.view.figures[0].bones) == 24
        picture = window.stage.grab().toImage()
        middle = (
            picture.pixelColor(picture.width() // 2, y).name() for y in range(picture.height())
        )
        assert "#56b4e9" in middle  # the spine

    assert using(["demo", "--device", "cpu"], use) == 0


def test_without_a_camera_it_says_why_and_a_video_can_be_opened(using, still_video, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(still_video), ""))

    def use(window, until):
        until(lambda: "camera 0: cannot be opened" in window.stage.message)
        window.sources["Open video…"].trigger()
        until(lambda: window.panel.label.text() == "idle")
        assert not window.stage.view.mirrored
        until(lambda: "has ended" in window.stage.message)

    assert using(["--model", "ucla-joint"], use) == 0


def test_another_camera_is_mirrored_and_released_on_closing(using, monkeypatch):
    cameras = [FakeCamera(), FakeCamera(repeat(portrait()))]
    monkeypatch.setattr(cv2, "VideoCapture", cameras.__getitem__)

    def use(window, until):
        window.camera.setValue(1)
        until(lambda: "step back" in window.panel.hint.text())
        assert window.stage.view.mirrored

    assert using([], use) == 0
    assert cameras[1].released


def test_a_missing_model_ends_with_one_line(using, capfd):
    status = using(["demo", "--model", "x"], lambda window, until: until(window.isHidden))
    assert status == 1
    assert "mtrgcn: x: not a file" in capfd.readouterr().err


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_skeleton_lies_on_the_person(mirrored):
    frame = next(demo.perform())
    frame.landmarks.image[..., 0] += 0.2
    view = Viewer(mirrored=mirrored).view(frame, Recognizer().update(frame.landmarks, 0), 0)
    x, y = frame.landmarks.image[0, 0, LEFT["elbow"], :2]
    gaps = abs(view.figures[0].bones - (1 - x if mirrored else x, y)).sum(-1)
    assert gaps.min() < 1e-5
