"""Fitting the small head that tells taught actions from everything that the network remembers."""

import torch
from torch import Tensor, nn

from mtrgcn.model.taught import new_head
from mtrgcn.teaching.examples import NONE

_STEPS, _BATCH, _RATE = 150, 384, 0.01
_NONE_SHARE = 0.75
"""Of each batch. The taught actions get the rest, however few their clips are."""
_BLUR = 0.3
"""Noise on the taught moments, which stands in for all the people who were not filmed."""
_CAUTION = 2.0
"""Added to the logit of `NONE`: a taught action is rarer in life than in these batches."""


def fit_head(moments: Tensor, labels: Tensor, actions: int) -> nn.Module:
    shares = torch.tensor([_NONE_SHARE] + [(1 - _NONE_SHARE) / actions] * actions)
    chances = (shares / labels.bincount(minlength=1 + actions))[labels]
    head = new_head(actions)
    optimizer = torch.optim.AdamW(head.parameters(), _RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    for rows in torch.multinomial(chances, _STEPS * _BATCH, replacement=True).view(_STEPS, _BATCH):
        blur = _BLUR * (labels[rows, None] != NONE) * torch.randn(_BATCH, moments.shape[1])
        nn.functional.cross_entropy(head(moments[rows] + blur), labels[rows]).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    head.requires_grad_(False)
    *_, last_bias = head.parameters()
    last_bias[NONE] += _CAUTION
    return head
