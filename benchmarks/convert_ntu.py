"""How fast `mtrgcn convert ntu` is, start-up included, and how its memory grows."""

import os
from itertools import cycle, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from benchmarks.ntu_files import skeleton_text
from benchmarks.process import run_mtrgcn

_DISTINCT = 60


def _made_up() -> list[bytes]:
    """40 to 130 frames long, and one in four with two people: about NTU's own mix."""
    rng, texts = np.random.default_rng(0), []
    for index in range(_DISTINCT):
        shape = (rng.integers(40, 131), 1 + (index % 4 == 0), 25, 3)
        joints = rng.normal((0, 0, 3), (0.1, 0.4, 0.1), shape)
        texts.append(skeleton_text([dict(enumerate(bodies)) for bodies in joints]))
    return texts


def main(
    counts: Annotated[list[int] | None, typer.Argument(help="[default: 2000 20000]")] = None,
    real: Annotated[Path | None, typer.Option(help="Repeat this folder's .skeleton files.")] = None,
) -> None:
    """The files are links to a few distinct ones, so the disk's own speed is not measured."""
    texts = [path.read_bytes() for path in real.rglob("*.skeleton")] if real else _made_up()
    print(
        f"{len(texts)} distinct files of {np.mean([len(t) for t in texts]) / 1e3:.0f} kB on average"
    )
    for count in counts or (2000, 20_000):
        with TemporaryDirectory() as scratch:
            originals = [Path(scratch, str(index)) for index in range(len(texts))]
            for original, text in zip(originals, texts, strict=True):
                original.write_bytes(text)
            (raw := Path(scratch, "raw")).mkdir()
            # Performers past NTU's own, so that no name is on the list of missing samples.
            names = islice(product(range(200, 1000), (1, 2, 3), range(1, 121)), count)
            for (subject, camera, action), original in zip(names, cycle(originals)):
                os.link(original, raw / f"S001C{camera:03}P{subject:03}R001A{action:03}.skeleton")
            used = run_mtrgcn("convert", "ntu", raw, "-o", Path(scratch, "data"))
        print(f"{count} files: {count / used.seconds:.0f} a second, {used.peak_mebibytes:.0f} MiB")


if __name__ == "__main__":
    typer.run(main)
