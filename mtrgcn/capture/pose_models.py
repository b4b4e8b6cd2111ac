"""MediaPipe's pose networks, run by LiteRT on a square of a picture."""

import os
import sys
import threading
from cmath import rect
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import cv2
import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from converters.clip import Floats
from converters.errors import InputError
from mtrgcn.capture.fit import Region
from mtrgcn.capture.frame import Picture
from mtrgcn.capture.lighting import brightened

_FOLDER = Path(__file__).with_name("blazepose")
"""Filled by `hatch_build.py`."""
_MASK = 2
"""Among the landmark network's outputs."""
_muting = threading.Lock()


class Network:
    def __init__(self, model: bytes, *, black: float, border: int) -> None:
        """It sees colours from `black` to 1, and OpenCV's `border` beyond the picture."""
        self._black, self._border = black, border
        with _native_log_muted():
            self._runtime = Interpreter(model_content=model, num_threads=1)
            self._runtime.allocate_tensors()
        [only] = self._runtime.get_input_details()
        self._input = self._runtime.tensor(only["index"])
        self._outputs = [output["index"] for output in self._runtime.get_output_details()]
        self.pixels = int(only["shape"][1])

    def __call__(self, picture: Picture, region: Region) -> list[Floats]:
        step = rect(region.side * len(picture) / self.pixels, region.tilt)
        corner = region.place(0j) * len(picture)
        square = cv2.warpAffine(
            picture,
            np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]]),
            (self.pixels, self.pixels),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=self._border,
        )
        lit = brightened(np.asarray(square, np.uint8))
        np.multiply(lit, np.float32((1 - self._black) / 255), self._input()[0])
        self._input()[0] += self._black
        self._runtime.invoke()
        return [self._runtime.get_tensor(output)[0] for output in self._outputs]


def chance(logits: Floats) -> Floats:
    return (1 + np.tanh(logits / 2)) / 2


@cache
def stock_model(name: str) -> bytes:
    try:
        return (_FOLDER / f"{name}.tflite").read_bytes()
    except FileNotFoundError:
        raise InputError(f"{_FOLDER} lacks the pose networks that pip adds") from None


@cache
def without_mask(landmark_model: bytes) -> bytes:
    """Drop the segmentation mask and the operators that only it needs, which halves the cost."""
    model = schema.ModelT.InitFromPackedBuf(landmark_model, 0)
    graph = model.subgraphs[0]
    graph.outputs = np.delete(graph.outputs, _MASK)
    needed, kept = set(graph.outputs), []
    for operator in reversed(graph.operators):
        if needed.intersection(operator.outputs):
            needed.update(operator.inputs)
            kept.append(operator)
    graph.operators = kept[::-1]
    builder = flatbuffers.Builder(len(landmark_model))
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())


@contextmanager
def _native_log_muted() -> Iterator[None]:
    """LiteRT greets straight on file descriptor 2, and has no switch for it."""
    with _muting, Path(os.devnull).open("wb") as nowhere:
        sys.stderr.flush()
        original = os.dup(2)
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(original, 2)
            os.close(original)
