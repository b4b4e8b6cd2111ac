"""How large a network is, and how much it computes."""

import math

import torch
from torch.utils.flop_counter import FlopCounterMode

from converters.layouts import LAYOUTS
from mtrgcn.checkpoint import build_network
from mtrgcn.data.preprocessing import input_channels
from mtrgcn.spec import ModelSpec


def measure(spec: ModelSpec) -> tuple[int, int]:
    """Parameters, and the multiply-accumulates of all products and convolutions for one window."""
    network, window = build_network(spec).eval(), spec.window
    x = torch.zeros(
        1, input_channels(spec), window.frames, len(LAYOUTS[spec.layout]), window.bodies
    )
    # torch counts no product that is added in place.
    in_place = {torch.ops.aten.baddbmm_: lambda _, a, b, **__: 2 * math.prod(a) * b[-1]}
    with FlopCounterMode(display=False, custom_mapping=in_place) as counter, torch.no_grad():
        network(x)
    return sum(p.numel() for p in network.parameters()), counter.get_total_flops() // 2
