"""What a GPU does, held to what the CPU does."""

import json

import pytest
import torch

from benchmarks.process import run_mtrgcn
from mtrgcn import MTRGCN
from mtrgcn.capture.performer import routine
from mtrgcn.checkpoint import Checkpoint
from mtrgcn.data.store import Store
from mtrgcn.data.windows import Batch
from mtrgcn.model.settings import NetworkSettings
from mtrgcn.recognition.scorer import Scorer
from mtrgcn.recognition.visits import Visits
from mtrgcn.shipped import shipped
from mtrgcn.training.cuda import Replayed
from mtrgcn.training.evaluation import evaluate
from tests.making import performance

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.mark.parametrize("model", shipped())
def test_cuda_gives_the_cpus_scores(model):
    cpu, cuda = Scorer(model, "cpu"), Scorer(model, "cuda")
    visits, windows = Visits(cpu.spec, 1), []
    for frame in performance(routine(), 30, fps=10).frames():
        visits.add(frame)
        windows.append(visits.window(visits.current[0], frame.times[0]))
    chances = (scorer.chances(windows[::10]) for scorer in (cuda, cpu))
    torch.testing.assert_close(*chances, atol=5e-3, rtol=0)
    batch = Batch.of_windows(windows[::10])  # the still ones too, which the gates keep back
    ungated = (scorer.logits(batch).softmax(-1) for scorer in (cuda, cpu))
    torch.testing.assert_close(*ungated, atol=5e-3, rtol=0)


def test_a_replayed_step_gives_the_gradients_of_each_new_batch():
    torch.manual_seed(0)
    network = MTRGCN(settings=NetworkSettings(widths=(16, 32))).cuda()

    def gradients(x):
        network.zero_grad()
        network(x).square().mean().backward()
        return torch.cat([parameter.grad.flatten() for parameter in network.parameters()])

    replayed = Replayed(gradients)
    for x in torch.randn(3, 4, 3, 16, 25, 2, device="cuda"):
        torch.testing.assert_close(replayed(x), gradients(x), atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("recipe", "precision"), [("ucla", "auto"), ("ucla", "fp16"), ("ucla-short", "auto")]
)
def test_a_model_learns_on_cuda_and_runs_on_the_cpu(recipe, precision, ucla_data, tmp_path):
    """In a process of its own, since Accelerate keeps to the first device that it is given."""
    changes = ["network.widths=[16, 32]", "window.frames=12", "batch_size=8", "epochs=10"]
    changes += ["repeat=8", "optimizer.rate=0.02", f"precision={precision}"]
    changes += [f"augmentation.{key}" for key in ("degrees=5", "mirror=false", "limb_swing=0")]
    sets = [f"--set={change}" for change in changes]
    run_mtrgcn("train", recipe, "--data", ucla_data, "-o", tmp_path, *sets)

    assert json.loads((tmp_path / "run.json").read_text())["machine"]["device"] == "cuda"
    assert evaluate(Scorer(tmp_path / "model.safetensors", "cpu"), Store(ucla_data)).right >= 16


def test_a_camera_model_trains_on_cuda(ucla_data, tmp_path):
    sets = ["--set=epochs=2", "--set=epoch_steps=20"]
    run_mtrgcn("train", "everyday", "--data", ucla_data, "-o", tmp_path, *sets)

    first, second = json.loads((tmp_path / "run.json").read_text())["epochs"]
    assert second["loss"] < first["loss"]
    assert len(Checkpoint.load(tmp_path / "model.safetensors").memory.labels) > 0
