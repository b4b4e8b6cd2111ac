"""The optimizers of a recipe, and their learning rate over a run."""

import torch
from torch import nn

from mtrgcn.model.layers import Pointwise
from mtrgcn.training.muon import Muon
from mtrgcn.training.recipe import Optimizer

_THINNEST_MATRIX = 12
"""Muon evens out a matrix's directions, which only helps one that has several."""


def build_optimizers(network: nn.Module, settings: Optimizer) -> list[torch.optim.Optimizer]:
    rate, decay = settings.rate, settings.weight_decay
    if settings.kind == "sgd":
        return [torch.optim.SGD(network.parameters(), rate, 0.9, weight_decay=decay, nesterov=True)]
    matrices = [
        layer.weight
        for layer in network.modules()
        if isinstance(layer, Pointwise) and min(layer.weight.shape) >= _THINNEST_MATRIX
    ]
    taken = set(matrices)
    rest = [parameter for parameter in network.parameters() if parameter not in taken]
    adam = torch.optim.AdamW(rest, rate, weight_decay=0.01, fused=True)
    return [Muon(matrices, rate, decay), adam]


def learning_rate(settings: Optimizer, step: int, steps_per_epoch: int, epochs: int) -> float:
    if settings.decay == "linear":
        steps = steps_per_epoch * epochs
        rise = min(1, (step + 1) / max(settings.warm_up * steps, 1))
        return settings.rate * rise * (1 - step / steps)
    epoch = step // steps_per_epoch
    rise = min(1, (epoch + 1) / max(round(settings.warm_up * epochs), 1))
    falls = sum(epoch >= max(round(share * epochs), 1) for share in settings.decay)
    return settings.rate * rise * 0.1**falls
