"""The options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

if TYPE_CHECKING:
    from mtrgcn import Recognizer

Source = Annotated[str, Argument(help="A camera's number, a video file, or demo.")]
Models = Annotated[
    list[str] | None,
    Option("--model", help="A shipped name or a path; repeat it to fuse.  [default: everyday]"),
]
People = Annotated[int, Option(min=1, max=4, help="How many people to follow at once.")]
Device = Annotated[str, Option(help="auto, cpu, cuda, cuda:N or mps.")]
Data = Annotated[Path, Option(help="A folder made by `mtrgcn convert`.")]
Changes = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a setting of the recipe; may be repeated."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]


def open_recognizer(models: list[str] | None, people: int, device: str) -> "Recognizer":
    import torch

    from mtrgcn import Recognizer

    # A window is too small to share out, and torch's waiting threads would slow MediaPipe down.
    torch.set_num_threads(1)
    return Recognizer(models or "everyday", people=people, device=device)
