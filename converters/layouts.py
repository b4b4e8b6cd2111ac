"""Skeletons: which joints there are and how they hang together."""

from dataclasses import dataclass
from typing import Literal

LayoutName = Literal["ntu", "ucla", "core"]


@dataclass(frozen=True)
class Layout:
    """Joint names in storage order, and each joint's parent. The root is its own parent."""

    name: LayoutName
    joints: tuple[str, ...]
    parents: tuple[int, ...]

    def __len__(self) -> int:
        return len(self.joints)

    @property
    def edges(self) -> list[tuple[int, int]]:
        """The bones, as (child, parent)."""
        return [(child, parent) for child, parent in enumerate(self.parents) if child != parent]

    @property
    def mirror(self) -> list[int]:
        """Each joint's counterpart on the other side; a central joint is its own."""
        other = {"left": "right", "right": "left"}
        names = (" ".join(other.get(word, word) for word in j.split()) for j in self.joints)
        return self.find(*names)

    def find(self, *names: str) -> list[int]:
        """The positions of the named joints."""
        return [self.joints.index(name) for name in names]

    def pairs(self, *parts: str) -> list[int]:
        """The positions of the left and then the right joint of each part, such as "knee"."""
        return self.find(*(f"{side} {part}" for part in parts for side in ("left", "right")))

    def arm(self, side: str) -> list[int]:
        """The positions of the "left" or the "right" arm's joints, from the shoulder outwards."""
        return self.find(*(f"{side} {part}" for part in _ARM))


def _sides(*parts: str) -> tuple[str, ...]:
    return tuple(f"{side} {part}" for side in ("left", "right") for part in parts)


def _layout(name: LayoutName, joints: tuple[str, ...], parents_from_one: str) -> Layout:
    return Layout(name, joints, tuple(int(parent) - 1 for parent in parents_from_one.split()))


_ARM = ("shoulder", "elbow", "wrist", "hand")
_ARMS = _sides(*_ARM)
_LEGS = _sides("hip", "knee", "ankle", "foot")

NTU = _layout(
    "ntu",
    (
        *("spine base", "mid spine", "neck", "head", *_ARMS, *_LEGS),
        *("shoulder centre", *_sides("hand tip", "thumb")),
    ),
    "2 21 21 3 21 5 6 7 21 9 10 11 1 13 14 15 1 17 18 19 21 23 8 25 12",
)
"""Kinect v2, as in NTU RGB+D."""

UCLA = _layout(
    "ucla",
    ("spine base", "mid spine", "shoulder centre", "head", *_ARMS, *_LEGS),
    "2 3 3 3 3 5 6 7 3 9 10 11 1 13 14 15 1 17 18 19",
)
"""Kinect v1 in its SDK's order, as in NW-UCLA."""

CORE = _layout(
    "core",
    ("shoulder centre", "head", *_ARMS, *_sides("hip", "knee", "ankle")),
    "1 1 1 3 4 5 1 7 8 9 1 11 12 1 14 15",
)
"""The NTU joints that a Kinect and MediaPipe both measure, so a model cannot tell them apart."""

LAYOUTS: dict[LayoutName, Layout] = {layout.name: layout for layout in (NTU, UCLA, CORE)}
