"""A run's folder.

run.json            the settings, the seed, the versions, and each epoch's figures
state.pt            weights and optimizers at the last save, to resume from
model.safetensors   the model after the last finished epoch
curves.png          loss, accuracy and learning rate
"""

import io
import json
import pickle
import platform
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from filelock import FileLock, Timeout

from converters.errors import InputError, reading, require_version
from converters.files import replacing
from mtrgcn.checkpoint import Checkpoint, Memory
from mtrgcn.model.network import MTRGCN
from mtrgcn.training.feeder import Feeder
from mtrgcn.training.plots import plot_curves
from mtrgcn.training.recipe import Recipe

VERSION = 1


@dataclass(frozen=True)
class Epoch:
    """Means over one epoch's training batches."""

    loss: float
    accuracy: float
    rate: float


class Run:
    def __init__(self, folder: Path, feeder: Feeder) -> None:
        """Refuses a folder that holds another run, so that neither is mixed up or lost."""
        self.folder, self.recipe = folder, feeder.recipe
        self.model_path = folder / "model.safetensors"
        names = "\n".join(entry.name for entry in feeder.entries)
        self._identity = self.recipe.model_dump(mode="json") | {
            "data": f"{len(feeder.entries)} takes, {zlib.crc32(names.encode()):08x}"
        }
        record = folder / "run.json"
        if record.exists():
            with reading(record, "a run's record", KeyError, TypeError):
                before = json.loads(record.read_bytes())
                require_version(record, before["version"], VERSION)
                data = {"data": before["settings"].pop("data")}
                # Read as a recipe, so that settings newer than the run take their defaults.
                settings = Recipe.checked(before["settings"], record).model_dump(mode="json")
                changed = [k for k, v in (settings | data).items() if self._identity[k] != v]
            if changed:
                raise InputError(
                    f"{folder}: holds a run that differs in {', '.join(changed)};"
                    " choose another folder"
                )
        elif self.model_path.exists():
            raise InputError(f"{self.model_path}: exists already; choose another folder")

    @contextmanager
    def held(self) -> Iterator[None]:
        """So that two trainings never write to one folder."""
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / ".lock", timeout=0):
                yield
        except Timeout:
            raise InputError(f"{self.folder}: is being trained into already") from None

    def load_state(self) -> dict[str, Any] | None:
        path = self.folder / "state.pt"
        if not path.exists():
            return None
        with reading(path, "a whole run state", RuntimeError, pickle.UnpicklingError):
            state: dict[str, Any] = torch.load(path, "cpu", weights_only=True)
        return state

    def save_state(self, state: dict[str, Any]) -> None:
        torch.save(state, data := io.BytesIO())  # writing itself, it would not name a full disk
        with replacing(self.folder / "state.pt") as draft:
            draft.write_bytes(data.getbuffer())

    def save_record(self, history: list[Epoch], machine: dict[str, object]) -> None:
        versions = {name: version(name) for name in ("mtrgcn", "torch", "accelerate", "numpy")}
        record = {
            "version": VERSION,
            "settings": self._identity,
            "versions": versions | {"python": platform.python_version()},
            "machine": machine,
            "epochs": [asdict(epoch) for epoch in history],
        }
        with replacing(self.folder / "run.json") as draft:
            draft.write_text(json.dumps(record, indent=1), "utf-8")

    def save_results(
        self, network: MTRGCN, history: list[Epoch], memory: Memory | None = None
    ) -> None:
        recipe = self.recipe
        Checkpoint("model", recipe.spec, network, recipe.model_dump(), memory).save(self.model_path)
        plot_curves([asdict(epoch) for epoch in history], self.folder / "curves.png")
