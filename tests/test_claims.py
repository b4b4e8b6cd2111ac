"""With one place, whoever is found first does not always keep it."""

import cv2
import numpy as np
import pytest

from converters.landmarks import Landmarks
from mtrgcn.capture.people import People
from mtrgcn.capture.pose import PoseEstimator
from mtrgcn.capture.pose_networks import PoseNetworks
from tests.making import portrait, wallpaper

FPS, ARRIVAL = 5, 5


def followed(first, second, flicker=0):
    """Each is a height, and a left edge for each frame. → the side followed, and who is new."""
    estimator, people, frames, new = PoseEstimator(PoseNetworks()), People(1), [], []
    for index in range(40):
        picture = wallpaper(960, 480)
        for height, left in [first, second][: 1 + (index >= ARRIVAL)]:
            body = cv2.resize(portrait(), (height * 5 // 6, height), interpolation=cv2.INTER_AREA)
            picture[-height:, left(index) :][:, : body.shape[1]] = body[:, : 960 - left(index)]
        picture = (picture * (1 - flicker * (index % 2))).astype(np.uint8)
        frames.append(estimator.look(picture, index / FPS).landmarks())
        new.append(people.follow(frames[-1])[1].get(0))
    noses = Landmarks.join(frames).image[:, 0, 0, 0]
    assert noses[ARRIVAL - 1 :].all()
    return ["first" if x < 0.3 else "second" for x in noses[ARRIVAL:]], new[ARRIVAL:]


def fidgeting(left):
    return lambda index: left + 6 * (index % 4) + index


def hung(left):
    return lambda _: left


@pytest.mark.parametrize("first", [(200, fidgeting(20)), (300, hung(0))], ids=["far", "portrait"])
def test_someone_who_sits_down_at_the_camera_takes_over(first):
    sides, new = followed(first, (480, fidgeting(540)))
    change = sides.index("second")
    assert 1.5 * FPS <= change <= 4 * FPS
    assert set(sides[change:]) == {"second"}
    assert np.flatnonzero(new).tolist() == [change]


@pytest.mark.parametrize(
    ("height", "second"),
    [
        (300, (400, fidgeting(540))),
        (200, (480, hung(540))),
        (200, (420, lambda index: 300 + 60 * abs(index % 14 - 7))),
    ],
    ids=["neighbour", "large portrait", "passers-by"],
)
def test_nobody_else_does(height, second):
    sides, _ = followed((height, fidgeting(20)), second, flicker=0.1)
    assert set(sides) == {"first"}
