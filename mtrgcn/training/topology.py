"""What a trained network's graph convolutions look like for one sample."""

import torch

from converters.clip import Floats
from converters.errors import InputError
from mtrgcn.checkpoint import Checkpoint
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.windows import Batch
from mtrgcn.model.spatial import MTRGC


@torch.inference_mode()
def topologies(model: Checkpoint, sample: Batch | None) -> list[dict[str, Floats]]:
    """For each layer, its views as V×V maps: summed over partitions, averaged over channels.

    Without a `sample` there is the static view alone. With one, the maps are of its first body.
    """
    layers = [module for module in model.backbone.modules() if isinstance(module, MTRGC)]
    inputs: list[torch.Tensor] = []
    if sample is not None:
        hooks = [
            layer.register_forward_pre_hook(lambda _, x: inputs.append(x[0])) for layer in layers
        ]
        model.network(preprocess(sample, model.spec))
        for hook in hooks:
            hook.remove()
    result = []
    for index, layer in enumerate(layers):
        views = {} if layer.static is None else {"static": layer.static()}
        if inputs:
            if layer.dynamic is not None:
                views["dynamic"] = layer.dynamic(inputs[index])[:, :, 0]
            views["combined"] = layer.topology(inputs[index])[:, :, 0]
        if not views:
            raise InputError(f"{model.name}: has no static view; give --data to see the others")
        result.append({name: view.sum(0).mean(0).numpy() for name, view in views.items()})
    return result
