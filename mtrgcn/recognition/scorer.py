"""Windows → the chance of each label, from one model or several fused."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from converters.annotations.segment import IDLE, OTHER
from converters.clip import Floats
from converters.errors import InputError
from converters.layouts import LAYOUTS
from mtrgcn.checkpoint import Checkpoint
from mtrgcn.data.body import in_view, movement
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.windows import Batch, at_steps
from mtrgcn.devices import choose_device
from mtrgcn.model.folding import folded
from mtrgcn.model.network import MTRGCN
from mtrgcn.model.taught import TaughtNetwork
from mtrgcn.shipped import Models, model_files

STEPS = 16
"""A window is scored in this many equal steps of time."""
STILL = 0.1
"""The `movement` under which a person is idle, whatever the model would say."""
_STILL_IN_METRES = 0.25
"""The same for models in metres, which have no `idle` class to catch small movements."""


class Scorer:
    def __init__(self, models: Models, device: str = "auto") -> None:
        self.device = choose_device(device)
        self.models = first, *others = [Checkpoint.load(path) for path in model_files(models)]
        for other in others:
            for key in ("classes", "layout", "space", "window"):
                if getattr(other.spec, key) != getattr(first.spec, key):
                    raise InputError(f"{first.name} and {other.name} differ in {key}: cannot fuse")
        self._networks = [folded(model.network.to(self.device)) for model in self.models]
        self.name = "+".join(model.name for model in self.models)
        self.spec, self.layout = first.spec, LAYOUTS[first.spec.layout]
        self.labels = tuple(dict.fromkeys((*self.spec.classes, IDLE, OTHER)))
        """The classes, and then the states that are not among them."""
        self.step_seconds = self.spec.window.seconds / STEPS
        self._of_nobody: dict[MTRGCN, Tensor] = {}

    @torch.inference_mode()
    def logits(self, batch: Batch) -> Tensor:
        """→ (N, STEPS, classes). A model trained on whole clips gives all steps the same."""
        batch = batch.to(self.device)
        total = sum(model.spec.fusion_weight for model in self.models)
        fused = torch.zeros(())
        for model, network in zip(self.models, self._networks, strict=True):
            steps = self._step_logits(network, preprocess(batch, model.spec))
            if model.spec.window.sampler != "slide":
                steps = steps.mean(1, keepdim=True)
            steps = at_steps(steps.cpu(), STEPS)
            fused = fused + steps * model.spec.fusion_weight / total
        return fused

    def _step_logits(self, network: MTRGCN | TaughtNetwork, x: Tensor) -> Tensor:
        """Logits are a mean over bodies, and an empty second slot always gives the same ones."""
        if not isinstance(network, MTRGCN) or x.shape[-1] == 1 or x[..., 1].any():
            return network.step_logits(x)
        if network not in self._of_nobody:
            self._of_nobody[network] = network.step_logits(x[:1], slice(1, 2))
        return (network.step_logits(x, slice(0, 1)) + self._of_nobody[network]) / 2

    @torch.inference_mode()
    def chances(self, windows: Sequence[Floats]) -> Floats:
        """→ (N, STEPS, labels), behind the gates: stillness, and limbs that are out of view."""
        batch = Batch.of_windows(windows)
        moving = torch.adaptive_max_pool1d(movement(batch.poses, self.layout), STEPS)[0]
        if self.spec.window.sampler == "slide":  # it knows a held pose that belongs to an action
            awake = (moving > STILL).any(1, keepdim=True).expand(-1, STEPS)
        else:
            awake = moving > _STILL_IN_METRES
        chances = torch.zeros(len(windows), STEPS, len(self.labels))
        if (scored := awake.any(1)).any():
            logits = self.logits(Batch(*(part[scored] for part in batch)))
            chances[scored, :, : len(self.spec.classes)] = logits.softmax(-1)
        for limbs, classes in self.spec.needs.items():
            hidden = ~in_view(batch.poses, self.layout, limbs).any(1)
            barred = hidden[:, None, None] & torch.tensor([name in classes for name in self.labels])
            chances[..., self.labels.index(OTHER)] += (chances * barred).sum(-1)
            chances.masked_fill_(barred, 0)
        chances[~awake] = torch.eye(len(self.labels))[self.labels.index(IDLE)]
        return np.asarray(chances)
