"""The usual layers, for features of shape (C, N, T, V)."""

import torch
from torch import Tensor, nn


class Pointwise(nn.Linear):
    """A 1×1 convolution: a linear map of the first axis."""

    def reset_parameters(self) -> None:
        nn.init.kaiming_normal_(self.weight, mode="fan_out")
        if self.bias is not None:
            nn.init.zeros_(self.bias)

    def forward(self, x: Tensor) -> Tensor:
        flat = x.flatten(1)
        if self.bias is None:
            return (self.weight @ flat).unflatten(1, x.shape[1:])
        return torch.addmm(self.bias[:, None], self.weight, flat).unflatten(1, x.shape[1:])


class Norm(nn.BatchNorm1d):
    """A batch norm for each channel."""

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x.reshape(1, len(x), -1)).view(x.shape)


class OverTime(nn.Conv2d):
    """A convolution along T, padded so that only the stride changes the length."""

    def __init__(self, channels: int, kernel: int, stride: int, dilation: int, groups: int) -> None:
        padding = dilation * (kernel - 1) // 2
        super().__init__(
            channels, channels, (kernel, 1), (stride, 1), (padding, 0), (dilation, 1), groups, False
        )
        nn.init.kaiming_normal_(self.weight, mode="fan_out")

    def forward(self, x: Tensor) -> Tensor:
        samples_first = x.transpose(0, 1).contiguous(memory_format=torch.channels_last)
        return super().forward(samples_first).transpose(0, 1).contiguous()


class Projection(nn.Module):
    """Every `stride`-th frame, through a 1×1 convolution and a batch norm."""

    def __init__(self, inputs: int, outputs: int, stride: int = 1) -> None:
        super().__init__()
        self.stride = stride
        self.conv = Pointwise(inputs, outputs, bias=False)
        self.norm = Norm(outputs)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(self.conv(x[:, :, :: self.stride] if self.stride > 1 else x))
