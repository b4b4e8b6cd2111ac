"""Which files a user means, and what each one's result is called."""

from collections.abc import Sequence
from pathlib import Path

from converters.errors import InputError
from converters.landmarks_csv import holds_landmarks
from mtrgcn.capture.files import is_table
from mtrgcn.labelling.formats import Format

VIDEO_SUFFIXES = (
    ".3gp", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts",
    ".ogv", ".webm", ".wmv",
)  # fmt: skip


def find_inputs(inputs: Sequence[Path]) -> dict[Path, Path]:
    """Each file, with its path relative to the output folder. A folder means its recordings.

    The relative paths start where the inputs' own paths part, so no two are the same.
    """
    files: dict[Path, Path] = {}
    roots = []
    for given in inputs:
        found = [given]
        if given.is_dir():
            found = recordings_in(given)
            if not found:
                raise InputError(f"{given}: holds no videos")
        root = (given if given.is_dir() else given.parent).resolve()
        roots.append(root.parts)
        for path in found:
            files.setdefault(
                root / (path.relative_to(given) if given.is_dir() else path.name), path
            )
    shared = next(
        (depth for depth, parts in enumerate(zip(*roots, strict=False)) if len(set(parts)) > 1),
        min(map(len, roots)),
    )
    # Inputs on different drives share nothing; a drive's letter then becomes a folder.
    return {
        path: Path(*(part.strip(":\\/") for part in whole.parts[shared:]))
        for whole, path in files.items()
    }


def files_in(folder: Path) -> list[Path]:
    """At any depth and in order, without hidden files and folders."""
    found = (path.relative_to(folder) for path in folder.rglob("*") if not path.is_dir())
    return sorted(folder / p for p in found if not any(part.startswith(".") for part in p.parts))


def recordings_in(folder: Path) -> list[Path]:
    """Its videos and landmark tables, without those that `label` wrote."""
    ours = (Format.VIDEO.suffix, Format.POSES.suffix)
    return [
        path
        for path in files_in(folder)
        if not path.name.endswith(ours)
        and (path.suffix.lower() in VIDEO_SUFFIXES or (is_table(path) and holds_landmarks(path)))
    ]


def shard(inputs: dict[Path, Path], index: int, count: int) -> dict[Path, Path]:
    """One of `count` parts. They may be numbered from 0 or from 1, as job arrays are."""
    ordered = sorted(inputs, key=inputs.__getitem__)
    return {path: inputs[path] for path in ordered[(index - 1) % count :: count]}
