"""An epoch of NTU training beside another trainer's, data loading included. Meant for a GPU."""

import pkgutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import numpy as np
import typer

from benchmarks.race import HEADER, table_row, timed
from converters.datasets import ctrgcn
from mtrgcn.data.store import Store, write_store
from mtrgcn.training.recipe import load_recipe
from mtrgcn.training.trainer import Trainer


def _write_made_up(path: Path, clips: int) -> Path:
    """As CTR-GCN stores NTU60: about 80 frames in 300, and a second body in one clip of five."""
    rng = np.random.default_rng(0)
    x = np.zeros((clips, 300, 150), np.float32)
    for index, frames in enumerate(rng.integers(40, 120, clips)):
        values = 75 if index % 5 else 150
        x[index, :frames, :values] = rng.standard_normal((frames, values), np.float32)
    y = np.eye(60)[np.arange(clips) % 60]
    np.savez(path, x_train=x, y_train=y, x_test=x[:64], y_test=y[:64])
    return path


def main(
    rival: Annotated[
        str, typer.Argument(help="module:factory, from an .npz to a function that trains an epoch.")
    ],
    clips: int = 10_240,
    rounds: int = 3,
    compile: Annotated[bool, typer.Option(help="As a whole NTU run does by default.")] = True,
) -> None:
    """The first epoch of each, which holds the compiling, is shown apart."""
    with TemporaryDirectory() as scratch:
        data = _write_made_up(Path(scratch, "NTU60_CS.npz"), clips)
        write_store(folder := Path(scratch, "data"), ctrgcn.read(data))
        theirs, laps = timed(pkgutil.resolve_name(rival)(data)), list[tuple[float, float]]()
        changes = [f"epochs={rounds + 1}", f"compile={str(compile).lower()}"]
        trainer = Trainer(load_recipe("ntu60-xsub", changes), Store(folder), Path(scratch, "run"))
        start = time.perf_counter()

        def take_turns(*_: object) -> None:
            nonlocal start
            if len(trainer.history) > len(laps):
                laps.append((time.perf_counter() - start, theirs()))
                start = time.perf_counter()

        trainer.train(take_turns)
    print(HEADER, table_row("The first epoch", laps[:1]), sep="\n")
    print(table_row(f"An epoch of {clips:,} clips", laps[1:]))


if __name__ == "__main__":
    typer.run(main)
