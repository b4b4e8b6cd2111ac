import json

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

from mtrgcn.capture.performer import routine
from mtrgcn.data.windows import Batch, frame_times, poses_at
from mtrgcn.recognition.scorer import Scorer
from tests.making import performance


def test_onnx_gives_the_same_scores(cli, tmp_path):
    model = "everyday"
    result = cli("export", model, "-o", tmp_path / "model.onnx")
    assert (result.status, result.out) == (0, "")
    exported, scorer = onnx.load(tmp_path / "model.onnx"), Scorer(model, "cpu")
    onnx.checker.check_model(exported)
    facts = {entry.key: json.loads(entry.value) for entry in exported.metadata_props}
    assert tuple(facts["classes"]) == scorer.spec.classes
    assert tuple(facts["preprocessing"]["joints"]) == scorer.layout.joints
    assert b"site-packages" not in exported.SerializeToString()

    space = facts["preprocessing"]["space"]
    clip = performance(routine("wave", "squat"), 9, fps=15).to_clip(space).in_layout(scorer.layout)
    windows = [poses_at(clip.poses, clip.times, frame_times(scorer.spec.window, t)) for t in (4, 8)]
    logits, _ = ReferenceEvaluator(exported).run(None, {"poses": np.stack(windows)})
    np.testing.assert_allclose(logits, scorer.logits(Batch.of_windows(windows)).mean(1), atol=2e-3)
