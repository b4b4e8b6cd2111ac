"""The fixed facts of a skeleton that the graph convolutions start from."""

import torch
from torch import Tensor

from converters.layouts import Layout


def partitions(layout: Layout) -> Tensor:
    """ST-GCN's self, inward and outward adjacency, (3, V, V), for out[u] = sum A[u, v] in[v].

    Each column that has an entry sums to 1.
    """
    inward = torch.zeros(len(layout), len(layout))
    for child, parent in layout.edges:
        inward[parent, child] = 1
    stacked = torch.stack([torch.eye(len(layout)), inward, inward.T])
    return stacked / stacked.sum(1, keepdim=True).clamp(min=1)


def hops(layout: Layout) -> list[list[int]]:
    """d(i, j): the number of bones between each two joints."""

    def path_to_root(joint: int) -> set[int]:
        parent = layout.parents[joint]
        return {joint} if parent == joint else {joint} | path_to_root(parent)

    paths = [path_to_root(joint) for joint in range(len(layout))]
    return [[len(one ^ other) for other in paths] for one in paths]
