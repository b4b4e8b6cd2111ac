from typing import Annotated

from typer import Argument, Exit, Option

from app.options import Device, Models


def app(
    source: Annotated[
        str | None, Argument(help="A camera's number, a video file, or demo.")
    ] = None,
    model: Models = None,
    people: Annotated[int | None, Option(min=1, max=4, help="How many to follow at once.")] = None,
    device: Device = "auto",
) -> None:
    """Open the window: name actions live, review a video, or teach new actions.

    The camera, the model and the number of people are as they were last time, unless given.
    """
    from app.window.launch import run_window

    raise Exit(run_window(source, model, people, device))
