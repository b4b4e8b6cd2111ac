"""One process of a distributed run: `python -m tests.rank FOLDER ARGUMENT...`."""

import os
import sys
from pathlib import Path

import torch
import torch.distributed

from app.cli import main
from mtrgcn.training.trainer import Trainer

folder, rank, train = Path(sys.argv[1]), int(os.environ["RANK"]), Trainer.train


def train_and_tell(trainer, *arguments):
    path = train(trainer, *arguments)
    weights = [parameter.detach() for parameter in trainer.network.parameters()]
    torch.save({"weights": weights, "batch": trainer.feeder[0][0].poses}, folder / f"{rank}.pt")
    return path


Trainer.train = train_and_tell
torch.distributed.init_process_group("gloo", (folder / "meeting").as_uri(), None, 2, rank)
main(sys.argv[2:])
