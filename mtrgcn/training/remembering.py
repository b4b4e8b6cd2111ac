"""Making a camera model's memory of its training data."""

import torch

from converters.annotations.segment import OTHER
from mtrgcn.checkpoint import Memory, build_embedding
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.windows import at_steps
from mtrgcn.model.network import MTRGCN
from mtrgcn.model.taught import EMBEDDING
from mtrgcn.training.feeder import Feeder

_WINDOWS = 4000
_STEPS_A_WINDOW = 3


@torch.no_grad()
def remember(network: MTRGCN, feeder: Feeder) -> Memory:
    """From fresh training batches; a short run takes no more of them than it has trained on."""
    recipe, device = feeder.recipe, network.classifier.weight.device
    embedding = build_embedding(recipe).to(device)
    trained = feeder.steps_per_epoch * recipe.epochs
    torch.manual_seed(recipe.seed)
    network.eval()
    features, labels = [], []
    for step in range(trained, trained + min(trained, _WINDOWS // feeder.share + 1)):
        batch, targets = feeder[step]
        batch, targets = feeder.augment(batch.to(device), targets.to(device))
        pooled = embedding.pooled(list(network.stages(preprocess(batch, recipe))))
        targets = at_steps(targets, pooled.shape[1])
        vague = recipe.classes.index(OTHER) if OTHER in recipe.classes else -1
        label = torch.where(targets.sum(-1) == 1, targets.int().argmax(-1), vague)
        taken = torch.rand(label.shape, device=device) * label.shape[1] < _STEPS_A_WINDOW
        features.append(pooled[taken].cpu())
        labels.append(label[taken].cpu())
    embedding, moments = embedding.cpu(), torch.cat(features)

    # The principal directions of the standardised features, with their sizes half evened out.
    mean, spread = moments.mean(0), moments.std(0)
    spread = spread + 0.1 * spread.mean()
    count = min(EMBEDDING, *moments.shape)
    _, sizes, directions = torch.svd_lowrank((moments - mean) / spread, count, niter=4)
    sizes = (sizes / len(moments) ** 0.5).clamp(min=1e-3).sqrt()
    weight = torch.zeros_like(embedding.projection.weight)
    weight[:count] = (directions / spread[:, None] / sizes / sizes.square().mean().sqrt()).T
    embedding.projection.weight.copy_(weight.half())
    embedding.projection.bias.copy_((-embedding.projection.weight @ mean).half())
    return Memory(embedding, embedding.projection(moments), torch.cat(labels))
