"""The usual layers, for features of shape (N, C, T, V)."""

import torch
from torch import Tensor, nn

_SMALL_SAMPLE = 20_480
"""Numbers in a sample, up to which torch keeps a CPU's convolution from oneDNN."""
_SMALL_JOB = 5_000_000
"""Products, up to which oneDNN takes longer to get ready than it saves."""


class Pointwise(nn.Linear):
    """A 1×1 convolution."""

    def reset_parameters(self) -> None:
        nn.init.kaiming_normal_(self.weight, mode="fan_out")
        if self.bias is not None:
            nn.init.zeros_(self.bias)

    def forward(self, x: Tensor, outputs: slice | None = None, stride: int = 1) -> Tensor:
        """Only the channels `outputs`, and every `stride`-th frame."""
        weight = self.weight[outputs] if outputs else self.weight
        bias = self.bias[outputs] if outputs else self.bias
        if x.is_cpu and _is_small(x, weight):
            points = x.permute(0, 2, 3, 1)[:, ::stride].contiguous()
            return nn.functional.linear(points, weight, bias).permute(0, 3, 1, 2)
        # Dilating one tap changes nothing, but makes torch use oneDNN on a single thread too.
        dilation = 2 if x.is_cpu else 1
        return torch.conv2d(x, weight[..., None, None], bias, (stride, 1), 0, dilation)


def _is_small(x: Tensor, weight: Tensor) -> bool:
    if x.shape[1:].numel() <= _SMALL_SAMPLE:
        return True
    return not torch.compiler.is_compiling() and x.numel() * weight.shape[0] <= _SMALL_JOB


class OverTime(nn.Conv2d):
    """A convolution along T, padded so that only the stride changes the length."""

    def __init__(self, channels: int, kernel: int, stride: int, dilation: int, groups: int) -> None:
        padding = dilation * (kernel - 1) // 2
        super().__init__(
            channels, channels, (kernel, 1), (stride, 1), (padding, 0), (dilation, 1), groups, False
        )
        nn.init.kaiming_normal_(self.weight, mode="fan_out")
        self.weight.data = self.weight.to(memory_format=torch.channels_last)  # as its gradient is

    def forward(self, x: Tensor) -> Tensor:
        if self.dilation[0] != 2 or x.shape[2] % 2:
            return super().forward(x)
        # Dilation makes the backward pass slow. With frames side by side in pairs there is none.
        samples, channels, frames, joints = x.shape
        points = x.permute(0, 2, 3, 1)[:, :: self.stride[0]]  # so that the gradient has this order
        pairs = points.reshape(samples, frames // 2, -1, channels).permute(0, 3, 1, 2)
        padding = self.kernel_size[0] // 2, 0
        y = torch.conv2d(pairs, self.weight, padding=padding, groups=self.groups)
        return y.permute(0, 2, 3, 1).reshape(samples, -1, joints, channels).permute(0, 3, 1, 2)


class Projection(nn.Module):
    """Every `stride`-th frame, through a 1×1 convolution and a batch norm."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.stride = stride
        self.conv = Pointwise(inputs, outputs, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.conv(x, stride=self.stride))
