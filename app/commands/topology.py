from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from app.console import say
from converters.errors import InputError


def topology(
    model: Annotated[str, Argument(help="A shipped name or a path.")],
    data: Annotated[
        Path | None, Option(help="Converted data. Without it, the static view alone is drawn.")
    ] = None,
    sample: Annotated[str, Option(help="A take's name, or its place in the data from 0.")] = "0",
    layers: Annotated[
        list[int] | None, Option("--layer", min=1, help="From 1; may be repeated.  [default: all]")
    ] = None,
    output: Annotated[Path, Option("--output", "-o")] = Path("topology.png"),
) -> None:
    """Draw the static, dynamic and combined topologies as heat maps."""
    from converters.layouts import LAYOUTS
    from mtrgcn.checkpoint import Checkpoint
    from mtrgcn.data.store import Store
    from mtrgcn.topology import topologies
    from mtrgcn.training.evaluation import whole_clips
    from mtrgcn.training.plots import plot_topologies

    checkpoint, window, about = Checkpoint.load(model), None, ""
    depth = len(checkpoint.spec.network.widths)
    if layers and max(layers) > depth:
        raise BadParameter(f"{checkpoint.name} has {depth} layers", param_hint="--layer")
    if data:
        store = Store(data)
        entries = [e for place, e in enumerate(store.entries) if sample in (e.name, str(place))]
        if not entries:
            raise InputError(f"{data}: has no take {sample}")
        window, about = whole_clips(checkpoint.spec, store, entries[:1]), f" for {entries[0].name}"
    views = topologies(checkpoint, window)
    rows = {f"layer {layer}": views[layer - 1] for layer in layers or range(1, depth + 1)}
    plot_topologies(rows, LAYOUTS[checkpoint.spec.layout].joints, output)
    say(f"Drew {output}{about}")
