from itertools import repeat

import cv2
import numpy as np
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QColor, QPalette
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QListView,
    QTreeView,
)

from converters.annotations.readers import read_annotations
from converters.landmarks import LEFT
from mtrgcn.capture import camera, demo
from mtrgcn.capture.performer import routine
from mtrgcn.capture.video import read_video
from tests.making import FakeCamera, portrait

BLUE = "#56b4e9"


def test_a_talk_with_the_demo(user, monkeypatch, tmp_path):
    monkeypatch.setattr(demo, "routine", lambda: routine("wave", pause=0.5))
    with user.running("demo") as window:
        live = window.live
        user.presses("L")
        user.until(lambda: live.panel.label.text() == "wave" and live.stage.scene.figures[0].links)
        user.presses("Space")
        assert live.panel.bars.bars[0][0] == "wave"
        assert live.panel.known.item(0).text() == "wave  ×1"
        assert [segment.label for segment in live.timeline.segments] == ["wave"]
        assert window.model.text() == "everyday on CPU"
        assert "fps" in window.rate.text()
        assert live.stage.banner == "Paused"

        user.presses("F11")
        assert window.isFullScreen()
        user.presses("Esc", "Space")
        assert not window.isFullScreen()
        user.until(lambda: window.worker.history.labelling().segments)
        user.picks(tmp_path / "talk.csv")
        user.presses("Ctrl+S")
    assert [s.label for s in read_annotations(tmp_path / "talk.csv")[0].segments] == ["wave"]


def test_without_a_camera_it_says_why_and_offers_a_video(user, still_video):
    with user.running("--model", "ucla-joint") as window:
        stage = window.live.stage
        user.until(lambda: "camera 0: cannot be opened" in stage.message.text())
        offers = {button.text(): button for button in stage.findChildren(QAbstractButton)}
        assert offers["Play the demo"].isVisible()
        user.picks(still_video)
        offers["Play a video…"].click()
        user.until(lambda: window.live.panel.label.text() == "idle")
        assert not stage.scene.mirrored
        user.until(lambda: "has ended" in stage.message.text())


def test_a_camera_that_is_unplugged_is_picked_up_again(user, monkeypatch):
    plugged = [FakeCamera([portrait()] * 20), *[FakeCamera()] * 4, FakeCamera(repeat(portrait()))]
    attempts = iter(plugged)
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: next(attempts))
    monkeypatch.setattr(camera, "_PATIENCE", 0.2)
    monkeypatch.setattr(camera, "camera_names", lambda: {0: "Built-in <b>", 2: "Desk"})
    with user.running() as window:
        stage = window.live.stage
        user.until(lambda: "camera 0" in stage.message.text())
        user.until(lambda: "step back" in window.live.panel.hint.text())
        assert stage.scene.mirrored
        assert window.choices.sources.currentText() == "Built-in <b>"
    assert plugged[-1].released


@pytest.mark.parametrize("private", [False, True])
def test_snapshots_and_recordings_keep_the_privacy_view(private, user, monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: FakeCamera(repeat(portrait())))
    with user.running() as window:
        stage = window.live.stage
        user.until(lambda: stage.scene and stage.scene.figures)
        user.presses(*["P"] * private, "S", "R")
        started = stage.scene.frame.time
        user.until(lambda: stage.scene.frame.time > started + 1)
    (snapshot,), (recording,) = (tmp_path / "Pictures").iterdir(), (tmp_path / "Videos").iterdir()
    frames = list(read_video(recording))
    assert frames[-1].time > 0.5
    for picture in (cv2.imread(str(snapshot))[:, ::-1, ::-1], frames[0].picture):
        likeness = np.corrcoef(picture.ravel(), portrait().ravel())[0, 1]
        assert (likeness > 0.6) != private


def test_the_skeleton_is_mirrored_with_the_picture(user):
    with user.running("demo") as window:
        user.until(lambda: window.live.stage.scene)
        stage, scene = window.live.stage, window.live.stage.scene
        x, y = scene.frame.landmarks.image[0, 0, [LEFT["hip"], LEFT["knee"]], :2].mean(0)
        for figure in scene.figures:
            figure.bones[..., 0] += 0.2
        for mirrored, across in ((False, x + 0.2), (True, 0.8 - x)):
            stage.scene = type(scene)(scene.frame, scene.figures, mirrored)
            image = stage.snapshot()
            assert (
                image.pixelColor(int(across * image.width()), int(y * image.height())).name()
                == BLUE
            )


def test_settings_are_remembered_and_a_bad_model_is_survived(user, tmp_path):
    with user.running("demo") as window:
        user.until(window.model.text)
        user.picks(__file__)
        window.choices.models.setCurrentText("Model file…")
        window.choices.models.activated.emit(0)
        user.until(lambda: "not a whole mtrgcn checkpoint" in window.message.text())
        assert window.choices.models.currentText() == "everyday"
        window.choices.people.setValue(2)
        user.presses("P")
    with user.running("demo") as window:
        assert window.live.stage.private
        user.until(lambda: window.live.timeline.people == 2)


def test_a_missing_model_on_the_command_line_ends_with_one_line(user, capfd):
    with user.running("demo", "--model", "x") as window:
        user.until(window.isHidden)
    assert window.status == 1
    assert "mtrgcn: x: not a file" in capfd.readouterr().err


def test_no_label_reads_a_name_as_markup(user):
    with user.running("demo") as window:
        labels = [label for label in window.findChildren(QLabel) if label.buddy() is None]
        marked = [label for label in labels if label.textFormat() != Qt.TextFormat.PlainText]
        assert labels
        assert [(type(label.parent()), label.text()) for label in marked] == []


def test_every_control_has_an_accessible_name(user):
    with user.running("demo") as window:
        for kind in (QAbstractButton, QAbstractSpinBox, QComboBox, QListView, QTreeView):
            controls = window.findChildren(kind)
            ours = [c for c in controls if "app.window." in f"{type(c)} {type(c.parent())}"]
            assert all(control.accessibleName() for control in ours)
            assert ours


def test_the_top_bar_follows_a_change_of_theme(user):
    with user.running("demo") as window:
        light = QApplication.palette()
        QApplication.setPalette(QPalette(QColor("#202020")))
        QApplication.processEvents()
        texts = [part.palette().windowText().color() for part in (window.tabs, window.choices)]
        QApplication.setPalette(light)
    assert texts == [QColor("white")] * 2
