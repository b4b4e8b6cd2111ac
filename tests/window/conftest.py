"""The window, from the real entry point. Only the event loop and the devices are the test's."""

import signal
from contextlib import contextmanager

import cv2
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QApplication, QFileDialog, QMessageBox

from app.cli import main
from app.window import setup
from app.window.live import page
from app.window.main_window import MainWindow
from mtrgcn.capture import camera, feed
from tests.making import FakeCamera


@pytest.fixture(autouse=True)
def _a_machine_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(setup, "user_config_path", lambda *_: tmp_path / "config")
    monkeypatch.setattr(setup, "user_data_path", lambda *_: tmp_path / "data")
    monkeypatch.setattr(page, "user_pictures_path", lambda: tmp_path / "Pictures")
    monkeypatch.setattr(page, "user_videos_path", lambda: tmp_path / "Videos")
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: FakeCamera())
    monkeypatch.setattr(camera, "camera_names", dict)
    monkeypatch.setattr(feed, "_RETRY", 0.1)
    monkeypatch.setattr(signal, "signal", lambda *_: None)


class User:
    def __init__(self, qtbot, monkeypatch):
        self._qtbot, self._monkeypatch = qtbot, monkeypatch
        self.window = None

    @contextmanager
    def running(self, *arguments):
        def take_over(*_):  # while the command still holds the window, or it could be collected
            shown = (widget for widget in QApplication.topLevelWidgets() if widget.isVisible())
            (self.window,) = (widget for widget in shown if isinstance(widget, MainWindow))

        self._monkeypatch.setattr(QApplication, "exec", take_over)
        with pytest.raises(SystemExit):
            main(["app", "--device", "cpu", *map(str, arguments)])
        self.window.activateWindow()
        self.until(lambda: self.window.isActiveWindow() or self.window.isHidden())
        try:
            yield self.window
        finally:
            self.answers(QMessageBox.StandardButton.Discard)
            self.window.close()

    def until(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=40_000)

    def presses(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))

    def types(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)

    def picks(self, path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    def answers(self, button):
        self._monkeypatch.setattr(QMessageBox, "exec", lambda _: button.value)


@pytest.fixture
def user(qtbot, monkeypatch):
    return User(qtbot, monkeypatch)
