"""A camera that is knocked, turned or zoomed does nothing to the person in front of it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from converters.annotations.segment import Segment
from converters.landmarks import Landmarks
from converters.sway import no_sway
from mtrgcn.capture.cache import PoseCache
from mtrgcn.capture.coasting import Coasting
from mtrgcn.capture.files import PoseReader
from mtrgcn.capture.odometer import Odometer
from mtrgcn.capture.pose import PoseEstimator
from mtrgcn.capture.pose_networks import PoseNetworks
from mtrgcn.capture.thumbnail import thumbnail_of
from mtrgcn.recognition.scorer import Scorer
from mtrgcn.recognition.visits import Visits
from tests.making import performance, portrait, segments, wallpaper, write_video


def at_a_desk(wall):
    wall[100:, 130:350] = cv2.resize(portrait(), (220, 260))
    return wall


def shown(picture, right=0.0, down=0.0, zoom=1.0, degrees=0.0):
    matrix = cv2.getRotationMatrix2D((239.5, 179.5), degrees, zoom)
    matrix[:, 2] += right * 360, down * 360
    return cv2.warpAffine(picture, matrix, (480, 360), borderMode=cv2.BORDER_REPLICATE)


def measured(pictures):
    odometer = Odometer()
    return [odometer.read(thumbnail_of(picture), []) for picture in pictures][-1]


def rise(landmarks):
    """Of the head, in the last window."""
    scorer = Scorer("everyday", "cpu")
    visits = Visits(scorer.spec, 1)
    for frame in landmarks.frames():
        visits.add(frame)
    window = visits.window(visits.current[0], landmarks.times[-1])
    return np.ptp(window[:, 0, scorer.layout.find("head"), 1])


def labels(landmarks):
    return [segment.label for segment in segments(Scorer("everyday", "cpu"), landmarks)]


@given(st.floats(-0.2, 0.2), st.floats(-0.2, 0.2), st.floats(0.9, 1.2), st.floats(-8, 8))
def test_the_cameras_movement_is_measured(right, down, zoom, degrees):
    steps = np.linspace((0, 0, 1, 0), (right, down, zoom, degrees), 8)
    [(scale, shift)] = measured(shown(wallpaper(), *step) for step in steps)
    assert scale * zoom == pytest.approx(np.exp(1j * np.radians(degrees)), abs=0.02)
    assert shift == pytest.approx(scale * complex(right, down), abs=0.01)


def test_it_is_measured_in_a_phone_held_upright():
    [(_, shift)] = measured(shown(wallpaper(), down=n / 50)[:, 140:340] for n in range(6))
    assert shift == pytest.approx(0.1j, abs=0.01)


def test_a_passer_by_and_a_change_of_light_move_no_camera():
    crossed = np.full((12, 360, 480, 3), 200, np.uint8)
    for step, picture in enumerate(crossed):
        picture[:, 15 * step :][:, :120] = wallpaper()[:, :120]
    dimmed = [(wallpaper() * light).astype(np.uint8) for light in (1, 0.8, 0.5, 0.9)]
    assert (measured(crossed) == no_sway()).all()
    assert (measured(dimmed) == no_sway()).all()


@pytest.mark.parametrize("wall", ["papered", "bare"])
def test_a_tilted_laptop_moves_nobody(wall, tmp_path):
    bare = np.repeat(np.uint8([200, 150]), [300, 60])[:, None, None] + 0 * wallpaper()
    desk = at_a_desk(wallpaper() if wall == "papered" else bare)
    lid = np.interp(np.arange(50), (20, 32), (0.12, -0.12))
    pictures = [shown(desk, down=down) for down in lid]
    video = write_video(tmp_path / "lid.mp4", pictures, np.arange(50) / 15)
    reader, estimator = PoseReader(cache=PoseCache(tmp_path)), PoseEstimator(PoseNetworks())
    found, cached = reader.whole(video), reader.whole(video)
    coasting = Coasting(lambda *frame: estimator.look(*frame).landmarks())
    live = Landmarks.join([coasting.estimate(p, n / 15) for n, p in enumerate(pictures)])

    assert rise(replace(found, sway=no_sway())) > 0.2
    assert rise(found) == rise(cached) < 0.04
    assert rise(live) < 0.04
    assert labels(found) == []


@pytest.mark.parametrize(("script", "named"), [([], []), ([Segment("squat", 1, 3.5)], ["squat"])])
def test_a_scrolling_screen_behind_someone_changes_nothing(script, named):
    poses = performance(script, 4)
    scrolling = np.stack([1 + 0 * poses.times, 0.3j * np.sin(4 * poses.times)], 1)
    assert labels(poses) == labels(replace(poses, sway=scrolling)) == named
