"""MTRGC: multi-view topology refinement graph convolution."""

import torch
from torch import Tensor, nn

from converters.layouts import Layout
from mtrgcn.model.graph import hops, partitions
from mtrgcn.model.layers import Norm, Pointwise, Projection
from mtrgcn.model.settings import NetworkSettings

P = 3
"""The partitions: self, inward, outward. Each has its own MTRGC; all three run as one batch."""


class DynamicView(nn.Module):
    """α·A_d: a topology for each sample and channel, from what each pair of joints is doing."""

    def __init__(self, inputs: int, outputs: int, heads: int) -> None:
        super().__init__()
        depth = max(max(inputs // 8, 8) // heads, 1)
        self.reduce = Pointwise(inputs, 2 * P * heads * depth)
        self.pair = nn.Parameter(torch.randn(2, P, 1, depth, 1, 1) / (2 * depth) ** 0.5)
        self.pair_bias = nn.Parameter(torch.zeros(P, 1, 1, 1))
        self.mix = nn.Parameter(torch.randn(P, outputs, heads) * (2 / outputs) ** 0.5)
        self.mix_bias = nn.Parameter(torch.zeros(P, outputs, 1))
        self.alpha = nn.Parameter(torch.zeros(1))

    def forward(self, x: Tensor) -> Tensor:
        """(C, N, T, V) → (P, C', N, V, V)."""
        # The mean over time commutes with a 1×1 convolution, so it comes first.
        x1_x2 = self.reduce(x.mean(2)).unflatten(0, (2, P, -1, self.pair.shape[3]))
        # A linear map of [x1[i], x2[j]] is a map of x1[i] plus a map of x2[j].
        of_i, of_j = (x1_x2 * self.pair).sum(3)
        a_p = torch.tanh((of_i + self.pair_bias)[..., :, None] + of_j[..., None, :])
        a_d = torch.baddbmm(self.alpha * self.mix_bias, self.alpha * self.mix, a_p.flatten(2))
        return a_d.unflatten(2, a_p.shape[2:])


class StaticView(nn.Module):
    """A_s[i, j] = e[d(i, j)]: a learned weight for each distance in hops, one table a head."""

    distance: Tensor

    def __init__(self, outputs: int, heads: int, layout: Layout) -> None:
        super().__init__()
        distance = hops(layout)
        self.channels_per_head = outputs // heads
        self.register_buffer("distance", torch.tensor(distance), persistent=False)
        self.table = nn.Parameter(torch.zeros(P, heads, max(map(max, distance)) + 1))

    def forward(self) -> Tensor:
        """→ (P, C', V, V)."""
        return self.table[:, :, self.distance].repeat_interleave(self.channels_per_head, 1)


class MTRGC(nn.Module):
    """The sum of the three partitions' graph convolutions."""

    def __init__(
        self, inputs: int, outputs: int, layout: Layout, settings: NetworkSettings
    ) -> None:
        super().__init__()
        heads = settings.spatial_heads
        self.adjacency = nn.Parameter(partitions(layout))
        self.dynamic = DynamicView(inputs, outputs, heads) if settings.dynamic else None
        self.static = StaticView(outputs, heads, layout) if settings.static else None
        self.transform = Pointwise(inputs, P * outputs)

    def topology(self, x: Tensor) -> Tensor:
        """A_m = α·A_d + A_s + A, which broadcasts to (P, C', N, V, V)."""
        shared: Tensor = self.adjacency[:, None]
        if self.static is not None:
            shared = shared + self.static()
        if self.dynamic is None:
            return shared[:, :, None]
        a_d: Tensor = self.dynamic(x)
        return a_d.add_(shared[:, :, None].to(a_d.dtype))

    def forward(self, x: Tensor) -> Tensor:
        """(C, N, T, V) → (C', N, T, V), with out[i] = sum over j of A_m[i, j] x3[j]."""
        x3 = self.transform(x).unflatten(0, (P, -1))
        return (x3 @ self.topology(x).mT).sum(0)


class SpatialUnit(nn.Module):
    """ReLU(norm(MTRGC(x)) + residual). The norm starts near 0, leaving only the residual."""

    def __init__(
        self, inputs: int, outputs: int, layout: Layout, settings: NetworkSettings
    ) -> None:
        super().__init__()
        self.mtrgc = MTRGC(inputs, outputs, layout, settings)
        self.norm = Norm(outputs)
        nn.init.constant_(self.norm.weight, 1e-6)
        self.residual = nn.Identity() if inputs == outputs else Projection(inputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.mtrgc(x)) + self.residual(x))
