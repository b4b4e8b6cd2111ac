"""MSTC, the multi-scale temporal convolution, and GCTT, the temporal topology inside it."""

import torch
from torch import Tensor, nn

from mtrgcn.model.layers import OverTime, Pointwise, Projection
from mtrgcn.model.memory_order import channels_first, channels_last, joined
from mtrgcn.model.settings import NetworkSettings


class GCTT(nn.Module):
    """Gated channel-wise temporal topology: Y = X + g·(A_T applied over time to Conv(X))."""

    def __init__(self, channels: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query_key = Pointwise(channels, 2 * channels)
        self.mix = nn.Parameter(torch.randn(channels, heads) * (2 / channels) ** 0.5)
        self.value = Pointwise(channels, channels)
        self.gate = nn.Parameter(torch.ones(1))

    def forward(self, x: Tensor) -> Tensor:
        """(N, C_b, T, V) → the same shape."""
        # The mean over joints commutes with a 1×1 convolution, so it comes first.
        query_key = self.query_key(x.sum(3, keepdim=True) / x.shape[3])[..., 0]
        query, key = query_key.unflatten(1, (2, self.heads, -1)).unbind(1)  # each (N, h, C_bh, T)
        attention = torch.softmax((query / query.shape[2] ** 0.5).mT @ key, -1)
        a_t = torch.bmm((self.gate * self.mix).expand(x.shape[0], -1, -1), attention.flatten(2))
        attended = a_t.unflatten(2, attention.shape[2:]) @ channels_first(self.value(x))
        return x + channels_last(attended)


class MSTC(nn.Module):
    """Four branches of a quarter of the width: two dilated convolutions, a mean, a pass-through."""

    def __init__(self, channels: int, stride: int, settings: NetworkSettings) -> None:
        super().__init__()
        width = channels // 4

        def dilated(kernel: int, dilation: int) -> nn.Module:
            return nn.Sequential(
                OverTime(width, kernel, stride, dilation, groups=width),
                Projection(width, width),
                GCTT(width, settings.temporal_heads) if settings.gctt else nn.Identity(),
            )

        first, second = settings.kernels
        self.reduce = Projection(channels, 3 * width)  # opens the first three branches at once
        average = nn.Sequential(nn.AvgPool2d((3, 1), (stride, 1), (1, 0)), nn.BatchNorm2d(width))
        self.branches = nn.ModuleList([dilated(first, 1), dilated(second, 2), average])
        self.through = Projection(channels, width, stride)

    def forward(self, x: Tensor) -> Tensor:
        """(N, C, T, V) → (N, C, T / stride, V)."""
        reduced = torch.relu_(self.reduce(x)).chunk(3, 1)
        outputs = [branch(part) for branch, part in zip(self.branches, reduced, strict=True)]
        return joined([*outputs, self.through(x)])


def temporal_unit(channels: int, stride: int, settings: NetworkSettings) -> nn.Module:
    """MSTC, or the plain convolution of the paper's ST-GCN baseline."""
    if settings.temporal == "mstc":
        return MSTC(channels, stride, settings)
    return nn.Sequential(
        OverTime(channels, 5, stride, dilation=1, groups=1), nn.BatchNorm2d(channels)
    )
