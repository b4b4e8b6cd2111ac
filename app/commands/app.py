from functools import partial

from typer import Exit

from app.options import Device, Models, People, Source, open_recognizer


def app(
    source: Source = "0", model: Models = None, people: People = 1, device: Device = "auto"
) -> None:
    """Open the window, which names actions live."""
    from app.window.launch import run_window

    raise Exit(run_window(source, partial(open_recognizer, model, people, device)))
