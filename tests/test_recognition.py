"""The shipped model on the synthetic performer, through the library's front door."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import mtrgcn
from converters.annotations.segment import STATES, Segment
from converters.datasets.take import Take
from converters.landmarks import Landmarks
from mtrgcn.capture.performer import ASPECT, routine
from mtrgcn.data.store import Store, write_store
from mtrgcn.data.windows import Batch
from mtrgcn.recognition.changes import changes
from mtrgcn.recognition.history import History
from mtrgcn.recognition.live import Live, Moment, Reading
from mtrgcn.recognition.scorer import Scorer
from mtrgcn.recognition.steadying import FILE_TOLL, SteadyLabel, best_path
from mtrgcn.training.evaluation import whole_clips
from tests.making import performance, portrait, segments, write_landmarks


@pytest.fixture(scope="module")
def scorer():
    return Scorer("everyday", "cpu")


def live(landmarks, model="everyday"):
    recognizer = mtrgcn.Recognizer(model, device="cpu")
    return [recognizer.update(frame, frame.times[0]) for frame in landmarks.frames()]


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_a_segment_has_the_actions_own_times_at_any_frame_rate(fps, tmp_path):
    table = write_landmarks(tmp_path / "w.csv", performance([Segment("wave", 5, 7)], 12, fps))
    result = mtrgcn.Recognizer().label(table, fps=fps, aspect=ASPECT)
    (wave,) = result.segments
    assert (wave.label, wave.person) == ("wave", 0)
    assert (wave.start, wave.end, result.duration) == pytest.approx((5, 7, 12), abs=0.45)


def test_three_actions_in_a_row_are_three_segments(scorer):
    found = segments(scorer, performance(routine("wave", "clap", "run", pause=0), 10))
    assert [segment.label for segment in found] == ["wave", "clap", "run"]


@pytest.mark.parametrize("fps", [10, 15, 30])
def test_the_demo_is_named_live_with_no_false_alarm(fps):
    script = routine()
    shown = [
        reading.label for _, reading in changes(live(performance(script, script[-1].end, fps)))
    ]
    assert [label for label in shown if label not in STATES] == [move.label for move in script]


def test_a_live_label_comes_once_and_stays():
    moments = live(performance([Segment("clap", 2, 6)], 8))
    ((time, _),) = [change for change in changes(moments) if change[1].label not in STATES]
    assert 2 < time < 3.2
    assert [moments[frame].label for frame in (30, 170, -1)] == ["idle", "clap", "idle"]
    assert sum(moments[170].people[0].chances.values()) == pytest.approx(1, abs=1e-4)


def test_a_certain_action_is_judged_half_as_often_and_still_ends_in_time(scorer, monkeypatch):
    stream, judged, chances = Live(scorer, 1), [], scorer.chances
    monkeypatch.setattr(scorer, "chances", lambda windows: judged.append(time) or chances(windows))
    for frame in performance([Segment("clap", 2, 6)], 7.2).frames():
        time = frame.times[0]
        moment = stream.add(frame)
    gaps = np.diff(judged) / scorer.step_seconds
    assert (gaps[0], gaps.max()) == pytest.approx((1, 2), abs=0.1)
    assert moment.label == "idle"


@pytest.mark.parametrize("model", ["everyday", "ucla-joint"])
def test_a_centimetre_of_jitter_is_no_action(model):
    still, rng = performance([], 10, fps=15), np.random.default_rng(0)
    jitter = rng.normal(0, 0.01, still.world.shape).astype(np.float32)
    still.world[:] += jitter
    still.image[..., :2] += jitter[..., :2] * (0.2, 0.2 * ASPECT)  # a metre is a fifth of the width
    assert segments(Scorer(model, "cpu"), still) == []
    assert {moment.label for moment in live(still, model)} == {"idle"}


def test_no_leg_action_is_named_without_legs_and_a_hint_says_why(scorer):
    cropped = performance(routine("squat"), 5)
    cropped.image[..., 25:, 3] = 0.1
    assert not {"squat", "kick"} & {segment.label for segment in segments(scorer, cropped)}
    assert "step back" in live(cropped)[-1].people[0].hint


def test_each_person_gets_their_own_label(scorer):
    both = [performance(routine(move), 6, aside=x) for move, x in (("wave", -1), ("clap", 1))]
    image = np.concatenate([one.image for one in both], 1)
    image[1::2] = image[1::2, ::-1]  # MediaPipe gives bodies in no fixed order
    found = segments(scorer, Landmarks(image, None, both[0].times, ASPECT))
    assert {(segment.person, segment.label) for segment in found} == {(0, "wave"), (1, "clap")}


def test_a_passer_by_does_not_take_over_the_one_person_followed(scorer):
    """With one person asked for, MediaPipe can jump to another body and back."""
    waving, passing = (
        performance(routine(move), 6, aside=x) for move, x in (("wave", -1), ("run", 1.5))
    )
    waving.image[80:86] = passing.image[80:86]
    assert {segment.label for segment in segments(scorer, waving)} == {"wave"}


def test_a_movement_in_no_class_is_other(scorer):
    swaying = performance([], 5)
    for points, reach in (([13], 0.04), ([15, 17, 19, 21], 0.1)):  # one arm out and in, slowly
        swaying.image[:, 0, points, :2] += np.sin(swaying.times)[:, None, None] ** 2 * (
            reach,
            -reach,
        )
    assert segments(scorer, swaying) == []
    assert {moment.label for moment in live(swaying)} == {"idle", "other"}


def test_evaluation_files_and_live_score_a_window_alike(scorer, tmp_path, monkeypatch):
    """The clip is one window long, so each path has a window that ends at its last frame."""
    seconds = scorer.spec.window.seconds
    poses = performance([Segment("wave", -1, 9)], 65 / 64 * seconds, fps=64 / seconds)
    write_store(tmp_path / "data", [Take.whole("clips", "a", poses.to_clip("image"), "wave")])
    store, scored, logits = Store(tmp_path / "data"), [], scorer.logits
    expected = logits(whole_clips(scorer.spec, store, store.entries))[0]
    monkeypatch.setattr(scorer, "logits", lambda batch: scored.append(logits(batch)) or scored[-1])

    segments(scorer, poses)
    stream = Live(scorer, 1)
    for frame in poses.frames():
        stream.add(frame)

    torch.testing.assert_close(scored[0][2], expected, atol=1e-2, rtol=0)
    torch.testing.assert_close(
        logits(Batch.of_windows([stream.window(0)]))[0], expected, atol=1e-2, rtol=0
    )


def test_someone_who_leaves_becomes_no_person():
    leaving = performance([], 2)
    leaving.image[20:] = 0
    assert [reading.label for _, reading in changes(live(leaving))] == ["idle", "no person"]


def test_the_callers_own_pictures():
    with mtrgcn.Recognizer() as recognizer:
        assert recognizer.update(np.zeros_like(portrait()), 1e9).label == "no person"
        assert recognizer.update(portrait(), 1e9 + 0.1).label == "idle"
        with pytest.raises(mtrgcn.InputError, match="time must rise"):
            recognizer.update(portrait(), 1e9)


def test_models_of_different_classes_are_not_fused():
    with pytest.raises(mtrgcn.InputError, match="differ in classes"):
        mtrgcn.Recognizer(["everyday", "ucla-joint"])


@given(arrays(float, (5, 3), elements=st.floats(-2, 0)))
def test_the_best_path_is_the_best_of_all(steps):
    def worth(path):
        return steps[range(5), path].sum() - FILE_TOLL * np.count_nonzero(np.diff(path))

    assert worth(best_path(steps)) == pytest.approx(max(map(worth, np.ndindex(*[3] * 5))))


def test_a_wavering_lead_never_changes_the_live_label():
    steady = SteadyLabel(0, ("idle", "wave"))
    for step in [(-1.5, -0.2), (-0.2, -1.5)] * 20:
        steady.update(np.array(step))
        assert steady.label == 0


@pytest.mark.parametrize(("then", "shown"), [(0, "fall"), (1, "fall"), (2, "squat")])
def test_a_fall_is_shown_unless_it_turns_into_another_action(then, shown):
    steady = SteadyLabel(0, labels := ("idle", "fall", "squat"))
    sure = 1.6 * np.eye(3)
    for step in sure[[1, 1]]:
        steady.update(step)
    assert steady.label == 0
    seen = [steady.update(step) or labels[steady.label] for step in sure[[then, then]]]
    assert {*seen} - {"idle"} == {shown}


def test_a_false_start_counts_towards_the_action_that_it_turns_into():
    history = History("camera", "everyday", ("raise hand", "wave", "clap"))
    for tenth, label in enumerate(["raise hand"] * 3 + ["wave"] * 10 + ["clap"] * 10):
        history.add(Moment(tenth / 10, [Reading(0, label, {label: 0.9})], None))
    assert history.counts == {"raise hand": 0, "wave": 1, "clap": 1}
    assert [(s.label, s.start) for s in history.labelling().segments] == [
        ("wave", 0),
        ("clap", 1.3),
    ]
