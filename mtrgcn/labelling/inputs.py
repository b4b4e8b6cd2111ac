"""Which files a user means, and what each one's result is called."""

from collections.abc import Sequence
from pathlib import Path

from converters.errors import InputError

VIDEO_SUFFIXES = (
    ".3gp", ".avi", ".flv", ".m2ts", ".m4v", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".mts",
    ".ogv", ".webm", ".wmv",
)  # fmt: skip


def find_inputs(inputs: Sequence[Path]) -> dict[Path, Path]:
    """Each file, with its path relative to the output folder. A folder means its videos.

    The relative paths start where the inputs' own paths part, so no two are the same.
    """
    files: dict[Path, Path] = {}
    roots = []
    for given in inputs:
        found = [given]
        if given.is_dir():
            found = sorted(path for path in given.rglob("*") if _is_video(path.relative_to(given)))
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


def _is_video(path: Path) -> bool:
    hidden = any(part.startswith(".") for part in path.parts)
    return path.suffix.lower() in VIDEO_SUFFIXES and not hidden
