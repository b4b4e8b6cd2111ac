"""A model as an ONNX file, with its preprocessing in the graph and described in the metadata."""

import json
import logging
import warnings
from importlib.util import find_spec
from pathlib import Path

import torch
from torch import Tensor, nn

from converters.errors import InputError
from converters.files import replacing
from converters.layouts import LAYOUTS
from mtrgcn.checkpoint import Checkpoint
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.windows import Batch

VERSION = 1
_INPUT = (
    "poses: (windows, frames, bodies, joints, 4), evenly spaced over the window's seconds. The four"
    " are x (to the camera's left), y (up), z (away from it) and visibility (0 to 1)."
    " In image space x and y are in heights of the picture and z is 0; otherwise all are metres."
)


class _Whole(nn.Module):
    def __init__(self, model: Checkpoint) -> None:
        super().__init__()
        self.network, self.spec = model.network, model.spec

    def forward(self, poses: Tensor) -> tuple[Tensor, Tensor]:
        steps = self.network.step_logits(preprocess(Batch.of_poses(poses), self.spec))
        return steps.mean(1), steps


def export_onnx(model: Checkpoint, path: Path) -> None:
    if not find_spec("onnxscript"):
        raise InputError('export needs the onnx extra: pip install ".[onnx]"')
    spec, joints = model.spec, LAYOUTS[model.spec.layout].joints
    example = torch.rand(3, spec.window.frames, spec.window.bodies, len(joints), 4)
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it reports on torchvision's absence
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            _Whole(model).eval(),
            (example,),
            input_names=["poses"],
            output_names=["logits", "step_logits"],
            dynamic_shapes=[{0: "windows"}],
            verbose=False,
        )
    assert program is not None
    described = {"space": spec.space, "joints": joints, "input": _INPUT} | spec.model_dump(
        include={"preprocessing", "stream", "layout", "window"}
    )
    program.model.metadata_props.update(
        mtrgcn_version=str(VERSION),
        classes=json.dumps(spec.classes),
        preprocessing=json.dumps(described),
    )
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with this machine's paths in them
    with replacing(path) as draft:
        draft.write_bytes(program.model_proto.SerializeToString())
