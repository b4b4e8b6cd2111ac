"""What the pose cache saves, whether a killed batch ends the same, and how memory grows."""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from benchmarks.process import MTRGCN, run_mtrgcn
from benchmarks.videos import repeated, write_looped

cli = typer.Typer(add_completion=False)


def _results(folder: Path) -> dict[Path, bytes]:
    files = (path for path in folder.rglob("*") if path.is_file() and ".mtrgcn" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


@cli.command()
def clips(folder: Annotated[Path, typer.Argument(help="Of videos.")]) -> None:
    """Label FOLDER with an empty cache, again from the cache, and in a run that is killed."""
    with TemporaryDirectory() as scratch:
        first, again, broken = (Path(scratch, name) for name in ("first", "again", "broken"))
        os.environ["MTRGCN_CACHE"] = str(Path(scratch, "cache"))
        cold, warm, done = (
            run_mtrgcn("label", folder, "-o", out).seconds for out in (first, again, again)
        )
        count = len(list(first.rglob("*.json")))
        print(f"{count} videos: {cold:.1f} s; cached {warm:.1f} s, {cold / warm:.1f} times as fast")
        print(f"With nothing left to do: {done:.1f} s")

        os.environ["MTRGCN_CACHE"] = str(Path(scratch, "other cache"))
        with subprocess.Popen([*MTRGCN, "label", folder, "-o", broken]) as run:
            while run.poll() is None and len(list(broken.rglob("*.json"))) < count / 2:
                time.sleep(0.2)
            run.kill()
        left = _results(broken)
        run_mtrgcn("label", folder, "-o", broken)
        same = left.items() <= _results(first).items() == _results(broken).items()
        print(f"Killed after {len(left)} and run again: {'the same' if same else 'OTHER'} results")


@cli.command()
def memory(video: Annotated[Path, typer.Argument(help="Of one person.")], fps: int = 30) -> None:
    """Peak memory for six minutes and for an hour of VIDEO, looped."""
    with TemporaryDirectory() as scratch:
        os.environ["MTRGCN_CACHE"] = str(Path(scratch, "cache"))
        short = write_looped(video, Path(scratch, "short.mp4"), 20, (640, 480), fps)
        for minutes in (6, 60):
            path = repeated(short, Path(scratch, f"{minutes}.mp4"), 3 * minutes)
            used = run_mtrgcn("label", path, "-o", Path(scratch, "out"))
            print(f"{minutes} minutes: {used.peak_mebibytes:.0f} MiB in all processes together")


if __name__ == "__main__":
    cli()
