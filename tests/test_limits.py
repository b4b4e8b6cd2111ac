"""Input that is too large, mangled, or that points at other files."""

import io
import json
import pickle
import subprocess
import sys
import tarfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from safetensors import safe_open
from safetensors.torch import load_file, save_file

from benchmarks.ntu_files import skeleton_text
from converters.annotations.readers import read_annotations
from converters.annotations.segment import Labelling, Segment
from converters.datasets import ntu, pyskl, ucla
from converters.errors import InputError
from converters.landmarks_csv import read_landmarks
from converters.plain_pickle import load_plain
from mtrgcn.labelling.formats import Format, as_text
from mtrgcn.shipped import shipped
from mtrgcn.training.recipe import built_in, load_recipe
from tests.making import performance, standing, write_landmarks

NAME = "S001C001P001R001A001"
_CAPPED = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from app.cli import main
main()
"""


def huge_picture(folder):
    (folder / "huge.y4m").write_bytes(b"YUV4MPEG2 W16000 H16000 F30:1 Ip C420\nFRAME\n" + bytes(99))
    return ["label", folder / "huge.y4m"], "limit of 8192×8192"


def huge_network(folder):
    with safe_open(shipped()["everyday"], "pt") as file:
        header = json.loads(file.metadata()["mtrgcn"])
    header["spec"]["network"]["widths"] = [2048] * 32
    save_file(load_file(shipped()["everyday"]), folder / "m", {"mtrgcn": json.dumps(header)})
    return ["info", folder / "m"], "fewer weights"


def huge_skeleton(folder):
    with (folder / f"{NAME}.skeleton").open("wb") as file:
        file.truncate(2**32)
    return ["convert", "ntu", folder, "-o", folder / "data"], "larger than 64 MiB"


def swelling_archive(folder):
    member = tarfile.TarInfo("a01_s01_e00_v01.json")
    member.size = 2**32
    (folder / "a.tar").write_bytes(member.tobuf())
    return ["convert", "ucla", folder / "a.tar", "-o", folder / "data"], "times its size"


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
@pytest.mark.parametrize("make", [huge_picture, huge_network, huge_skeleton, swelling_archive])
def test_past_a_limit_is_refused_within_a_cap_on_memory_and_time(make, tmp_path):
    arguments, cause = make(tmp_path)
    command = [sys.executable, "-c", _CAPPED, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_an_archive_cannot_write_outside_its_folder(cli, tmp_path):
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo(f"../../../../../../..{tmp_path}/escaped"), io.BytesIO())
    assert cli("convert", "ucla", tmp_path / "a.tar", "-o", tmp_path / "data").refused("a.tar")
    assert not (tmp_path / "escaped").exists()


def test_a_playlist_named_as_a_video_cannot_open_another_file(cli, still_video):
    playlist = still_video.with_name("list.mp4")
    playlist.write_text(f"ffconcat version 1.0\nfile {still_video.name}\n")
    assert cli("label", playlist).refused("list.mp4")


@pytest.mark.parametrize("protocol", [2, 4, 5])
def test_pickles_hold_numbers_but_no_objects(protocol):
    data = {"a": np.arange(6, dtype=np.float16).reshape(2, 3).T, "n": np.int64(3)}
    read = load_plain(io.BytesIO(pickle.dumps(data, protocol)))
    assert (read["a"].tolist(), read["n"]) == (data["a"].tolist(), 3)
    with pytest.raises(pickle.UnpicklingError, match="not plain data"):
        load_plain(io.BytesIO(pickle.dumps(np.array([{}]), protocol)))


def _written(format):
    result = Labelling("a.mp4", 9, "everyday", [Segment("wave", 1, 2), Segment("run", 3, 4.5, 1)])
    return lambda _: as_text(format, result, Path(__file__)).encode()


_SAMPLE = {"frame_dir": NAME, "keypoint": standing(2)[None]}
PARSERS = {
    "a.json": (_written(Format.JSON), read_annotations),
    "a.csv": (_written(Format.CSV), read_annotations),
    "a.eaf": (_written(Format.EAF), read_annotations),
    "poses.csv": (
        lambda path: write_landmarks(path, performance([], 0.1)).read_bytes(),
        read_landmarks,
    ),
    "a.toml": (
        lambda _: built_in()["ntu60-xsub"].read_bytes(),
        lambda path: load_recipe(str(path)),
    ),
    "a.pkl": (
        lambda _: pickle.dumps({"annotations": [_SAMPLE]}),
        lambda path: list(pyskl.read(path)),
    ),
    f"{NAME}.skeleton": (
        lambda _: skeleton_text([dict(enumerate(standing(2, swing=1)))] * 2),
        lambda path: list(ntu.read(path)),
    ),
    "a01_s01_e00_v01.json": (
        lambda _: json.dumps({"skeletons": standing(1, joints=20).tolist()}).encode(),
        lambda path: list(ucla.read(path.parent)),
    ),
}
_SPLINTERS = [
    b"",
    b"\n",
    b",",
    b"-",
    b'"',
    b"nan",
    b"1e999",
    b"[]",
    b"null",
    b"\xff",
    b"\0",
    b"9" * 30,
]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", PARSERS)
def test_a_mangled_file_is_read_or_refused_and_never_crashes(name, tmp_path):
    (make, read), path, rng = PARSERS[name], tmp_path / name, np.random.default_rng(0)
    path.write_bytes(sound := make(path))
    assert read(path)
    for _ in range(300):
        data = bytearray(sound)
        for start in rng.integers(len(data), size=rng.integers(1, 4)):
            data[start : start + rng.choice([0, 1, 3, 40])] = _SPLINTERS[
                rng.integers(len(_SPLINTERS))
            ]
        path.write_bytes(data)
        with suppress(InputError):
            read(path)
