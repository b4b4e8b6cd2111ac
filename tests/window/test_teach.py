from itertools import count

import cv2
import numpy as np

from app.window.teach import take
from mtrgcn.teaching import examples
from tests.making import FakeCamera, portrait, wallpaper


def swaying():
    """Before a wall that stays, or it would be the camera that sways."""
    person = portrait()
    height, width = person.shape[:2]
    for frame in count():
        picture, left = wallpaper(width + 320, height), 160 + round(70 * np.sin(frame / 5))
        picture[:, left : left + width] = person
        yield picture


def test_from_takes_to_a_live_label(user, monkeypatch, tmp_path):
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: FakeCamera(swaying()))
    monkeypatch.setattr(take, "COUNTDOWN", 0.2)
    monkeypatch.setattr(examples, "_WINDOWS", 96)
    folder = tmp_path / "data/lessons"
    with user.running() as window:
        teach = window.teach
        user.presses("Ctrl+3")
        user.until(lambda: teach.stage.scene and teach.stage.scene.figures)
        teach.seconds.setValue(2)
        user.presses("Alt+A")
        user.types("a/b")
        assert "cannot have" in window.message.text()
        teach.name.setText("sway")
        user.presses("Ctrl+R", "Esc")
        assert not folder.exists()
        for _ in range(3):
            user.presses("Ctrl+R")
            user.until(lambda: not teach.timer.running)

        teach.takes.setCurrentItem(teach.takes.topLevelItem(0).child(1))
        user.until(lambda: teach.stage.scene and not teach.stage.scene.frame.arrived)
        teach.takes.setFocus()
        user.presses("Del")
        assert sorted(path.name for path in (folder / "sway").iterdir()) == [
            "take 1.mp4",
            "take 3.mp4",
        ]
        assert list((folder / ".dropped").rglob("take 2.mp4"))

        user.presses("Ctrl+T")
        user.until(teach.report.toPlainText)
        assert teach.report.toPlainText().startswith("sway: 2 clips; right for")
        user.until(lambda: window.model.text() == "taught on CPU")
        user.until(
            lambda: teach.stage.scene and [f.label for f in teach.stage.scene.figures] == ["sway"]
        )
