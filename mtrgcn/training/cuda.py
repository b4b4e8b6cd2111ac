"""Keeping a GPU busy. A step's thousands of kernels take longer to launch than to run."""

from collections.abc import Callable

import torch
from torch import Tensor

_REHEARSALS = 2
"""Compiling and cuDNN's choice of kernels cannot be recorded, so they happen in these calls."""


class Aside:
    """`work` on a stream of its own, where its small copies need not wait for the network."""

    def __init__(self, work: Callable[..., tuple[Tensor, ...]]) -> None:
        self._work, self._stream = work, torch.cuda.Stream()

    def __call__(self, *inputs: object) -> tuple[Tensor, ...]:
        with torch.cuda.stream(self._stream):
            results = self._work(*inputs)
        torch.cuda.current_stream().wait_stream(self._stream)
        for tensor in results:
            tensor.record_stream(torch.cuda.current_stream())
        return results


class Replayed:
    """`work` as a CUDA graph, recorded at the first call, for inputs of one shape.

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
