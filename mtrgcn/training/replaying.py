"""CUDA graphs. A step is thousands of small kernels, which take longer to launch than to run."""

from collections.abc import Callable

import torch
from torch import Tensor

_REHEARSALS = 2
"""Compiling and cuDNN's choice of kernels cannot be recorded, so they happen in these calls."""


class Replayed:
    """`work`, recorded at the first call and replayed from then on, for inputs of one shape.

    Every replay writes into the tensors that the recording made: the result, and any gradients.
    """

    def __init__(self, work: Callable[..., Tensor]) -> None:
        self._work, self._graph = work, torch.cuda.CUDAGraph()
        self._inputs: list[Tensor] = []

    def __call__(self, *inputs: Tensor) -> Tensor:
        if not self._inputs:
            self._inputs = [tensor.clone() for tensor in inputs]
            self._result = self._record()
        for recorded, new in zip(self._inputs, inputs, strict=True):
            recorded.copy_(new)
        self._graph.replay()
        return self._result

    def _record(self) -> Tensor:
        stream = torch.cuda.Stream()
        stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(stream):
            for _ in range(_REHEARSALS):
                self._work(*self._inputs)
        # The data loader's thread goes on pinning memory, which the default mode forbids.
        with torch.cuda.graph(self._graph, stream=stream, capture_error_mode="thread_local"):
            return self._work(*self._inputs)
