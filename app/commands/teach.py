import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.console import progress, say
from app.options import Aspect, Cache, Fps, Json
from converters.errors import InputError


def teach(
    folder: Annotated[Path, Argument(help="Holds a folder of clips for each new action.")],
    output: Annotated[Path, Option("--output", "-o", help="The model file to write.")],
    model: Annotated[str, Option(help="The model to add them to.")] = "everyday",
    alone: Annotated[bool, Option("--alone", help="Name the new actions only.")] = False,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace an existing file.")] = False,
    as_json: Json = False,
    cache: Cache = True,
    fps: Fps = 15,
    aspect: Aspect = 4 / 3,
) -> None:
    """Add your own actions to a model, from a few clips of each."""
    if output.is_dir() or (output.exists() and not overwrite):
        raise InputError(f"{output}: exists already; choose another name, or add --overwrite")
    from mtrgcn.capture.cache import PoseCache
    from mtrgcn.capture.files import PoseReader
    from mtrgcn.teaching.teacher import teach_folder

    reader = PoseReader(1, PoseCache() if cache else None, fps, aspect)
    with progress("Teaching") as show:
        taught, forecasts = teach_folder(
            folder, model, reader, alone=alone, progress=lambda share: show(share, 1)
        )
    taught.save(output)
    if as_json:
        print(json.dumps({name: asdict(forecast) for name, forecast in forecasts.items()}))
    else:
        print(*(f"{name}: {forecast}" for name, forecast in forecasts.items()), sep="\n")
    say(f"Taught {output}; try it with: mtrgcn app --model {output}")
