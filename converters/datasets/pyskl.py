"""NTU as PYSKL stores it: `ntu60_3danno.pkl` and `ntu120_3danno.pkl`."""

import pickle
from pathlib import Path

from converters.datasets.ntu import named_take
from converters.datasets.take import Dropped, Takes
from converters.errors import InputError, reading
from converters.plain_pickle import load_plain


def read(path: Path) -> Takes:
    """Splits come from the samples' names, so one file serves all of its benchmarks."""
    faults = (
        pickle.UnpicklingError,
        LookupError,
        TypeError,
        AttributeError,
        MemoryError,
        OverflowError,
    )
    with reading(path, "a PYSKL annotation file", *faults), path.open("rb") as file:
        for sample in load_plain(file)["annotations"]:
            name, joints = sample["frame_dir"], sample["keypoint"]
            if joints.shape[2:] != (25, 3):
                raise InputError(
                    f"{path}: holds poses of shape {joints.shape[2:]}, not NTU's 25 joints in 3D;"
                    " use a *_3danno.pkl file"
                )
            yield (
                named_take(name, joints.swapaxes(0, 1))
                if joints.any()
                else Dropped(name, "no body")
            )
