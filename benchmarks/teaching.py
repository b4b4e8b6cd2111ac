"""Two actions taught from one person's four clips of each, and tried on other people."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import torch
import typer

from benchmarks.accuracy import play
from benchmarks.cases import QUIET, Case, Recordings
from benchmarks.process import run_mtrgcn
from mtrgcn.recognition.scorer import Scorer

_NEW = ("swipe_left", "swipe_right")


def main(
    folder: Annotated[Path, typer.Argument(help="Where the two camera archives are unpacked.")],
    teacher: Annotated[int, typer.Option(min=1, max=6, help="UTD-MHAD's subject number.")] = 1,
) -> None:
    torch.set_num_threads(1)
    videos, recordings = folder / "train/utd-mhad", Recordings(folder)
    with TemporaryDirectory() as scratch:
        for name in _NEW:
            Path(scratch, name).mkdir()
            for clip in (videos / name).glob(f"*_s{teacher}_*"):
                shutil.copy(clip, Path(scratch, name))
        used = run_mtrgcn("teach", scratch, "-o", model := Path(scratch, "taught"), "--no-cache")
        before, after = Scorer("everyday"), Scorer(model)
    print(f"Teaching took {used.seconds:.0f} s")

    for title, people in (("Other people", "1-6"), ("People whom everyday never saw", "56")):
        clips = (clip for name in _NEW for clip in (videos / name).glob(f"*_s[{people}]_*"))
        others = [clip for clip in clips if f"_s{teacher}_" not in clip.name]
        cases = (Case("utd-mhad", c.name, recordings.poses(c), c.parent.name) for c in others)
        print(f"{title}: {sum(play(after, case).right for case in cases)} of {len(others)} right")

    old = [
        play(after, case, live=False)
        for case in (*recordings.held_out("everyday"), *recordings.never_trained_on())
        if not case.name.startswith(("a1_", "a2_"))  # the swipes themselves
    ]
    named = [outcome for outcome in old if outcome.case.truth in before.labels]
    right = sum(play(before, o.case, live=False).right for o in named), sum(o.right for o in named)
    print(f"Old classes, of {len(named)} clips: {right[0]} right before and {right[1]} after")
    for title, group in (("Quiet", [o for o in old if o.case.truth == QUIET]), ("All these", old)):
        false = [s.seconds for outcome in group for s in outcome.segments if s.label in _NEW]
        seconds = sum(outcome.duration for outcome in group)
        print(f"{title} recordings, {seconds:.0f} s: {len(false)} swipes, {sum(false):.1f} s")


if __name__ == "__main__":
    typer.run(main)
