"""What training minimises."""

import torch
from torch import Tensor, nn

from mtrgcn.data.windows import at_steps
from mtrgcn.model.network import MTRGCN


class Objective(nn.Module):
    """The network with its loss: minus the log of the chance given to the right classes."""

    def __init__(self, network: MTRGCN, smoothing: float) -> None:
        super().__init__()
        self.network, self.smoothing = network, smoothing

    def forward(self, x: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
        """→ the loss and the accuracy, over the steps where some class is wrong."""
        if targets.shape[1] == 1:
            logits = self.network(x)[:, None]
        else:
            logits = self.network.step_logits(x)
            targets = at_steps(targets, logits.shape[1])
        chances = logits.float().log_softmax(-1)
        right = chances.masked_fill(~targets, -1e4).logsumexp(-1)
        losses = -torch.lerp(right, chances.mean(-1), self.smoothing)
        hits = targets.gather(-1, chances.argmax(-1, keepdim=True))[..., 0]
        counted = ~targets.all(-1)
        count = counted.sum().clamp(min=1)
        return (losses * counted).sum() / count, (hits & counted).sum() / count
