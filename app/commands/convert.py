from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Exit, Option

from app.console import complain, progress, say
from app.options import Aspect, Cache, Fps, People

_NAMED = 5


def convert(
    kind: Annotated[
        str, Argument(help="ntu, ucla, videos, everyday, or one of everyday's sources.")
    ],
    sources: Annotated[list[Path], Argument(help="Folders, archives, or NTU as .npz or .pkl.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder to make.")],
    people: People = 1,
    cache: Cache = True,
    fps: Fps = 15,
    aspect: Aspect = 4 / 3,
) -> None:
    """Turn a data set into the form that train and evaluate read.

    `videos` are your own: with files of corrected segments, or in a folder for each action. The
    options after -o are for them.
    """
    from converters.datasets.take import Takes
    from mtrgcn.capture.cache import PoseCache
    from mtrgcn.capture.files import PoseReader
    from mtrgcn.data import own_videos
    from mtrgcn.data.importing import KINDS, read_sources
    from mtrgcn.data.store import write_store

    kinds = ("videos", *KINDS)
    if (kind := kind.lower()) not in kinds:
        raise BadParameter(f"{kind!r} is not a kind of data; choose from {', '.join(kinds)}")

    def takes() -> Takes:
        with progress("Converting") as show:
            if kind == "videos":
                reader = PoseReader(people, PoseCache() if cache else None, fps, aspect)
                yield from own_videos.read(sources, reader, lambda done, name: show(done, 1, name))
                return
            for done, take in enumerate(read_sources(kind, sources), 1):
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
