import json
import shutil

import pytest
from PyQt6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PyQt6.QtGui import QDropEvent
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QMessageBox

from mtrgcn.labelling.formats import Format

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def video(still_video, tmp_path):
    return shutil.copy(still_video, tmp_path / "talk.mp4")


def drop(window, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def spans(review):
    return [(s.label, round(s.start, 2), round(s.end, 2)) for s in review.editor.segments]


def test_from_a_dropped_video_to_saved_corrections(user, video):
    with user.running() as window:
        review = window.review
        drop(window, video)
        user.until(lambda: review.editor and review.stage.scene and review.stage.scene.figures)
        assert review.isVisible()
        assert spans(review) == []

        user.presses(*["Right"] * 7, "Left")
        user.until(lambda: review.stage.scene.frame.time == pytest.approx(0.2))
        user.presses("A", *["Right"] * 9, "S", "L")
        user.types("Salute")
        assert spans(review) == [("wave", 0.2, 0.5), ("Salute", 0.5, 1)]

        timeline = review.timeline
        start, end = (QPoint(round(timeline.x_of(t)), timeline.height() - 15) for t in (0.2, 0.1))
        QTest.mousePress(timeline, LEFT, PLAIN, start)
        QTest.mouseMove(timeline, end)
        QTest.mouseRelease(timeline, LEFT, PLAIN, end)
        user.presses("Down", "Del")
        assert spans(review) == [("wave", 0.1, 0.5)]
        user.presses("Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
        edited = [("wave", 0.1, 0.5), ("Salute", 0.5, 1)]
        assert spans(review) == edited
        user.presses("Space")
        user.until(lambda: not review.player.playing)
        user.until(lambda: review.stage.scene.figures[0].label == "Salute")

        user.answers(QMessageBox.StandardButton.Cancel)
        assert not window.close()
        user.answers(QMessageBox.StandardButton.Save)
        user.picks(f"{video}.json")
        assert window.close()

    for path in (video, f"{video}.json"):
        with user.running() as window:
            user.picks(path)
            user.presses("Ctrl+2", "Ctrl+O")
            user.until(lambda: window.review.editor)
            assert spans(window.review) == edited


def test_the_least_confident_first_and_every_export(user, video, tmp_path):
    segments = [
        {"label": "clap", "start": n / 4, "end": n / 4 + 0.2, "confidence": confidence}
        for n, confidence in enumerate((0.9, 0.4, 0.6))
    ]
    (tmp_path / "talk.mp4.json").write_text(json.dumps({"segments": segments}))
    with user.running() as window:
        review = window.review
        drop(window, video)
        user.until(lambda: review.editor)
        for start in (0.25, 0.5, 0):
            user.presses("C")
            assert review.player.time == start
        for format, item in zip(Format, review.exports.actions(), strict=True):
            user.picks(path := tmp_path / f"out{format.suffix}")
            item.trigger()
            user.until(lambda path=path: window.message.text() == f"Exported {path}")
            assert path.stat().st_size > 50
        user.picks(video)
        review.export(Format.VIDEO)
        user.until(lambda: "is the video itself" in window.message.text())


def test_a_file_that_is_no_video_is_named(user):
    with user.running() as window:
        drop(window, __file__)
        user.until(lambda: "not a readable video" in window.review.stage.message.text())
