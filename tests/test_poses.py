"""Finding and following people in pictures."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from converters.errors import InputError
from converters.landmarks import Landmarks
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.lighting import brightened
from mtrgcn.capture.pose import PoseEstimator
from mtrgcn.capture.pose_networks import PoseNetworks
from mtrgcn.capture.screening import screened
from mtrgcn.capture.stirring import Stirring
from mtrgcn.capture.thumbnail import thumbnail_of
from mtrgcn.capture.video import read_video
from tests.making import portrait, write_video


@pytest.fixture(scope="module")
def networks():
    return PoseNetworks()


def followed(networks, pictures, people=1, fps=30):
    estimator = PoseEstimator(networks, people)
    return Landmarks.join([estimator.look(p, i / fps).landmarks() for i, p in enumerate(pictures)])


def counts(landmarks):
    return landmarks.image.any((2, 3)).sum(1).tolist()


def panned(frames, step=3):
    return [np.roll(portrait(), step * index, 1) for index in range(frames)]


def far_away(left):
    """A head that is a fortieth of the picture's width."""
    picture = np.full((720, 1280, 3), 110, np.uint8)
    picture[400:475, left : left + 64] = cv2.resize(portrait(), (64, 75), interpolation=3)
    return picture


def test_a_video_has_the_same_poses_whatever_came_before(still_video, tmp_path):
    other = write_video(tmp_path / "other.mp4", [picture[:220, ::-1] for picture in panned(8, 4)])
    reader = PoseReader(every_frame=True)
    fresh = followed(PoseNetworks(), [frame.picture for frame in read_video(still_video)])

    assert reader.whole(other).image.any()
    after = reader.whole(still_video)

    np.testing.assert_allclose(after.image, fresh.image, atol=1e-6)
    np.testing.assert_allclose(after.world, fresh.world, atol=1e-6)


@pytest.mark.parametrize("shape", [(8, 8), (8, 8, 4), (0, 0, 3)])
def test_a_picture_that_is_not_in_three_colours_is_refused(shape, networks):
    with pytest.raises(InputError, match="uint8"):
        followed(networks, [np.zeros(shape, np.uint8)])


@settings(max_examples=15)
@given(shapes=st.lists(st.tuples(*[st.sampled_from([1, 2, 31, 400])] * 2), min_size=1, max_size=2))
def test_noise_of_any_shape_shows_nobody(shapes, networks):
    rng = np.random.default_rng(0)
    pictures = [rng.integers(0, 256, (*shape, 3), np.uint8) for shape in shapes for _ in range(4)]
    assert not followed(networks, pictures).image.any()


def test_sampled_poses_are_near_those_of_every_frame(tmp_path, monkeypatch):
    video = write_video(tmp_path / "pan.mp4", panned(12, 2))
    every, looks, look = PoseReader(every_frame=True).whole(video), [], PoseEstimator.look
    monkeypatch.setattr(PoseEstimator, "look", lambda *a: looks.append(a[2]) or look(*a))
    sampled = PoseReader().whole(video)
    assert [round(30 * time) for time in looks] == [0, 2, 4, 6, 8, 10, 11]
    assert np.array_equal(sampled.times, every.times)
    noses = sampled.image[:, 0, 0, 0]
    assert (np.diff(noses) > 0).all()
    assert noses == pytest.approx(every.image[:, 0, 0, 0], abs=0.02)


@pytest.mark.parametrize("screen", [0, 250])
def test_someone_in_a_dim_hall_has_the_pose_that_they_have_in_good_light(screen, networks):
    lit, dim = (
        followed(networks, [np.hstack([person, np.full_like(person, screen)])] * 6).image[-1, 0]
        for person in (portrait(), portrait() // 16)
    )
    assert lit.any()
    np.testing.assert_allclose(dim[:13, :2], lit[:13, :2], atol=0.06)


@pytest.mark.parametrize(("light", "grain"), [(1, 3), (0.4, 2), (0.15, 1)])
def test_grain_does_not_move_a_still_person_but_a_small_movement_does(light, grain, networks):
    rng = np.random.default_rng(0)
    pictures = [
        rng.normal(picture * light, grain).clip(0, 255).astype(np.uint8)
        for picture in [portrait()] * 20 + panned(2, 4)[1:]
    ]
    estimator = PoseEstimator(networks)
    *still, moved = [estimator.look(p, i / 15).tracks for i, p in enumerate(pictures)][12:]
    assert all(np.array_equal(track.fit.image, still[0][0].fit.image) for (track,) in still)
    assert not np.array_equal(moved[0].fit.image, still[0][0].fit.image)


def test_dark_clothes_in_good_light_stay_dark():
    square = np.full((256, 256, 3), 150, np.uint8)
    square[40:220, 100:156] = 10
    assert np.array_equal(brightened(square), square)


def test_someone_who_joins_is_found_within_a_second(networks):
    alone, both = (
        np.hstack([portrait() * shown for shown in (1, 0, 0, 0, joined)]) for joined in (0, 1)
    )
    found = counts(followed(networks, [alone] * 25 + [both] * 11, people=4, fps=10))
    assert found[:25] == [1] * 25
    assert found[32:] == [2] * 4


@pytest.mark.parametrize("gap", [0, 10, 20, 40, 120])
@pytest.mark.parametrize("facing", [1, -1])
def test_two_who_share_a_webcam_are_both_found(gap, facing, networks):
    picture = np.hstack([portrait(), portrait()[:, :gap] * 0, portrait()[:, ::facing]])
    assert counts(followed(networks, [picture] * 8, people=2, fps=15))[-1] == 2


def test_each_of_two_neighbours_is_shown_without_the_other(networks):
    picture = np.hstack([portrait(), portrait()[:, ::-1]])
    left, right = (networks.fit(picture, found.region) for found in networks.detect(picture))

    def at_head(fit, shown):
        head = fit.spine[0] * len(picture)
        return shown[int(head.imag), int(head.real)].tolist()

    shown = screened(picture, left, [right])
    assert at_head(right, shown) == [128] * 3 != at_head(right, picture)
    assert at_head(left, shown) == at_head(left, picture)
    assert np.array_equal(screened(picture, left, [left]), picture)


def test_a_passer_by_in_front_does_not_carry_the_track_off(networks):
    sitter, width = portrait(), portrait().shape[1]
    passer = sitter[:, ::-1].copy()
    passer[len(passer) * 3 // 5 :] |= np.uint8([160, 0, 0])
    pictures = []
    for left in range(0, 3 * width, width // 12):
        pictures.append(np.hstack([sitter * shown for shown in (0, 0, 1, 0, 0)]))
        pictures[-1][:, width // 2 + left :][:, :width] = passer * (left > 0)
    noses = followed(networks, pictures[:1] * 5 + pictures, fps=15).image[:, 0, 0, 0]
    assert np.ptp(noses[4:]) > 0.1
    assert noses[-10:] == pytest.approx([noses[4]] * 10, abs=0.02)


def test_one_person_is_never_followed_twice(networks):
    assert counts(followed(networks, panned(20, 4), people=4)) == [1] * 20


def with_scores(networks, monkeypatch, score):
    """The detector gives whoever is on the left this score, and is sure of the others."""

    def scored(picture, around=None):
        found = [one for one in detect(picture, around) if one.score > 0.5]
        found = [replace(one, score=score if one.head.real < 1 else 0.95) for one in found]
        return sorted(found, key=lambda one: -one.score)

    detect = networks.detect
    monkeypatch.setattr(networks, "detect", scored)


@pytest.mark.parametrize(("hedged", "found"), [(False, 1), (True, 0)])
def test_a_weak_detection_counts_only_with_a_lifelike_pose(hedged, found, networks, monkeypatch):
    def like_a_hand(*arguments):
        body = fit(*arguments)
        return body and replace(body, image=body.image * (1, 1, 1, 0.95), world=body.world * 0.6)

    fit = networks.fit
    with_scores(networks, monkeypatch, 0.6)
    monkeypatch.setattr(networks, "fit", like_a_hand if hedged else fit)
    assert counts(followed(networks, panned(12, 1)))[3:] == [found] * 9


@pytest.mark.parametrize("share", [0.55, 0.62, 0.7])
def test_a_face_with_hardly_any_shoulders_is_found(share, networks):
    close_up = portrait()[: int(share * len(portrait()))]
    assert counts(followed(networks, [close_up] * 4))[-1] == 1


@pytest.mark.parametrize(
    ("score", "lifelike", "last"), [(0.6, -1, "right"), (0.9, -1, "left"), (0.6, 1, "left")]
)
def test_only_a_doubted_body_gives_way_to_a_sure_one(score, lifelike, last, networks, monkeypatch):
    with_scores(networks, monkeypatch, score)
    monkeypatch.setattr("mtrgcn.capture.track.lifelike", lambda _: lifelike)
    alone, both = (
        np.hstack([portrait() * shown for shown in (1, 0, 0, 0, joined)]) for joined in (0, 1)
    )
    noses = followed(networks, [alone] * 3 + [both] * 8, fps=10).image[:, 0, 0, 0]
    assert noses.all()
    assert ["right" if x > 0.5 else "left" for x in noses[[0, -1]]] == ["left", last]


def test_a_track_ends_once_it_no_longer_looks_like_a_person(networks, monkeypatch):
    estimator = PoseEstimator(networks)
    assert estimator.look(portrait(), 0).tracks
    for module in ("track", "trust"):
        monkeypatch.setattr(f"mtrgcn.capture.{module}.lifelike", lambda _: -5)
    found = [len(estimator.look(portrait(), index / 15).tracks) for index in range(1, 11)]
    assert (found[:2], found[5:]) == ([1] * 2, [0] * 5)


def test_a_suspect_that_never_convinces_is_not_watched_all_the_time(networks, monkeypatch):
    fit, fits = networks.fit, []
    monkeypatch.setattr(networks, "fit", lambda *a: fits.append(a) or fit(*a))
    monkeypatch.setattr("mtrgcn.capture.search.trust_after", lambda *_, **__: 0.5)
    assert not any(counts(followed(networks, [portrait()] * 60, fps=15)))
    assert 0 < len(fits) < 40


def test_someone_too_far_for_the_detector_is_found_by_moving(networks, tmp_path):
    pictures = [far_away(900 + 2 * index) for index in range(16)]
    assert not any(counts(followed(networks, pictures[:1] * 8)))

    live = followed(networks, pictures)
    in_file = PoseReader().whole(write_video(tmp_path / "far.mp4", pictures))

    assert (counts(live)[0], counts(live)[-1]) == (0, 1)
    noses = in_file.image[:, 0, 0, 0] * 1280
    np.testing.assert_allclose(noses, 933 + 2 * np.arange(16), atol=5)


def test_guesses_at_what_is_nobody_become_rare(networks, monkeypatch):
    pictures = [np.full((120, 160, 3), 110, np.uint8) for _ in range(2)]
    pictures[1][40:60, 100:120] = 250
    estimator, fit, fits = PoseEstimator(networks), networks.fit, []
    monkeypatch.setattr(networks, "fit", lambda *a: fits.append(index) or fit(*a))
    for index in range(60):
        assert not estimator.look(pictures[index % 2], index / 15).tracks
    assert {*fits} == {*range(1, 31), *range(35, 60, 5)}


def test_an_empty_room_is_searched_only_now_and_then_until_something_moves(networks, monkeypatch):
    detect, searches = networks.detect, []
    monkeypatch.setattr(networks, "detect", lambda *a: searches.append(a) or detect(*a))
    found = counts(followed(networks, [portrait() * 0] * 50 + [portrait()] * 3, fps=10))
    assert len(searches) < 22
    assert found[49:] == [0, 1, 1, 1]


@given(st.integers(0, 600), st.integers(0, 260))
def test_a_change_is_placed_where_it_is(left, top):
    stirring, picture = Stirring(), np.zeros((360, 640, 3), np.uint8)
    assert [stirring.since_last_asked(thumbnail_of(picture), []) for _ in range(2)] == [None, None]
    picture[top : top + 100, left : left + 40] = 200
    region = stirring.since_last_asked(thumbnail_of(picture), [])
    assert region.centre * 360 == pytest.approx(complex(left + 20, top + 50), abs=6)
    assert 100 < region.side * 360 < 180
