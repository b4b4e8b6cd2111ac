"""NTU RGB+D's raw `.skeleton` files, in folders or in the zips as downloaded."""

import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath

import numpy as np

from converters.clip import Clip, Floats, mended
from converters.datasets.ntu_bodies import Track, choose_bodies
from converters.datasets.ntu_facts import ACTIONS, NAME, missing
from converters.datasets.take import Dropped, Take, Takes, require_small
from converters.errors import reading
from converters.layouts import NTU

RATE = 30


def read(source: Path) -> Takes:
    for name, size, load in _files(source):
        if name in missing():
            yield Dropped(name, "on the authors' list of samples with missing skeletons")
            continue
        try:
            require_small(size)
            tracks = parse(load())
            yield named_take(name, choose_bodies(tracks)) if tracks else Dropped(name, "no body")
        except (ValueError, OSError, zipfile.BadZipFile, zlib.error) as error:
            yield Dropped(name, f"damaged: {error}", damaged=True)


def _files(source: Path) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """Each sample's name, its size and a way to load it."""

    def is_sample(path: PurePosixPath | Path) -> bool:
        return path.suffix.lower() == ".skeleton" and bool(NAME.fullmatch(path.stem))

    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        if is_sample(path):
            yield path.stem.upper(), path.stat().st_size, path.read_bytes
        elif path.suffix.lower() == ".zip" and not path.name.startswith("."):
            with reading(path, "a whole zip file", zipfile.BadZipFile):
                archive = zipfile.ZipFile(path)
            with archive:
                for member in sorted(archive.infolist(), key=lambda member: member.filename):
                    if is_sample(inner := PurePosixPath(member.filename)):
                        yield inner.stem.upper(), member.file_size, partial(archive.read, member)


def parse(text: bytes) -> list[Track]:
    """The bodies in one file, in order of first appearance. Frames with none are not counted."""
    lines = list(filter(bytes.strip, text.removeprefix(b"\xef\xbb\xbf").splitlines()))
    joint_lines: list[bytes] = []
    sightings: dict[bytes, list[tuple[int, int]]] = defaultdict(list)
    at, frame = 1, 0
    try:
        for _ in range(int(lines[0])):
            bodies, at = int(lines[at]), at + 1
            for _ in range(bodies):
                if int(lines[at + 1]) != len(NTU):
                    raise ValueError(f"a body has {int(lines[at + 1])} joints, not {len(NTU)}")
                # The 17-digit id stays text: as a float it would merge with its neighbours.
                sightings[lines[at].split()[0]].append((frame, len(joint_lines) // len(NTU)))
                joint_lines += lines[at + 2 : at + 2 + len(NTU)]
                at += 2 + len(NTU)
            frame += bodies > 0
    except IndexError:
        at = len(lines) + 1
    if at > len(lines):
        raise ValueError("the file ends early")
    if not joint_lines:
        return []
    joints = np.loadtxt(joint_lines, np.float32, usecols=(0, 1, 2)).reshape(-1, len(NTU), 3)
    tracks = (Track(seen[0][0], joints[[row for _, row in seen]]) for seen in sightings.values())
    return [track for track in tracks if mended(track.joints).any()]


def named_take(name: str, joints: Floats) -> Take:
    """From a sample's name and its (frames, bodies, 25, 3)."""
    fields = NAME.fullmatch(name)
    if not fields or not 1 <= int(fields[5]) <= len(ACTIONS):
        raise ValueError(f"{name!r} is not the name of an NTU sample")
    setup, camera, subject, _, action = map(int, fields.groups())
    label = ACTIONS[action - 1]
    return Take.whole(
        "ntu", name, as_clip(joints), label, setup=setup, camera=camera, subject=subject
    )


def as_clip(joints: Floats) -> Clip:
    return Clip.from_kinect(joints, np.arange(len(joints)) / RATE, NTU)
