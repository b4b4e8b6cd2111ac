"""The form that clips to teach from are kept in: a folder for each action."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from converters.annotations.segment import NO_PERSON, STATES
from converters.datasets.take import Dropped, Takes
from converters.errors import InputError
from mtrgcn.capture.files import PoseReader
from mtrgcn.data.own_videos import read_clips
from mtrgcn.data.store import Store, write_store
from mtrgcn.labelling.extraction import Progress
from mtrgcn.labelling.inputs import recordings_in


def find_clips(folder: Path, known: tuple[str, ...] = ()) -> dict[Path, str]:
    """Each clip with its action, which is spelled as in `known` if only its case differs."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    spellings = {name.casefold(): name for name in (*STATES, *known)}
    clips: dict[Path, str] = {}
    for action in sorted(folder.iterdir()):
        if not action.is_dir() or action.name.startswith((".", "__MACOSX")):
            continue
        name = spellings.setdefault(action.name.casefold(), action.name)
        if name == NO_PERSON:
            raise InputError(f"{action}: cannot be taught; it is said whenever nobody is found")
        if not (found := recordings_in(action)):
            raise InputError(f"{action}: holds no clips")
        clips |= dict.fromkeys(found, name)
    if not set(clips.values()) - set(STATES):
        raise InputError(f"{folder}: needs a folder of clips for each new action")
    return clips


@contextmanager
def stored(clips: dict[Path, str], reader: PoseReader, progress: Progress) -> Iterator[Store]:
    """Their poses, for as long as the block lasts. Any bad clip is an error."""

    def all_or_none() -> Takes:
        faults = []
        for take in read_clips(clips, reader, progress):
            if isinstance(take, Dropped):
                faults.append(f"{take.name}: {take.reason}")
            yield take
        if faults:
            raise InputError("; ".join(faults))

    with TemporaryDirectory(prefix="mtrgcn-", ignore_cleanup_errors=True) as folder:
        write_store(Path(folder, "clips"), all_or_none())
        yield Store(Path(folder, "clips"))
