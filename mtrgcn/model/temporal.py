"""MSTC, the multi-scale temporal convolution, and GCTT, the temporal topology inside it."""

import torch
from torch import Tensor, nn

from mtrgcn.model.layers import Norm, OverTime, Pointwise, Projection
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
        """(C_b, N, T, V) → the same shape."""
        # The mean over joints commutes with a 1×1 convolution, so it comes first.
        query_key = self.query_key(x.mean(3)).unflatten(0, (2, self.heads, -1))
        query, key = query_key.permute(0, 1, 3, 4, 2)  # each (h, N, T, C_bh)
        attention = torch.softmax(query @ key.mT / query.shape[-1] ** 0.5, -1)
        a_t = (self.gate * self.mix) @ attention.flatten(1)
        return x + a_t.unflatten(1, attention.shape[1:]) @ self.value(x)


class Average(nn.Module):
    """The mean of three frames in a row, with zeros beyond the ends."""

    def __init__(self, stride: int) -> None:
        super().__init__()
        self.stride = stride

    def forward(self, x: Tensor) -> Tensor:
        padded = nn.functional.pad(x, (0, 0, 1, 1))
        step = self.stride
        return (padded[:, :, :-2:step] + padded[:, :, 1:-1:step] + padded[:, :, 2::step]) / 3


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
        self.branches = nn.ModuleList(
            [dilated(first, 1), dilated(second, 2), nn.Sequential(Average(stride), Norm(width))]
        )
        self.through = Projection(channels, width, stride)

    def forward(self, x: Tensor) -> Tensor:
        """(C, N, T, V) → (C, N, T / stride, V)."""
        reduced = torch.relu(self.reduce(x)).chunk(3)
        outputs = [branch(part) for branch, part in zip(self.branches, reduced, strict=True)]
        return torch.cat([*outputs, self.through(x)])


def temporal_unit(channels: int, stride: int, settings: NetworkSettings) -> nn.Module:
    """MSTC, or the plain convolution of the paper's ST-GCN baseline."""
    if settings.temporal == "mstc":
        return MSTC(channels, stride, settings)
    return nn.Sequential(OverTime(channels, 5, stride, dilation=1, groups=1), Norm(channels))
