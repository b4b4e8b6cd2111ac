"""A model in one safetensors file: its weights, and as metadata all that is needed to use them."""

import json
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from converters.errors import InputError, reading, require_version
from converters.files import replacing
from mtrgcn.data.preprocessing import input_channels
from mtrgcn.model.network import MTRGCN
from mtrgcn.spec import ModelSpec

VERSION = 1
SUFFIX = ".safetensors"


def build_network(spec: ModelSpec) -> MTRGCN:
    """An untrained network of the shape that `spec` describes."""
    return MTRGCN(
        len(spec.classes),
        spec.layout,
        channels=input_channels(spec),
        bodies=spec.window.bodies,
        settings=spec.network,
    )


def shipped() -> dict[str, Path]:
    """The models that are installed with the package, by name."""
    return {path.stem: path for path in sorted(Path(str(files("checkpoints"))).glob(f"*{SUFFIX}"))}


@dataclass(frozen=True)
class Checkpoint:
    name: str
    spec: ModelSpec
    network: MTRGCN
    recipe: dict[str, Any] = field(default_factory=dict)
    """The settings that trained it, as a record."""

    def save(self, path: Path) -> None:
        """Weights are stored in half precision; batch statistics, which can exceed it, are not."""
        learned = dict(self.network.named_parameters())
        tensors = {
            key: value.to("cpu", torch.float16 if key in learned else value.dtype).contiguous()
            for key, value in self.network.state_dict().items()
        }
        header = {"version": VERSION, "spec": self.spec.model_dump(), "recipe": self.recipe}
        with replacing(path) as draft:
            draft.write_bytes(save(tensors, {"mtrgcn": json.dumps(header)}))

    @classmethod
    def load(cls, model: str | Path) -> "Checkpoint":
        """`model` is a shipped model's name or a file."""
        path = shipped().get(model, Path(model)) if isinstance(model, str) else model
        if not path.is_file():
            raise InputError(f"{model}: not a file, nor a shipped model ({', '.join(shipped())})")
        faults = (SafetensorError, RuntimeError, KeyError, TypeError)
        with reading(path, "a whole mtrgcn checkpoint", *faults), safe_open(path, "pt") as file:
            if "mtrgcn" not in (file.metadata() or {}):
                raise ValueError("it has no mtrgcn settings")
            header = json.loads(file.metadata()["mtrgcn"])
            require_version(path, header["version"], VERSION)
            spec = ModelSpec.checked(header["spec"], path)
            tensors = {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
            if not all(tensor.isfinite().all() for tensor in tensors.values()):
                raise ValueError("some weights are not numbers")
            network = build_network(spec)
            network.load_state_dict(tensors)
            return cls(path.stem, spec, network.eval(), header["recipe"])
