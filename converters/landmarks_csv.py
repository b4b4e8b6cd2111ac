"""Landmarks as a table: for each frame, an optional index and 33 × (x, y, z, visibility)."""

import csv
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from converters.clip import Floats
from converters.errors import InputError, reading
from converters.landmarks import POINTS, Landmarks
from converters.visibility import without_lag

SUFFIXES = (".csv", ".tsv", ".txt")
DEFAULT_FPS = 15.0
DEFAULT_ASPECT = 4 / 3
_VALUES = POINTS * 4
_SEPARATORS = ("\t", ";", "|", ",")
"""The comma comes last, since beside any other separator it is a decimal mark."""


def read_landmarks(
    path: Path, fps: float = DEFAULT_FPS, aspect: float = DEFAULT_ASPECT
) -> Landmarks:
    """The file stores neither its frame rate nor the picture's shape, so the caller gives them.

    A row that has an index and no values is a frame with nobody in it.
    """
    with reading(path, "a UTF-8 landmarks table", csv.Error):
        frames = list(_frames(path))
    if not frames:
        raise InputError(f"{path}: no row has the {_VALUES} numbers of {POINTS} landmarks")
    image = np.stack(frames).reshape(-1, 1, POINTS, 4)
    image[~np.isfinite(image).all((2, 3))] = 0
    return without_lag(Landmarks(image, None, np.arange(len(image)) / fps, aspect))


def holds_landmarks(path: Path) -> bool:
    """Whether a table is wide enough to hold them, as against segments or somebody's notes."""
    with reading(path, "a file"), path.open("rb") as file:
        start = file.read(2**16).splitlines()
    return any(line.count(s.encode()) >= _VALUES - 1 for line in start for s in _SEPARATORS)


def _frames(path: Path) -> Iterator[Floats]:
    width = 0
    with path.open(encoding="utf-8-sig", newline="") as lines:
        for number, line in enumerate(lines, 1):
            separator = next((s for s in _SEPARATORS if line.count(s) >= _VALUES - 1), ",")
            cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator), [])]
            if not any(cells):
                continue
            if not width:  # titles, and then the header or the first frame
                while cells and not cells[-1]:
                    cells.pop()
                if len(cells) < _VALUES:
                    continue
                width = len(cells)
                if width > _VALUES + 1:
                    raise InputError(
                        f"{path}: line {number} has {width} columns, not {_VALUES} and an index"
                    )
                if _is_header(cells[-_VALUES:]):
                    continue
            if len(cells) < width or any(cells[width:]):
                raise InputError(f"{path}: line {number} does not have {width} columns")
            try:
                values = [
                    cell.replace(",", ".") or "nan" for cell in cells[width - _VALUES : width]
                ]
                frame = np.array(values, np.float32)
            except ValueError as error:
                raise InputError(f"{path}: line {number}: {error}") from error
            if (np.abs(frame[3::4] - 0.5) > 0.5).any():
                raise InputError(
                    f"{path}: line {number}: a visibility is not between 0 and 1;"
                    " the columns must be x, y, z and visibility for each landmark in turn"
                )
            yield frame


def _is_header(cells: list[str]) -> bool:
    """Names, or the column numbers that pandas writes."""
    return cells[-1][0].isalpha() or cells[-1].startswith((str(_VALUES - 1), str(_VALUES)))
