"""Nothing is lost to a full disk, Ctrl-C or a second run; and nothing leaves the machine."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock

from mtrgcn.capture.performer import routine
from tests.making import performance, write_landmarks
from tests.test_batches import visible
from tests.test_training import training

MTRGCN = [sys.executable, "-c", "from app.cli import main; main()"]


@pytest.fixture
def videos(still_video, tmp_path, monkeypatch):
    """Six that differ, in `in`, with an empty cache."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MTRGCN_CACHE", str(tmp_path / "cache"))
    (tmp_path / "in").mkdir()
    for number in range(6):
        (tmp_path / f"in/{number}.mp4").write_bytes(still_video.read_bytes() + bytes(8 + number))


@pytest.mark.parametrize("error", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_cannot_be_written_leaves_what_was_there(
    error, cli, ucla_data, tmp_path, monkeypatch
):
    table = write_landmarks(tmp_path / "a.csv", performance(routine("wave"), 4, fps=15))
    commands = [
        ["label", table, "-o", tmp_path / "out"],
        training("ucla", ucla_data, tmp_path / "run"),
        ["topology", "everyday", "--layer", 1, "-o", tmp_path / "topology.png"],
    ]
    assert [cli(*command).status for command in commands] == [0, 0, 0]
    before = visible(tmp_path)
    commands[0] += ["--min-confidence", 1]

    def refuse(_):
        raise OSError(error, os.strerror(error))

    monkeypatch.setattr(os, "fsync", refuse)
    for command in commands:
        result = cli(*command)
        assert (result.status, result.err.splitlines()[-1]) == (1, f"mtrgcn: {os.strerror(error)}")
    assert visible(tmp_path) == before


def test_two_runs_at_once_share_a_folder_and_a_cache(videos, cli, tmp_path):
    runs = [subprocess.Popen([*MTRGCN, "label", "in", "-o", "out", "--workers=1"]) for _ in "ab"]
    assert [run.wait(300) for run in runs] == [0, 0]
    cli("label", "in", "-o", "alone")
    assert visible(tmp_path / "out") == visible(tmp_path / "alone")
    assert len(list((tmp_path / "cache").iterdir())) == 6


def test_two_trainings_do_not_share_a_folder(cli, ucla_data, tmp_path):
    with FileLock(tmp_path / ".lock"):
        assert "being trained into already" in cli(*training("ucla", ucla_data, tmp_path)).err
    assert not (tmp_path / "run.json").exists()


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_batch_and_its_workers_quietly(videos, cli, tmp_path):
    command = [*MTRGCN, "label", "in", "-o", "out", "--workers=1", "--device=cpu"]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
    while not (tmp_path / "out/0.mp4.json").exists():
        assert run.poll() is None
        time.sleep(0.005)
    os.killpg(run.pid, signal.SIGINT)
    _, said = run.communicate(timeout=60)  # the workers hold the pipe until they have ended
    assert "Traceback" not in said
    assert cli("label", "in", "-o", "out").status == 0
    assert len(visible(tmp_path / "out")) == 8


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which also sees native code")
def test_labelling_teaching_and_the_window_open_no_network_socket(tmp_path):
    tests = [
        "tests/window/test_teach.py",
        "tests/test_batches.py::test_the_pose_cache",
        "tests/window/test_review.py::test_the_least_confident_first_and_every_export",
    ]
    watch = ["strace", "--seccomp-bpf", "-f", "-e", "trace=socket,execve", "-o", tmp_path / "calls"]
    command = [
        *watch,
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--basetemp",
        tmp_path / "tests",
        *tests,
    ]
    subprocess.run(command, cwd=Path(__file__).parents[1], check=True)
    calls = (tmp_path / "calls").read_text()
    assert "multiprocessing" in calls  # so the workers were watched too
    assert "AF_INET" not in calls
