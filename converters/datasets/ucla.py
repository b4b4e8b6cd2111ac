"""Northwestern-UCLA (Wang et al., CVPR 2014), as the JSON files of `all_sqe`."""

import json
import re
from pathlib import Path

from converters.datasets.take import Take, Takes, each_file, kinect_v1

ACTIONS = {
    1: "pick up with one hand", 2: "pick up with two hands", 3: "drop trash", 4: "walk around",
    5: "sit down", 6: "stand up", 8: "donning", 9: "doffing", 11: "throw", 12: "carry",
}  # fmt: skip
RATE = 12
"""Not recorded; estimated from the clips' lengths."""


def read(folder: Path) -> Takes:
    return each_file(folder, r"a(\d\d)_s(\d\d)_e\d\d_v(\d\d)\.json", _take)


def _take(path: Path, name: re.Match[str]) -> Take:
    action, subject, view = map(int, name.groups())
    clip = kinect_v1(json.loads(path.read_bytes())["skeletons"], RATE)
    return Take.whole("ucla", path.stem, clip, ACTIONS[action], subject=subject, camera=view)
