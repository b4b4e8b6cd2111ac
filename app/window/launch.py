"""Starting Qt and the window."""

import os
import signal
import sys
from typing import TYPE_CHECKING

from converters.errors import InputError

if TYPE_CHECKING:
    from app.window.worker import OpenRecognizer


def run_window(source: str, open_recognizer: "OpenRecognizer") -> int:
    """Returns the exit status once the window has been closed."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, displays)):
        raise InputError("there is no display for the window; `mtrgcn watch` works without one")
    if sys.platform == "win32":  # their DLLs fail to load after Qt's
        import mediapipe  # noqa: F401
        import torch  # noqa: F401
    from PyQt6.QtCore import QTimer
    from PyQt6.QtWidgets import QApplication

    from app.window.main_window import MainWindow

    qt = QApplication.instance() or QApplication(["mtrgcn"])
    window = MainWindow(open_recognizer)
    window.show()
    window.play(source)

    signal.signal(signal.SIGINT, lambda *_: window.close())
    heartbeat = QTimer(window)  # Python notices a signal only while Python code runs
    heartbeat.timeout.connect(lambda: None)
    heartbeat.start(200)
    qt.exec()
    return window.status
