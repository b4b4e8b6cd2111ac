"""Small inputs in the formats that users bring."""

import json
from fractions import Fraction
from time import sleep

import av
import cv2
import matplotlib.cbook
import matplotlib.image
import numpy as np

from converters.datasets import ucla
from converters.landmarks import Landmarks
from mtrgcn.capture.performer import landmarks_at
from mtrgcn.recognition.recording import Recording


def portrait():
    """A photograph of one person's head and shoulders, which comes with Matplotlib."""
    with matplotlib.cbook.get_sample_data("grace_hopper.jpg") as file:
        return np.ascontiguousarray(matplotlib.image.imread(file)[::2, ::2])


def wallpaper(width=480, height=360):
    blots = np.random.default_rng(0).integers(60, 200, (12, 16, 3), np.uint8)
    return cv2.resize(blots, (width, height), interpolation=cv2.INTER_NEAREST)


def write_video(path, pictures, times=None, *, codec="libx264", prepare=None, **container_options):
    """`prepare` is given the stream before anything is written."""
    times = np.arange(len(pictures)) / 30 if times is None else times
    path.parent.mkdir(parents=True, exist_ok=True)
    rate = 30 if path.suffix == ".avi" else 60
    with av.open(path, "w", options=container_options) as container:
        stream = container.add_stream(codec, rate=30)
        stream.cctx.height, stream.cctx.width, _ = pictures[0].shape
        stream.time_base = stream.cctx.time_base = Fraction(1, rate)
        if prepare:
            prepare(stream)
        for picture, time in zip(pictures, times, strict=True):
            frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(picture), "rgb24")
            frame.pts, frame.time_base = round(time * rate), Fraction(1, rate)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def performance(script, seconds, fps=30, **where):
    times = np.arange(round(seconds * fps)) / fps
    return Landmarks.join([landmarks_at(time, script, **where) for time in times])


def segments(scorer, landmarks):
    recording = Recording(scorer, landmarks.image.shape[1])
    for frame in landmarks.frames():
        recording.add(frame)
    return recording.finish()


def write_landmarks(path, landmarks):
    rows = [["", *range(132)]]
    rows += [[index, *frame.ravel().round(5)] for index, frame in enumerate(landmarks.image[:, 0])]
    path.write_text("".join(",".join(map(str, row)) + "\n" for row in rows))
    return path


def standing(frames, swing=0.0, x=0.0, joints=25):
    """(frames, joints, 3): a tall, narrow body at `x` that drifts `swing` metres away."""
    body = np.stack([x + np.linspace(-0.1, 0.1, joints), np.linspace(-1, 1, joints), [3] * joints])
    return (body.T + np.linspace(0, swing, frames)[:, None, None] * (0, 0, 1)).astype(np.float32)


def write_ucla(folder, actions=tuple(ucla.ACTIONS), subjects=(1, 2)):
    """Each action moves one joint of its own, so that a network can tell them apart."""
    rng = np.random.default_rng(0)
    folder.mkdir(parents=True, exist_ok=True)
    for action in actions:
        for subject in subjects:
            for view in (1, 2, 3):
                joints = standing(rng.integers(10, 20), joints=20)
                joints[:, 5 + action, 0] += np.linspace(0, 1, len(joints))
                joints += rng.normal(0, 0.005, joints.shape)
                name = f"a{action:02}_s{subject:02}_e00_v{view:02}.json"
                (folder / name).write_text(json.dumps({"skeletons": joints.tolist()}))
    return folder


class FakeCamera:
    """Stands in for `cv2.VideoCapture`. None among the pictures is a failed read."""

    def __init__(self, pictures=None):
        self.pictures, self.released = pictures and iter(pictures), False

    def isOpened(self):
        return self.pictures is not None

    def read(self):
        sleep(1 / 30)
        picture = next(self.pictures, None)
        return (False, None) if picture is None else (True, picture[..., ::-1].copy())

    def release(self):
        self.released = True


def write_sound_video(path, codec, start=0.0):
    """Two seconds of the portrait, with a beep from the first second on."""
    with av.open(path, "w") as container:
        pictures = container.add_stream("libx264", rate=10)
        pictures.cctx.height, pictures.cctx.width, _ = portrait().shape
        sound = container.add_stream(codec, 48_000, layout="mono")
        for tenth in range(20):
            frame = av.VideoFrame.from_ndarray(portrait(), "rgb24")
            wave = np.sin(np.arange(4800) * np.pi / 48, dtype=np.float32) * (tenth >= 10) / 2
            samples = av.AudioFrame.from_ndarray(wave[None], "flt", "mono")
            frame.pts, frame.time_base = round(start * 10) + tenth, Fraction(1, 10)
            samples.pts, samples.time_base = frame.pts * 4800, Fraction(1, 48_000)
            samples.rate = 48_000
            container.mux([*pictures.encode(frame), *sound.encode(samples)])
        container.mux([*pictures.encode(), *sound.encode()])
    return path
