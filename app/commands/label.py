from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option, echo

from app.console import complain, progress, say
from app.options import Device, Models, People, open_recognizer
from converters.annotations.json import to_json
from converters.annotations.table import to_table
from converters.errors import InputError
from converters.files import replacing
from mtrgcn.labelling.inputs import find_inputs


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"


_WRITERS = {Format.TABLE: (to_table, ".txt"), Format.JSON: (to_json, ".json")}


def _ratio(text: str) -> float:
    """A positive number, or two as in 16:9 or 30000/1001."""
    over, _, under = text.replace(":", "/").partition("/")
    value = float(over) / (float(under or 1) or float("inf"))
    if not 0 < value < float("inf"):
        raise BadParameter("must be above 0")
    return value


def label(
    inputs: Annotated[list[Path], Argument(help="Videos, folders of them, or landmark tables.")],
    format: Annotated[Format, Option(case_sensitive=False)] = Format.TABLE,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write a file for each input into this folder.")
    ] = None,
    model: Models = None,
    people: People = 1,
    device: Device = "auto",
    fps: Annotated[str, Option(metavar="RATE", help="A landmark table's frame rate.")] = "15",
    aspect: Annotated[str, Option(metavar="W:H", help="A landmark table's picture.")] = "4:3",
) -> None:
    """Find timed segments of actions in recordings."""
    try:
        shape = {"fps": _ratio(fps), "aspect": _ratio(aspect)}
    except ValueError as error:
        raise BadParameter("--fps and --aspect take a number, or two as in 16:9") from error
    files = find_inputs(inputs)
    write, suffix = _WRITERS[format]
    recognizer, failed = open_recognizer(model, people, device), 0
    with progress("Labelling") as show:
        for done, (path, name) in enumerate(files.items()):
            show(done, len(files), path.name)
            try:
                result = recognizer.label(path, **shape)
            except InputError as error:
                complain(error)
                failed += 1
                continue
            if output:
                with replacing(output / f"{name}{suffix}") as draft:
                    draft.write_text(write(result), "utf-8", "surrogateescape")
            else:
                echo(write(result), nl=False)
            if result.incomplete:
                complain(result.incomplete)
                failed += 1
    if output and failed < len(files):
        say(f"Labelled {len(files) - failed} of {len(files)} into {output}")
    raise Exit(1 if failed else 0)
