from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from app.console import progress, say
from app.options import Changes, Data, Device


def train(
    recipe: Annotated[str, Argument(help="A built-in recipe, such as ucla, or a TOML file.")],
    data: Data,
    output: Annotated[Path, Option("--output", "-o", help="The run's folder.")],
    changes: Changes = None,
    device: Device = "auto",
) -> None:
    """Train a model. The same command again resumes."""
    from mtrgcn.data.store import Store
    from mtrgcn.training.recipe import load_recipe
    from mtrgcn.training.run import Epoch
    from mtrgcn.training.trainer import Trainer

    store = Store(data)
    trainer = Trainer(load_recipe(recipe, changes or (), store), store, output, device)
    if not trainer.accelerator.is_main_process:
        trainer.train()
        return
    say(
        f"{'Resuming' if trainer.step else 'Starting'} at step {trainer.step} of {trainer.steps}:"
        f" {len(trainer.feeder.entries)} takes, on {trainer.accelerator.device}"
    )
    with progress("Training") as show:

        def report(step: int, steps: int, epochs: list[Epoch]) -> None:
            last = epochs and f"epoch {len(epochs)} had loss {epochs[-1].loss:.3f}"
            show(step, steps, last or "")

        try:
            model = trainer.train(report)
        except KeyboardInterrupt:
            say("Stopped. The same command resumes from the last save.")
            raise Exit(130) from None
    say(f"Trained {model}")
