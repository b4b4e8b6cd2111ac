"""Whether 720p at 30 fps is followed live: a video is played at its own speed, as a camera."""

import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import av
import numpy as np
import typer

from benchmarks.process import run_python
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.video import read_video

_RATE, _WIDTH, _HEIGHT = 30, 1280, 720
cli = typer.Typer(add_completion=False)


def write_720p(source: Path, path: Path, frames: int) -> None:
    """`source` forwards and backwards, so that its person never jumps, between black bars."""

    def fitted(picture: Picture) -> Picture:
        scale = min(_WIDTH / picture.shape[1], _HEIGHT / picture.shape[0])
        height, width = (int(side * scale) for side in picture.shape[:2])
        scaled = av.VideoFrame.from_ndarray(picture, "rgb24").to_ndarray(width=width, height=height)
        canvas, left = np.zeros((_HEIGHT, _WIDTH, 3), np.uint8), (_WIDTH - width) // 2
        canvas[:height, left : left + width] = scaled
        return canvas

    pictures = [fitted(frame.picture) for frame in islice(read_video(source), 10 * _RATE)]
    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", _RATE, {"preset": "veryfast"})
        stream.width, stream.height = _WIDTH, _HEIGHT
        for picture in islice(cycle(pictures + pictures[::-1]), frames):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
        container.mux(stream.encode())


@cli.command()
def measure(
    video: Annotated[Path, typer.Argument(help="Of one person.")], seconds: int = 60
) -> None:
    """Follow VIDEO, made into 720p at 30 fps, through Python and then in the window."""
    with TemporaryDirectory() as scratch:
        write_720p(video, path := Path(scratch, "720p.mp4"), seconds * _RATE)
        for interface in ("python", "window"):
            used = run_python("-m", __spec__.name, interface, path, seconds * _RATE)
            cores = used.processor_seconds / used.seconds
            print(f"  {cores:.2f} cores, {used.peak_mebibytes:.0f} MiB at most")


@cli.command(hidden=True)
def python(video: Path, frames: int) -> None:
    from app.options import open_recognizer

    def lags() -> Iterator[float]:
        for frame, _ in open_recognizer(None, 1, "cpu").watch(video):
            yield time.perf_counter() - frame.time

    _report("Python, recognised", list(lags()), frames)


@cli.command(hidden=True)
def window(video: Path, frames: int) -> None:
    from PyQt6.QtGui import QPaintEvent
    from PyQt6.QtWidgets import QApplication

    from app.options import open_recognizer
    from app.window.main_window import MainWindow

    qt, drawn = QApplication(["mtrgcn"]), dict[float, float]()
    main = MainWindow(lambda: open_recognizer(None, 1, "cpu"))
    paint = main.stage.paintEvent

    def timed_paint(event: QPaintEvent | None) -> None:
        paint(event)
        if view := main.stage.view:
            drawn.setdefault(view.time, time.perf_counter() - view.time)
        elif drawn:
            qt.quit()

    main.stage.paintEvent = timed_paint  # type: ignore[method-assign]
    main.show()
    main.play(str(video))
    qt.exec()
    _report("Window, drawn", list(drawn.values()), frames)


def _report(title: str, lags: list[float], frames: int) -> None:
    """A lag is the clock when a frame was done, less the frame's own time."""
    late = 1000 * (np.array(lags) - min(lags))
    print(
        f"{title}: {len(lags)} of {frames} frames, {_RATE * len(lags) / frames:.1f} fps;"
        f" 95% within {np.percentile(late, 95):.0f} ms of the quickest"
    )


if __name__ == "__main__":
    cli()
