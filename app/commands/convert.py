from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from app.console import complain, progress, say

_NAMED = 5


def convert(
    kind: Annotated[str, Argument(help="ntu, ucla, everyday, or one of everyday's sources.")],
    sources: Annotated[list[Path], Argument(help="Folders, archives, or NTU as .npz or .pkl.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to make.")],
) -> None:
    """Turn a data set into the form that train and evaluate read."""
    from converters.datasets.take import Takes
    from mtrgcn.data.importing import KINDS, read_sources
    from mtrgcn.data.store import write_store

    if kind.lower() not in KINDS:
        raise BadParameter(f"{kind!r} is not a kind of data; choose from {', '.join(KINDS)}")

    def takes() -> Takes:
        with progress("Converting") as show:
            for done, take in enumerate(read_sources(kind.lower(), sources), 1):
                show(done, note=take.name)
                yield take

    kept, dropped = write_store(output, takes())
    say(f"Converted {kept} takes into {output}")
    damaged = [take for take in dropped if take.damaged]
    for take in damaged[:_NAMED]:
        complain(f"{take.name}: {take.reason}")
    for reason, count in Counter("damaged" if t.damaged else t.reason for t in dropped).items():
        say(f"Dropped {count}: {reason}")
    if dropped:
        say(f"Each is listed in {output / 'dropped.tsv'}")
    raise Exit(1 if damaged else 0)
