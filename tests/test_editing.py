from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from converters.annotations.segment import Labelling, Segment
from mtrgcn.capture.seeking import Seeker
from mtrgcn.capture.video import read_video
from mtrgcn.labelling.editing import Editor
from tests.making import write_video

START = [Segment("wave", 1, 3, 0, 0.5), Segment("run", 2, 9, 1, 0.9), Segment("clap", 3, 4, 0, 0.7)]
_TIME = st.floats(-1, 11)
_EDITS = st.one_of(
    st.tuples(st.just("resize"), _TIME, _TIME),
    st.tuples(st.just("add"), st.integers(0, 1), st.floats(0, 10), st.just("kick")),
    st.tuples(st.just("split"), _TIME),
    st.tuples(st.just("relabel"), st.sampled_from(["jump", " "])),
    st.tuples(st.just("select_neighbour"), st.sampled_from([1, -1]), _TIME),
    st.tuples(st.sampled_from(["delete", "undo", "redo"])),
)


@given(st.lists(_EDITS, min_size=8, max_size=30))
def test_any_edits_keep_segments_apart_and_can_be_undone(edits):
    editor = Editor(Labelling("talk.mp4", 10, "everyday", START))
    for name, *arguments in edits:
        getattr(editor, name)(*arguments)
        assert all(0 <= s.start < s.end <= 10 and s.label.strip() for s in editor.segments)
        for person in (0, 1):
            own = [segment for segment in editor.segments if segment.person == person]
            assert all(first.end <= second.start for first, second in pairwise(own))
    while editor.can_undo:
        editor.undo()
    assert editor.segments == START
    assert not editor.unsaved


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.avi", "a.h264"])
def test_seeking_gives_the_frames_that_reading_does(name, tmp_path):
    pictures = [np.full((32, 48, 3), index * 7 % 250, np.uint8) for index in range(400)]
    path = write_video(tmp_path / name, pictures)
    frames, seeker = list(read_video(path)), Seeker(path)
    for index in (300, 299, 301, 5, 399, 0, 260, 249):
        found = seeker.frame_at(frames[index].time)
        assert found.time == pytest.approx(frames[index].time)
        assert np.array_equal(found.picture, frames[index].picture)
