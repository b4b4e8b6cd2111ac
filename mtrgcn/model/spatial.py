"""MTRGC: multi-view topology refinement graph convolution."""

import torch
from torch import Tensor, nn

from converters.layouts import Layout
from mtrgcn.model.graph import hops, partitions
from mtrgcn.model.layers import Pointwise, Projection
from mtrgcn.model.memory_order import channels_first, channels_last
from mtrgcn.model.settings import NetworkSettings

P = 3
"""The partitions: self, inward, outward. Each has its own MTRGC."""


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

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """(N, C, T, V) → its two factors: weights (P, C', K) of maps (N, P, K, V, V)."""
        # The mean over time commutes with a 1×1 convolution, so it comes first.
        x1_x2 = self.reduce(x.sum(2, keepdim=True) / x.shape[2])
        x1_x2 = x1_x2.unflatten(1, (2, P, -1, self.pair.shape[3]))
        # A linear map of [x1[i], x2[j]] is a map of x1[i] plus a map of x2[j].
        of_i, of_j = (x1_x2 * self.pair).sum(4).unbind(1)
        a_p = torch.tanh((of_i + self.pair_bias).mT.contiguous() + of_j.contiguous())
        weights = self.alpha * torch.cat([self.mix, self.mix_bias], 2)
        return weights, torch.cat([a_p, torch.ones_like(a_p[:, :, :1])], 2)


class StaticView(nn.Module):
    """A_s[i, j] = e[d(i, j)]: a learned weight for each distance in hops, one table a head."""

    at_distance: Tensor
    """(hops, V × V), one-hot: a product with it is quicker than looking each pair up."""

    def __init__(self, heads: int, layout: Layout) -> None:
        super().__init__()
        self.joints = len(layout)
        one_hot = nn.functional.one_hot(torch.tensor(hops(layout)).flatten()).T.float()
        self.register_buffer("at_distance", one_hot.contiguous(), persistent=False)
        self.table = nn.Parameter(torch.zeros(P, heads, len(one_hot)))

    def forward(self) -> Tensor:
        """→ (P, heads, V, V)."""
        return (self.table @ self.at_distance).unflatten(2, (-1, self.joints))


class MTRGC(nn.Module):
    """The sum of the three partitions' graph convolutions."""

    head_of_channel: Tensor

    def __init__(
        self, inputs: int, outputs: int, layout: Layout, settings: NetworkSettings
    ) -> None:
        super().__init__()
        heads = settings.spatial_heads
        self.adjacency = nn.Parameter(partitions(layout))
        self.dynamic = DynamicView(inputs, outputs, heads) if settings.dynamic else None
        self.static = StaticView(heads, layout) if settings.static else None
        self.transform = Pointwise(inputs, P * outputs)
        tables = heads if settings.static else 1
        one_hot = torch.eye(tables).repeat_interleave(outputs // tables, 0)
        self.register_buffer("head_of_channel", one_hot.expand(P, -1, -1), persistent=False)

    def topology(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """A_m = α·A_d + A_s + A, as weights (P, C', K) of maps (N, P, K, V, V).

        A_m is as large as the features or larger, and in this form one product makes it.
        """
        fixed: Tensor = self.adjacency[:, None]
        if self.static is not None:
            fixed = fixed + self.static()
        weights, maps = self.head_of_channel, fixed.expand(x.shape[0], *fixed.shape)
        if self.dynamic is None:
            return weights, maps
        mix, a_p = self.dynamic(x)
        return torch.cat([weights, mix], 2), torch.cat([maps, a_p], 2)

    def forward(self, x: Tensor) -> Tensor:
        """(N, C, T, V) → (N, C', T, V), with out[i] = sum over j of A_m[i, j] x3[j]."""
        weights, maps = self.topology(x)
        samples, width, joints = x.shape[0], weights.shape[1], x.shape[3]
        transposed = maps.mT.flatten(3).unbind(1)

        def x3_and_a_m(p: int) -> tuple[Tensor, Tensor]:
            """A matrix of each for every sample and channel."""
            x3 = channels_first(self.transform(x, slice(p * width, (p + 1) * width)))
            a_m = torch.bmm(weights[p].expand(samples, -1, -1), transposed[p])
            return x3.flatten(0, 1), a_m.view(-1, joints, joints)

        total = torch.bmm(*x3_and_a_m(0))
        for p in range(1, P):
            total.baddbmm_(*x3_and_a_m(p))
        return channels_last(total.unflatten(0, (-1, width)))


class SpatialUnit(nn.Module):
    """ReLU(norm(MTRGC(x)) + residual). The norm starts near 0, leaving only the residual."""

    def __init__(
        self, inputs: int, outputs: int, layout: Layout, settings: NetworkSettings
    ) -> None:
        super().__init__()
        self.mtrgc = MTRGC(inputs, outputs, layout, settings)
        self.norm = nn.BatchNorm2d(outputs)
        nn.init.constant_(self.norm.weight, 1e-6)
        self.residual = nn.Identity() if inputs == outputs else Projection(inputs, outputs)

    def forward(self, x: Tensor) -> Tensor:
        return torch.relu_(self.norm(self.mtrgc(x)).add_(self.residual(x)))
