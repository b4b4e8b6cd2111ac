"""How made-up movements start and stop."""

from typing import TypeVar

from converters.clip import Floats

_Share = TypeVar("_Share", float, Floats)


def eased(share: _Share) -> _Share:
    """From 0 to 1 as `share` goes, but slowly at both ends."""
    return share**2 * (3 - 2 * share)
