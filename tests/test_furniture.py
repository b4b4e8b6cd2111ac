"""Things that the pose networks take for people, and that never change the picture."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from mtrgcn.capture.pose import PoseEstimator
from mtrgcn.capture.pose_networks import PoseNetworks
from tests.making import portrait


@pytest.fixture
def follow(monkeypatch):
    """Gives each picture's heads. Bodies have the evidence that an office chair was seen to get."""
    networks, rng = PoseNetworks(), np.random.default_rng(0)
    detect = networks.detect
    monkeypatch.setattr(
        networks, "detect", lambda *a: [replace(one, score=0.8) for one in detect(*a)[:1]]
    )
    for module in ("track", "trust"):
        monkeypatch.setattr(f"mtrgcn.capture.{module}.lifelike", lambda _: 2.5)

    def heads(pictures):
        estimator = PoseEstimator(networks)
        grainy = (picture + rng.integers(0, 4, picture.shape, np.uint8) for picture in pictures)
        looks = [estimator.look(picture, index / 10) for index, picture in enumerate(grainy)]
        return [[track.fit.spine[0].real for track in look.tracks] for look in looks]

    return heads


def room(left=60, light=1.0):
    picture = np.full((360, 480, 3), 120, np.uint8)
    picture[150:290, left : left + 120] = cv2.resize(portrait(), (120, 140), interpolation=3)
    return (picture * 0.95 * light).astype(np.uint8)


@pytest.mark.parametrize("light", [1, 0.3])
def test_a_doubtful_body_is_shown_only_once_it_moves(light, follow):
    heads = follow([room(light=light)] * 15 + [room(60 + 4 * step, light) for step in range(1, 8)])
    assert not any(heads[:15])
    assert all(heads[18:])


def test_a_body_is_dropped_where_the_room_looks_as_it_did_without_it(follow):
    heads = follow([room()] * 8 + [room(66), room(70), room(66)] + [room()] * 15)
    assert heads[10]
    assert not any(heads[18:])


def test_someone_who_came_in_may_keep_still(follow):
    empty = np.full_like(room(), room()[0, 0])
    assert all(follow([empty] * 8 + [room()] * 40)[11:])
