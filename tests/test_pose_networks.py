"""The two pose networks, beside what MediaPipe 0.10.21's own graphs say of the same pictures."""

from dataclasses import astuple

import cv2
import numpy as np
import pytest

from mtrgcn.capture.fit import Region
from mtrgcn.capture.pose_models import Network, stock_model, without_mask
from mtrgcn.capture.pose_networks import PoseNetworks
from tests.making import portrait


@pytest.fixture(scope="module")
def networks():
    return PoseNetworks()


@pytest.fixture(autouse=True)
def _in_the_light_that_mediapipe_had(monkeypatch):
    monkeypatch.setattr("mtrgcn.capture.pose_models.brightened", np.asarray)


@pytest.mark.parametrize(
    ("change", "around", "theirs"),
    [
        (np.asarray, None, (0.775, 0.453 + 0.524j, 0.370 + 1.470j, 3.324, 0.069)),
        (np.rot90, None, (0.821, 0.600 + 0.469j, 1.690 + 0.455j, 3.854, -1.588)),
        (
            lambda one: np.hstack([0 * one, one, 0 * one]),
            Region(1.2 + 0.45j, 1.2),
            (0.770, 1.294 + 0.519j, 1.252 + 1.349j, 2.977, 0.043),
        ),
    ],
)
def test_a_detection_is_mediapipes(change, around, theirs, networks):
    best, *others = networks.detect(change(portrait()), around)
    assert (best.score, best.head, *astuple(best.region)) == pytest.approx(theirs, abs=0.015)
    assert all(abs(other.head - best.head) > 0.05 for other in others)


def test_landmarks_in_a_tilted_region_are_mediapipes(networks):
    fit, nose_and_shoulders = networks.fit(portrait(), Region(-0.3 + 1.3j, 2.9, 0.3)), [0, 11, 12]
    image, world = fit.image[nose_and_shoulders], fit.world[nose_and_shoulders]
    places = [[0.516, 0.374], [0.759, 0.695], [0.184, 0.637]]
    np.testing.assert_allclose(image[:, :2], places, atol=0.003)
    depths_and_chances = [[-1.201, 0.993], [-0.497, 0.993], [-0.294, 0.996]]
    np.testing.assert_allclose(image[:, 2:], depths_and_chances, atol=0.02)
    metres = [[0.170, -0.550, -0.270], [0.298, -0.376, -0.077], [-0.008, -0.439, -0.099]]
    np.testing.assert_allclose(world, metres, atol=0.005)
    assert astuple(fit.region) == pytest.approx((0.189 + 1.295j, 2.981, 0.305), abs=0.01)


def test_dropping_the_mask_changes_no_other_output():
    def outputs(model):
        network = Network(model, black=0, border=cv2.BORDER_REPLICATE)
        return network(portrait(), Region(0.45 + 1.3j, 2.9))

    stock = stock_model("pose_landmark_full")
    landmarks, presence, _, heat, world = outputs(stock)
    assert presence[0] > 0.9
    np.testing.assert_equal(outputs(without_mask(stock)), [landmarks, presence, heat, world])


def test_an_installation_without_the_networks_says_so(cli, monkeypatch, tmp_path):
    monkeypatch.setattr("mtrgcn.capture.pose_models._FOLDER", tmp_path)
    stock_model.cache_clear()
    result = cli("doctor")
    assert result.status == 1
    assert "lacks the pose networks" in result.out
