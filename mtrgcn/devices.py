"""Where the network runs."""

import logging
import shutil

import torch

from converters.errors import InputError

log = logging.getLogger(__name__)


def choose_device(name: str = "auto") -> torch.device:
    """`auto` is CUDA, else MPS, else the CPU. A device asked for by name must be there."""
    counts = {
        "cuda": torch.cuda.device_count() if torch.cuda.is_available() else 0,
        "mps": int(torch.backends.mps.is_available()),
        "cpu": 1,
    }
    if name == "auto":
        if not counts["cuda"] and shutil.which("nvidia-smi"):
            log.warning("this torch cannot use the NVIDIA card; see `mtrgcn doctor`")
        return torch.device(next(kind for kind, count in counts.items() if count))
    kind, _, index = name.lower().partition(":")
    if kind not in counts or not (index or "0").isdecimal():
        raise InputError(f"device {name}: unknown; choose auto, cpu, cuda, cuda:N or mps")
    if int(index or 0) >= counts[kind]:
        no_support = kind == "cuda" and not torch.backends.cuda.is_built()
        cause = "this torch was built without CUDA" if no_support else f"{counts[kind]} found"
        raise InputError(f"device {name}: not available; {cause}")
    return torch.device(kind, int(index)) if index else torch.device(kind)
