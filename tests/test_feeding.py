"""From a stored clip to the network's input, against values worked out from the protocol."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from converters.clip import Clip
from converters.layouts import CORE, NTU
from mtrgcn.data.augmentation import augment, mirrored_at_random
from mtrgcn.data.preprocessing import preprocess
from mtrgcn.data.store import Store
from mtrgcn.data.windows import Batch, poses_at, stretched, with_bodies
from mtrgcn.training.feeder import ClipFeeder
from mtrgcn.training.optimizers import learning_rate
from mtrgcn.training.recipe import load_recipe
from mtrgcn.training.staging import lifted, parted, toppled, with_left_arm
from tests.making import performance, standing

NTU60, NTU120, UCLA = map(load_recipe, ("ntu60-xsub", "ntu120-xsub", "ucla"))
EVERYDAY = load_recipe("everyday")


def poses_of(joints):
    return Clip.from_kinect(joints, np.arange(len(joints)), NTU).poses


def fed(poses, recipe):
    """(T, M, V, C), for a clip that has the window's length already."""
    batch = Batch.of_windows([with_bodies(poses, recipe.window)])
    return preprocess(batch, recipe)[0].permute(1, 3, 2, 0).numpy()


def test_translation_is_by_the_first_mid_spine_and_leaves_empty_slots_zero():
    joints = np.stack([standing(64, swing=1), standing(64, x=1)], 1)
    joints[:3, 0] = joints[60:, 1] = 0
    x = fed(poses_of(joints), NTU60)
    np.testing.assert_allclose(x[3:60], joints[3:60] - joints[3, 0, 1])
    assert not x[:3, 0].any()
    assert not x[60:, 1].any()


def test_ntu60_leaves_the_second_slot_empty_and_ntu120_copies():
    sixty, hundred_twenty = (fed(poses_of(standing(64)), recipe) for recipe in (NTU60, NTU120))
    assert not sixty[:, 1].any()
    assert np.array_equal(hundred_twenty[:, 1], sixty[:, 0])


def test_streams():
    poses = poses_of(np.random.default_rng(0).normal(size=(64, 25, 3)))
    joint, bone, joint_motion, bone_motion = (
        fed(poses, load_recipe("ntu60-xsub", [f"stream={stream}"]))[:, 0]
        for stream in ("joint", "bone", "joint-motion", "bone-motion")
    )
    assert np.array_equal(bone[:, 21], joint[:, 21] - joint[:, 22])  # the tip hangs from the thumb
    assert not bone[:, 20].any()
    for motion, still in ((joint_motion, joint), (bone_motion, bone)):
        assert np.array_equal(motion[:-1], still[1:] - still[:-1])
        assert not motion[-1].any()


@pytest.mark.parametrize(("length", "cut"), [(1, 0), (39, 0), (40, 1), (103, 2), (300, 7)])
def test_the_ntu_test_crop_is_resized_linearly(length, cut):
    joints = standing(length, swing=1)
    batch = Batch.of_clips([poses_of(joints)], [stretched(length, NTU60.window)])
    kept = torch.from_numpy(joints[cut : length - cut] - joints[0, 1]).permute(2, 0, 1)
    expected = torch.nn.functional.interpolate(kept[None], (64, 25), mode="bilinear")
    torch.testing.assert_close(preprocess(batch, NTU60)[..., 0], expected)


@given(st.integers(1, 300), st.integers(0, 99))
def test_the_ntu_training_crop_keeps_half_or_64_frames(length, seed):
    positions = stretched(length, NTU60.window, np.random.default_rng(seed))
    assert 0 <= positions[0] <= positions[-1] <= length - 1
    if length <= 64:
        assert (positions[0], positions[-1]) == (0, length - 1)
    else:
        assert (positions[1] - positions[0]) * 64 >= max(length // 2, 64) - 1e-6


@given(st.integers(1, 201), st.integers(0, 99))
def test_ucla_picks_whole_frames_in_order(length, seed):
    drawn = stretched(length, UCLA.window, np.random.default_rng(seed))
    assert drawn.tolist() == sorted(drawn)
    assert set(drawn) <= set(range(length))
    assert np.array_equal(
        stretched(length, UCLA.window), np.linspace(0, length - 1, 52).astype(int)
    )


def test_ucla_scales_each_axis_over_the_clip_and_survives_a_flat_one():
    x = fed(poses_of(standing(52))[:, :, :20], UCLA)
    assert (x.min((0, 1, 2))[:2].tolist(), x.max((0, 1, 2))[:2].tolist()) == ([-1, -1], [1, 1])
    assert np.isfinite(x).all()


def test_ntu_rotation_is_rigid_and_within_three_tenths_of_a_radian_an_axis():
    torch.manual_seed(0)
    axes = torch.eye(3, 4).expand(500, 1, 1, 3, 4)
    matrices = augment(axes, NTU, NTU60.augmentation)[:, 0, 0, :, :3].mT
    torch.testing.assert_close(matrices @ matrices.mT, torch.eye(3).expand(500, 3, 3))
    about_x = torch.atan2(matrices[:, 2, 1], matrices[:, 2, 2])
    about_z = torch.atan2(matrices[:, 1, 0], matrices[:, 0, 0])
    for angles in (about_x, matrices[:, 2, 0].asin(), about_z):
        assert 0.29 < angles.abs().max() <= 0.3001


def test_a_mirrored_person_still_has_the_right_shoulder_at_the_larger_x():
    torch.manual_seed(0)
    poses = torch.from_numpy(performance([], 0.1, aside=1).to_clip("image").poses)
    x = mirrored_at_random(poses.expand(20, -1, -1, -1, -1), NTU)[:, 0, 0, :, 0]
    assert x.min() < 0 < x.max()
    assert (x[:, 8] > x[:, 4]).all()


def test_an_epoch_repeats_the_training_views_and_drops_the_partial_batch(ucla_data):
    feeder = ClipFeeder(UCLA, Store(ucla_data))
    assert {entry.tags["camera"] for entry in feeder.entries} == {1, 2}
    assert feeder.steps_per_epoch == 40 * 5 // 16
    drawn = sum(feeder[step][1].sum((0, 1)) for step in range(feeder.steps_per_epoch))
    assert (drawn.sum(), drawn.max()) == (192, 20)


@pytest.mark.parametrize(
    ("epochs", "rates"),
    [
        (110, {0: 0.01, 3: 0.04, 4: 0.05, 89: 0.05, 90: 0.005, 99: 0.005, 100: 0.0005}),
        (22, {0: 0.05, 17: 0.05, 18: 0.005, 20: 0.0005}),
    ],
)
def test_the_papers_schedule_shrinks_with_the_epochs(epochs, rates):
    found = {epoch: learning_rate(NTU60.optimizer, 10 * epoch + 9, 10, epochs) for epoch in rates}
    assert found == pytest.approx(rates)


def test_short_gaps_are_bridged_and_long_ones_are_absence():
    times = np.array([0, 0.5, 2.0])
    poses = poses_at(poses_of(standing(3, swing=2)), times, np.array([-1, 0.25, 1.2, 2.0]))
    assert poses[:, 0, 0, 3].tolist() == [0, 1, 0, 1]
    assert poses[1, 0, 0, 2] == 3.5


@given(st.floats(0.2, 5), st.floats(-2, 2), st.floats(-9, 9))
def test_camera_input_ignores_size_place_and_invented_limbs(scale, shift, invented):
    poses = performance([], 0.2).to_clip("image").in_layout(CORE).poses[[0, 3] * 32]
    legs = CORE.pairs("knee", "ankle")
    poses[:, :, legs, 3] = 0.1
    changed = poses.copy()
    changed[..., :2] = poses[..., :2] * scale + shift
    changed[:, :, legs, :2] = invented
    np.testing.assert_allclose(fed(changed, EVERYDAY), fed(poses, EVERYDAY), atol=1e-3)


def standing_body():
    """Metres, facing the camera, for eight frames."""
    return performance([], 0.1).to_clip("metres").in_layout(CORE).poses[[0] * 8]


def bone_lengths(poses):
    return np.linalg.norm(poses[..., :3] - poses[..., CORE.parents, :3], axis=-1)


@given(st.floats(0, 6.3))
def test_a_toppled_body_keeps_its_bones_and_ends_on_the_floor(bearing):
    body = standing_body()
    fallen = toppled(body, CORE, np.linspace(0, 1, 8), bearing)
    np.testing.assert_allclose(fallen[0], body[0], atol=1e-5)
    np.testing.assert_allclose(bone_lengths(fallen), bone_lengths(body), atol=1e-5)
    neck, ankle = fallen[-1, 0, CORE.find("shoulder centre", "left ankle"), 1]
    assert neck == pytest.approx(ankle, abs=0.25)


def test_a_body_that_topples_onto_a_bed_leaves_its_shins_standing():
    body, shins = standing_body(), CORE.pairs("knee", "ankle")
    fallen = toppled(body, CORE, np.linspace(0, 1, 8), np.pi / 2, "knee")
    np.testing.assert_allclose(fallen[:, :, shins], body[:, :, shins], atol=0.02)
    neck, knee = fallen[-1, 0, CORE.find("shoulder centre", "left knee"), 1]
    assert neck == pytest.approx(knee, abs=0.1)


def test_lifted_hands_go_up_and_forwards_and_a_borrowed_arm_is_mirrored():
    body, hands = standing_body(), CORE.pairs("hand")
    raised = lifted(body, CORE, 0.6, 0.4)
    np.testing.assert_allclose(bone_lengths(raised), bone_lengths(body), atol=1e-5)
    assert ((raised - body)[:, 0, hands, 1:3] * (1, -1) > 0.1).all()
    left, right = with_left_arm(body, CORE, raised)[0, 0, hands]
    np.testing.assert_allclose(
        [left, right], [raised[0, 0, hands[0]], body[0, 0, hands[1]]], atol=1e-4
    )


def test_hands_that_part_further_still_meet():
    poses, wrists = np.zeros((3, 1, len(CORE), 4)), CORE.pairs("wrist")
    poses[:, 0, wrists, 0] = np.outer([0.1, 0.5, 0.3], (-0.5, 0.5))
    gaps = np.diff(parted(poses, CORE, 2)[:, 0, wrists, 0])
    np.testing.assert_allclose(gaps.ravel(), [0.1, 0.9, 0.5])
