"""The weights that a run starts from."""

import torch

from converters.errors import InputError
from mtrgcn.checkpoint import Checkpoint, build_backbone
from mtrgcn.model.network import MTRGCN
from mtrgcn.training.recipe import Recipe


def starting_network(recipe: Recipe) -> MTRGCN:
    """From `start_from`, if any: its weights, and its scores for the classes that it shares."""
    network = build_backbone(recipe)
    if recipe.start_from:
        start = Checkpoint.load(recipe.start_from)
        for key in ("layout", "preprocessing", "network"):
            if getattr(start.spec, key) != getattr(recipe, key):
                raise InputError(f"start_from: {start.name} and the recipe differ in {key}")
        weights = start.backbone.state_dict()
        for key, fresh in network.classifier.state_dict(prefix="classifier.").items():
            known = dict(zip(start.spec.network_classes, weights[key], strict=True))
            rows = zip(recipe.classes, fresh, strict=True)
            weights[key] = torch.stack([known.get(name, row) for name, row in rows])
        network.load_state_dict(weights)
    return network
