"""An output folder over several runs, and the corrections that are made in it."""

import csv
import json
import os
import shutil
import subprocess
import sys
import time

import pytest

from mtrgcn import Recognizer
from mtrgcn.capture.performer import routine
from mtrgcn.data.store import Store
from tests.making import performance, write_landmarks

TABLES = ("--fps", 15, "--aspect", "16:9")


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for move in ("wave", "clap"):
        (folder / move).mkdir()
        write_landmarks(folder / move / "take.csv", performance(routine(move), 6, fps=15))
    return folder


@pytest.fixture
def label(cli, originals, tmp_path, monkeypatch):
    """Labels a copy of them, `in`, into `out`."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(originals, "in")
    return lambda *more: cli("label", "in", "-o", "out", *TABLES, *more)


def rows(path, *columns):
    with path.open(encoding="utf-8") as file:
        return [tuple(row[column] for column in columns) for row in csv.DictReader(file)]


def visible(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and ".mtrgcn" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_one_table_and_a_summary(label, tmp_path):
    assert label().status == 0
    found = [("clap/take.csv", "clap"), ("wave/take.csv", "wave")]
    assert rows(tmp_path / "out/segments.csv", "source", "label") == found
    assert rows(tmp_path / "out/summary.csv", "source", "label", "count") == [
        (*f, "1") for f in found
    ]


def test_a_second_run_does_only_what_is_missing_or_changed(label, tmp_path):
    assert "2 labelled" in label().err
    (tmp_path / "out/wave/take.csv.json").unlink()
    assert label("--format", "json", "--format", "vtt").err == "out: 2 done before\n"
    assert len(visible(tmp_path / "out")) == 6

    shutil.copy(tmp_path / "in/clap/take.csv", tmp_path / "in/wave/take.csv")
    assert "1 labelled, 1 done before" in label().err
    assert "clap" in (tmp_path / "out/wave/take.csv.vtt").read_text()
    assert "2 labelled" in label("--min-confidence", 1).err
    assert rows(tmp_path / "out/summary.csv", "count") == [("0",), ("0",)]


def test_inputs_of_one_name_from_different_runs_do_not_collide(label, cli, tmp_path):
    for move in ("wave", "clap", "wave"):
        assert cli("label", f"in/{move}/take.csv", "-o", "out", *TABLES).status == 0
    assert sorted(rows(tmp_path / "out/segments.csv", "label")) == [("clap",), ("wave",)]


@pytest.mark.parametrize("shards", [("0/3", "1/3", "2/3"), ("2/2", "1/2")])
def test_shards_add_up_to_the_whole(shards, label, cli, tmp_path):
    assert sum("1 labelled\n" in label("--shard", shard).err for shard in shards) == 2
    cli("label", "in", "-o", "whole", *TABLES)
    assert visible(tmp_path / "out") == visible(tmp_path / "whole")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("wave/take.csv.json", '"label": "wave"', '"label": "Salute"'),
        ("wave/take.csv.csv", ",wave,", ",Salute,"),
        ("wave/take.csv.eaf", "<ANNOTATION_VALUE>wave", "<ANNOTATION_VALUE>Salute"),
        ("segments.csv", ",wave,", ",Salute,"),
    ],
)
def test_a_correction_is_kept_spreads_and_comes_back(name, old, new, label, cli, tmp_path):
    formats = ("--format=json", "--format=csv", "--format=eaf", "--format=srt")
    label(*formats)
    edit(corrected := tmp_path / "out" / name, old, new)
    before = corrected.read_bytes()

    assert label(*formats, "--min-confidence", 0.01).status == 0

    assert corrected.read_bytes() == before
    assert "Salute" in (tmp_path / "out/wave/take.csv.srt").read_text()
    assert rows(tmp_path / "out/summary.csv", "label") == [("clap",), ("Salute",)]
    scores = json.loads(cli("compare", "out", "--json").out)
    assert {name: row["f1"] for name, row in scores["classes"].items()} == {
        "Salute": 0,
        "clap": 1,
        "wave": 0,
    }
    assert (
        json.loads(cli("compare", corrected, "out", "--json").out)["classes"]["Salute"]["true"] == 1
    )
    assert cli("convert", "videos", "out", "-o", "data", *TABLES).status == 0
    labels = [{s.label for s in entry.segments} for entry in Store(tmp_path / "data").entries]
    assert labels == [{"clap", "(none)"}, {"Salute", "(none)"}]


def test_corrections_that_disagree_or_are_broken_are_named(label, cli, tmp_path):
    label("--format=json", "--format=csv")
    edit(tmp_path / "out/wave/take.csv.csv", ",wave,", ",salute,")
    edit(tmp_path / "out/wave/take.csv.json", '"label": "wave"', '"label": "hail"')
    assert cli("compare", "out").refused("take.csv.json", "take.csv.csv", "keep one")
    edit(tmp_path / "out/wave/take.csv.json", '"end": ', '"end": 0, "was": ')
    assert cli("convert", "videos", "out", "-o", "data").refused(
        "take.csv.json", "before it starts"
    )
    again = label()
    assert (again.status, again.err.count("before it starts")) == (1, 1)


def test_a_model_is_trained_on_segments_written_from_scratch(label, cli, tmp_path):
    (tmp_path / "mine.csv").write_text(
        "Video;Action;Start;End\nwave/take.csv;hail;1,5;4,7\nclap\\take.csv;Clap;1,5;4,5\n"
    )
    assert cli("convert", "videos", "mine.csv", "in", "-o", "data", *TABLES).status == 0
    brief = (
        "--set=epochs=1",
        "--set=epoch_steps=40",
        "--set=batch_size=8",
        "--set=optimizer.rate=0.01",
    )
    assert cli("train", "videos", "--data", "data", "-o", "run", *brief).status == 0
    scores = json.loads(cli("evaluate", "run/model.safetensors", "--data", "data", "--json").out)
    assert (list(scores["classes"]), scores["top1"]) == (["Clap", "hail"], 1)


def test_a_killed_run_is_finished_by_the_next(cli, still_video, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    for number in range(8):  # they differ, so that none has its poses in the cache
        (tmp_path / f"in/{number}.mp4").write_bytes(still_video.read_bytes() + bytes(8 + number))
    arguments = ["label", "in", "--format=json", "--format=eaf", "--workers=1", "-o"]
    run = subprocess.Popen(
        [sys.executable, "-c", "from app.cli import main; main()", *arguments, "out"]
    )
    while not (tmp_path / "out/1.mp4.json").exists():
        assert run.poll() is None
        time.sleep(0.005)
    run.kill()
    run.wait()
    left = visible(tmp_path / "out")

    assert cli(*arguments, "out").status == cli(*arguments, "whole").status == 0

    assert left.items() < visible(tmp_path / "out").items() == visible(tmp_path / "whole").items()
    assert not list((tmp_path / "out/.mtrgcn/drafts").iterdir())


def test_the_pose_cache(cli, still_video, tmp_path, monkeypatch):
    monkeypatch.setenv("MTRGCN_CACHE", str(cache := tmp_path / "cache"))
    video = shutil.copy(still_video, tmp_path / "a.mp4")
    assert cli("label", video, "--no-cache").status == 0
    assert not cache.exists()
    first = Recognizer().label(video)

    with monkeypatch.context() as patched:
        patched.setattr("mtrgcn.capture.cache.estimate_poses", None)
        assert Recognizer().label(video) == first
        assert Recognizer("ucla-joint").label(video).duration == first.duration

    before = video.stat()
    video.write_bytes(video.read_bytes() + bytes(8))
    os.utime(video, ns=(before.st_atime_ns, before.st_mtime_ns))
    Recognizer().label(video)
    assert "2 videos" in cli("cache").out
    monkeypatch.setenv("MTRGCN_CACHE_GIB", "0.00003")  # room for one of them
    Recognizer(people=2).label(video)
    assert "1 videos" in cli("cache").out
    (cache / "mine.txt").touch()
    assert "0 videos" in cli("cache", "--clear").out
    assert [path.name for path in cache.iterdir()] == ["mine.txt"]


def test_a_cache_that_cannot_be_written_costs_no_result(cli, still_video, monkeypatch):
    monkeypatch.setenv("MTRGCN_CACHE", str(still_video / "cache"))
    assert Recognizer().label(still_video).duration == 1
    assert cli("label", still_video).status == 0
