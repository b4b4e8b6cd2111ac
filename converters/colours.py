"""One colour for each person, the same in the window, the timeline and the labelled video."""

_OKABE_ITO = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7")
"""From their set of colours, which colour-blind people can tell apart."""


def person_colour(person: int) -> str:
    return _OKABE_ITO[person % len(_OKABE_ITO)]
