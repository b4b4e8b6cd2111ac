import json
from contextlib import suppress

from app.options import Device, Models, People, Source, open_recognizer


def watch(
    source: Source = "0", model: Models = None, people: People = 1, device: Device = "auto"
) -> None:
    """Print a JSON line whenever a person's label changes. Ctrl-C ends it."""
    from mtrgcn.capture.feed import DEMO
    from mtrgcn.recognition.changes import changes

    with suppress(KeyboardInterrupt), open_recognizer(model, people, device) as recognizer:
        for time, reading in changes(moment for _, moment in recognizer.watch(source)):
            line = {
                "time": round(time, 3),
                "person": reading.person,
                "label": reading.label,
                "confidence": round(reading.confidence, 3),
            }
            print(json.dumps(line | ({"synthetic": True} if source == DEMO else {})), flush=True)
