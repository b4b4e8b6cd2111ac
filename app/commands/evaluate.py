import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.console import progress
from app.options import Data, Device, Json


def evaluate(
    models: Annotated[list[str], Argument(help="Shipped names or paths; several are fused.")],
    data: Data,
    split: Annotated[str | None, Option(help="A split, or all.  [default: the model's]")] = None,
    confusion: Annotated[
        Path | None, Option(help="Draw the confusion matrix to this file.")
    ] = None,
    as_json: Json = False,
    device: Device = "auto",
) -> None:
    """Score models on the test part of converted data."""
    from mtrgcn.data.store import Store
    from mtrgcn.recognition.scorer import Scorer
    from mtrgcn.training import evaluation

    scorer = Scorer(models, device)
    with progress("Scoring") as show:
        result = evaluation.evaluate(scorer, Store(data), split, show)
    top1 = result.right / result.samples
    if as_json:
        classes = {name: {"top1": r / n, "samples": n} for name, (r, n) in result.by_class.items()}
        document = {
            "model": scorer.name,
            "split": result.split,
            "samples": result.samples,
            "top1": top1,
            "top5": result.top5,
            "mean_class": result.mean_class,
            "classes": classes,
        }
        print(json.dumps(document))
    else:
        print(f"{scorer.name} on {result.split}: {result.right} of {result.samples} right")
        print(f"top-1 {top1:.1%}, top-5 {result.top5:.1%}, mean of classes {result.mean_class:.1%}")
        for name, (right, count) in result.by_class.items():
            print(f"{right / count:7.1%} {right:5} of {count:<5} {name}")
    if confusion:
        from mtrgcn.training.plots import plot_confusion

        plot_confusion(result.confusion, result.classes, confusion)
