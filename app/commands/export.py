from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from app.console import say


def export(
    model: Annotated[str, Argument(help="A shipped name or a path.")] = "everyday",
    output: Annotated[Path | None, Option("--output", "-o", help="[default: MODEL.onnx]")] = None,
) -> None:
    """Write a model as an ONNX file."""
    from mtrgcn.checkpoint import Checkpoint
    from mtrgcn.export import export_onnx

    if output and output.suffix.lower() != ".onnx":
        raise BadParameter("must end in .onnx", param_hint="--output")
    checkpoint = Checkpoint.load(model)
    output = output or Path(f"{checkpoint.name}.onnx")
    export_onnx(checkpoint, output)
    say(f"Wrote {output}")
