import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from converters.datasets import utd
from converters.errors import InputError
from converters.landmarks import LEFT, RIGHT
from converters.landmarks_csv import read_landmarks
from converters.layouts import NTU, UCLA
from converters.visibility import without_lag
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.performer import landmarks_at, routine
from tests.making import performance, write_landmarks


def joints(landmarks, space):
    return dict(zip(NTU.joints, landmarks.to_clip(space).poses[0, 0], strict=True))


@pytest.mark.parametrize("space", ["image", "metres"])
def test_axes_and_sides_are_the_kinects(space):
    at = joints(landmarks_at(2.5, routine("raise hand")), space)  # the left one
    assert at["right shoulder"][0] > at["left shoulder"][0]
    downwards = (
        "left hand",
        "head",
        "neck",
        "shoulder centre",
        "mid spine",
        "right hand",
        "left foot",
    )
    assert np.all(np.diff([at[name][1] for name in downwards]) < 0)


def test_metres_keep_the_path_through_the_room():
    here, there = (joints(landmarks_at(0, [], aside=x), "metres")["spine base"] for x in (0, 1))
    assert here[2] == pytest.approx(4.3, rel=0.05)
    assert (there - here)[:3] == pytest.approx([-1, 0, 0], abs=0.06)


def test_a_joint_outside_the_picture_is_not_seen_whatever_mediapipe_says():
    frame = landmarks_at(0, [])
    frame.image[..., LEFT["knee"], 1] = 1.2
    frame.image[..., RIGHT["elbow"], 3] = 0.25
    at = joints(frame, "image")
    assert [at[name][3] for name in ("left knee", "right knee", "right elbow")] == [0, 1, 0.25]


@pytest.fixture(scope="module")
def paired(real_data):
    """(takes, 30 moments, joints, 3) of UTD-MHAD: the Kinect's, and ours in each space."""
    videos = sorted((real_data("camera-train") / "train/utd-mhad").rglob("a[345]_s[123]_t1_*"))
    kinect = {t.name.removesuffix("skeleton"): t.clip for t in utd.read(real_data("utd-mhad"))}

    def moments(clip):
        return clip.in_layout(UCLA).poses[
            np.linspace(0, len(clip.times) - 1, 30).astype(int), 0, :, :3
        ]

    found = [PoseReader().whole(video) for video in videos]
    return {
        "kinect": np.stack([moments(kinect[video.stem.removesuffix("color")]) for video in videos]),
        **{s: np.stack([moments(f.to_clip(s)) for f in found]) for s in ("image", "metres")},
    }


@pytest.mark.parametrize("space", ["image", "metres"])
def test_poses_from_video_match_the_kinect_skeletons_of_the_same_takes(space, paired):
    def shape(points):
        points = (points - points.mean(2, keepdims=True))[..., :2]
        return points / points[..., 1].std((1, 2))[:, None, None, None]

    kinect, ours = shape(paired["kinect"]), shape(paired[space])
    # A Kinect's pictures are mirror images, and its skeletons are not.
    unmirrored = ours[:, :, UCLA.mirror] * (-1, 1)
    error, crossed = (np.linalg.norm(kinect - x, axis=-1) for x in (unmirrored, ours))
    hands = UCLA.pairs("hand")
    assert np.median(error) < 0.15  # the unit is about half a metre
    assert error[..., hands].mean() < crossed[..., hands].mean() / 1.5


def test_depth_from_video_matches_the_kinects(paired):
    def lean(points):
        trunk = points[:, :, UCLA.pairs("shoulder")] - points[:, :, UCLA.pairs("hip")]
        return np.degrees(np.median(np.arctan2(trunk[..., 2], trunk[..., 1])))

    kinect, ours = paired["kinect"], paired["metres"]
    assert lean(ours) == pytest.approx(lean(kinect), abs=6)
    assert np.median(ours[..., 2]) == pytest.approx(np.median(kinect[..., 2]), rel=0.25)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: "Take 3, second try\n\n" + text.replace("\n", "\n\n"),
        lambda text: text.partition("\n")[2],
        lambda text: "".join(line.partition(",")[2] for line in text.splitlines(keepends=True)),
    ],
    ids=["mark", "tabs", "decimal commas", "title", "no header", "no index"],
)
def test_a_table_as_people_save_it_gives_the_clean_result(saved, tmp_path):
    clean = write_landmarks(tmp_path / "clean.csv", performance(routine(), 0.2))
    (tmp_path / "saved.csv").write_bytes(saved(clean.read_text()).encode())
    assert np.array_equal(read_landmarks(tmp_path / "saved.csv").image, read_landmarks(clean).image)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (lambda text: text[:-200], "line 7 does not have 133 columns"),
        (lambda text: text.replace(",1.0,", ",high,", 1), "line 2.*high"),
        (lambda text: text.replace(",1.0,", ",640,", 1), "line 2: a visibility"),
        (lambda text: "start,end\n1,2\n", "no row has the 132 numbers"),
    ],
)
def test_a_broken_table_is_refused_with_its_line(damaged, cause, tmp_path):
    path = write_landmarks(tmp_path / "poses.csv", performance([], 0.2))
    path.write_text(damaged(path.read_text()))
    with pytest.raises(InputError, match=cause):
        read_landmarks(path)


@given(st.integers(0, 99), st.sampled_from([3, 5]), st.booleans(), st.booleans())
def test_a_table_shows_a_hand_without_mediapipes_lag(seed, decimals, averaged, restarted):
    table = performance([], 4)
    shown = np.random.default_rng(seed).choice([0.05, 0.97], (20, 33)).repeat(6, 0)
    table.image[:, 0, :, 3] = shown
    for frame in range(1, len(shown)) if averaged else ():
        if not (restarted and frame == 60):
            table.image[frame, 0, :, 3] = np.dot((0.9, 0.1), table.image[frame - 1 :, 0, :, 3][:2])
    table.image[:] = table.image.round(decimals)
    np.testing.assert_allclose(without_lag(table).image[:, 0, :, 3], shown, atol=0.015)


def test_a_table_is_read_without_the_lag(tmp_path):
    table = performance([], 0.2)
    table.image[:, 0, LEFT["wrist"], 3] = 1 - 0.9 ** np.arange(6)
    read = read_landmarks(write_landmarks(tmp_path / "rising.csv", table))
    assert read.image[:, 0, LEFT["wrist"], 3].tolist() == [0, 1, 1, 1, 1, 1]
