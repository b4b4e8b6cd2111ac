"""Files in NTU RGB+D's raw format, for measuring and testing. Real ones cannot be shared."""

from collections.abc import Mapping, Sequence

from converters.clip import Floats

_FIRST_ID = 72057594037931100
_UNUSED = "277.419 191.8218 1036.233 519.1677 -0.2059419 0.05349901 0.9692109 -0.1239193 2"


def skeleton_text(frames: Sequence[Mapping[int, Floats]]) -> bytes:
    """Each frame maps a body's number to its (25, 3) joints."""
    lines = [str(len(frames))]
    for bodies in frames:
        lines.append(str(len(bodies)))
        for number, joints in bodies.items():
            lines += [f"{_FIRST_ID + number} 0 1 1 1 1 0 0.02764709 0.05745083 2", str(len(joints))]
            lines += [f"{x:.7g} {y:.7g} {z:.7g} {_UNUSED}" for x, y, z in joints]
    return "".join(f"{line}\r\n" for line in lines).encode()
