"""NTU as CTR-GCN's scripts store it: `NTU60_CS.npz` and the like, read one sample at a time."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.lib import format as npy

from converters.clip import Floats
from converters.datasets.ntu import as_clip
from converters.datasets.ntu_facts import ACTIONS
from converters.datasets.take import Dropped, Take, Takes
from converters.errors import InputError, reading

BENCHMARKS = {
    "NTU60_CS": "ntu60-xsub",
    "NTU60_CV": "ntu60-xview",
    "NTU120_CSub": "ntu120-xsub",
    "NTU120_CSet": "ntu120-xset",
}
_LONGEST = 10_000


def read(path: Path) -> Takes:
    """The file has no sample names, so it serves only the benchmark that its own name gives."""
    splits = [split for name, split in BENCHMARKS.items() if name.lower() == path.stem.lower()]
    if not splits:
        raise InputError(
            f"{path}: must keep its name, which tells the split: {', '.join(BENCHMARKS)}"
        )
    with (
        reading(path, "a CTR-GCN data file", zipfile.BadZipFile, KeyError, IndexError),
        zipfile.ZipFile(path) as archive,
    ):
        for part in ("train", "test"):
            rows = zip(_rows(archive, f"x_{part}"), _rows(archive, f"y_{part}"), strict=True)
            for index, (values, one_hot) in enumerate(rows):
                name = f"{path.stem}/{part}/{index}"
                joints = values.reshape(len(values), 2, 25, 3)
                joints = joints[joints.any((1, 2, 3))]
                if not len(joints):
                    yield Dropped(name, "no body")
                    continue
                # An empty or copied second slot is padding, which each model does by its own rule.
                alone = not joints[:, 1].any() or np.array_equal(joints[:, 0], joints[:, 1])
                clip = as_clip(joints[:, :1] if alone else joints)
                yield Take.whole("ntu", name, clip, ACTIONS[one_hot.argmax()], **{splits[0]: part})


def _rows(archive: zipfile.ZipFile, name: str) -> Iterator[Floats]:
    with archive.open(f"{name}.npy") as file:
        old = npy.read_magic(file) == (1, 0)
        header = npy.read_array_header_1_0(file) if old else npy.read_array_header_2_0(file)
        (count, *shape), by_column, dtype = header
        if by_column or dtype.kind not in "fiu" or np.prod(shape) > _LONGEST * 150:
            raise ValueError(f"{name} is not an array of samples")
        size = int(np.prod(shape)) * dtype.itemsize
        for _ in range(count):
            yield np.frombuffer(file.read(size), dtype).reshape(shape)
