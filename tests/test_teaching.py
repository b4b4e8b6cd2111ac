import json
import shutil

import numpy as np
import pytest

from app.cli import main
from mtrgcn import Recognizer
from mtrgcn.capture.performer import ASPECT, routine
from mtrgcn.teaching import examples
from tests.making import performance, write_landmarks, write_video

TABLES = ("--fps", "15", "--aspect", "16:9")


def take(path, move, pause=1.5):
    """`hail` is no class of everyday's: the left arm, held out to the side."""
    path.parent.mkdir(parents=True, exist_ok=True)
    script = routine("wave" if move == "hail" else move, pause=pause)
    poses = performance(script, script[0].end + pause, fps=15)
    if move == "hail":
        poses = performance([], script[0].end + pause, fps=15)
        share = np.interp(poses.times, np.array([0, 0.5, 2.5, 3]) + pause, [0, 1, 1, 0])
        for points, reach in (([13], 0.04), ([15, 17, 19, 21], 0.1)):
            poses.image[:, 0, points, 0] += reach * share[:, None]
            poses.image[:, 0, points, 1] -= 1.7 * reach * share[:, None]
    return write_landmarks(path, poses)


def labels(model, path):
    return [s.label for s in Recognizer(model).label(path, fps=15, aspect=ASPECT).segments]


@pytest.fixture(scope="module", autouse=True)
def _fewer_windows():
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(examples, "_WINDOWS", 96)
        yield


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    folder = tmp_path_factory.mktemp("taught")
    for pause in (1, 3):
        take(folder / f"clips/=hail/{pause}.csv", "hail", pause)
    with pytest.raises(SystemExit, match="0"):
        main(["teach", str(folder / "clips"), "-o", str(folder / "mine.safetensors"), *TABLES])
    return folder / "mine.safetensors"


def test_a_taught_action_is_named_beside_the_old_ones(taught, tmp_path):
    hail = take(tmp_path / "hail.csv", "hail", pause=2)
    (segment,) = Recognizer(taught).label(hail, fps=15, aspect=ASPECT).segments
    assert segment.label == "=hail"
    assert (segment.start, segment.end) == pytest.approx((2, 5), abs=0.6)
    for move in ("wave", "clap", "run"):
        assert labels(taught, take(tmp_path / "old.csv", move)) == [move]
    assert labels(taught, write_landmarks(tmp_path / "still.csv", performance([], 4, fps=15))) == []


@pytest.mark.parametrize("alone", [False, True])
def test_teaching_again_keeps_what_was_taught_unless_alone(alone, taught, cli, tmp_path):
    for pause in (1, 2):
        take(tmp_path / f"clips/Clap/{pause}.csv", "clap", pause)
    model = tmp_path / "more.safetensors"
    arguments = (tmp_path / "clips", "-o", model, "--model", taught, "--json", *TABLES)

    result = cli("teach", *arguments, *["--alone"] * alone)

    assert json.loads(result.out)["clap"]["right"] > 0.7
    assert len(Recognizer(model).actions) == (1 if alone else 17)
    found = [labels(model, take(tmp_path / "t.csv", move)) for move in ("clap", "hail", "wave")]
    assert found == ([["clap"], [], []] if alone else [["clap"], ["=hail"], ["wave"]])


def test_what_cannot_be_taught_is_named(cli, taught, tmp_path):
    clips = shutil.copytree(taught.with_name("clips"), tmp_path / "clips")

    def teach(*more, output=tmp_path / "new.safetensors"):
        return cli("teach", clips, "-o", output, *more)

    assert teach(output=taught).refused(taught, "exists already")
    assert teach("--model", "ucla-joint").refused("ucla-joint", "cannot be taught")
    (bow := clips / "bow").mkdir()
    assert teach().refused(bow, "holds no clips")
    empty = write_video(bow / "empty.mp4", np.zeros((9, 64, 64, 3), np.uint8))
    assert teach().refused(empty, "nobody is in it")
    empty.unlink()
    still = write_landmarks(bow / "still.csv", performance([], 2))
    assert teach().refused(still, "nobody moves")


def test_two_real_actions_from_one_person_carry_over_to_others(cli, real_data, tmp_path):
    videos = real_data("camera-train") / "train/utd-mhad"
    for clip in videos.rglob("a[12]_s1_*"):
        (tmp_path / "clips" / clip.parent.name).mkdir(parents=True, exist_ok=True)
        shutil.copy(clip, tmp_path / "clips" / clip.parent.name)
    assert cli("teach", tmp_path / "clips", "-o", tmp_path / "swipes.safetensors").status == 0
    recognizer, right = Recognizer(tmp_path / "swipes.safetensors"), []
    for clip in videos.rglob("a[12]_s[23]_*"):
        right.append(clip.parent.name in [s.label for s in recognizer.label(clip).segments])
    assert len(right) == 16
    assert np.mean(right) >= 0.75
