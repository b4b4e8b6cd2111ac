"""The form that clips to teach from are kept in: a folder for each action."""

from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from converters.annotations.segment import NO_PERSON, STATES
from converters.errors import InputError
from mtrgcn.labelling.inputs import recordings_in

_NOT_IN_NAMES = '/\\:*?"<>|'


def find_clips(folder: Path, known: tuple[str, ...] = ()) -> dict[Path, str]:
    """Each clip with its action, which is spelled as in `known` if only its case differs."""
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    spellings = {name.casefold(): name for name in (*STATES, *known)}
    clips: dict[Path, str] = {}
    for action, found in takes_in(folder).items():
        name = spellings.setdefault(action.casefold(), action)
        if name == NO_PERSON:
            raise InputError(
                f"{folder / action}: cannot be taught; it is said whenever nobody is found"
            )
        if not found:
            raise InputError(f"{folder / action}: holds no clips")
        clips |= dict.fromkeys(found, name)
    if not set(clips.values()) - set(STATES):
        raise InputError(f"{folder}: needs a folder of clips for each new action")
    return clips


def takes_in(folder: Path) -> dict[str, list[Path]]:
    """By action, for a folder that is still being filled."""
    actions = sorted(folder.iterdir()) if folder.is_dir() else []
    shown = (
        path for path in actions if path.is_dir() and not path.name.startswith((".", "__MACOSX"))
    )
    return {path.name: recordings_in(path) for path in shown}


def next_take(folder: Path, action: str) -> Path:
    """Where a new take of `action` goes."""
    action = action.strip()
    if not action:
        raise InputError("name the action first")
    if action.strip(".") != action or not action.isprintable() or set(action) & set(_NOT_IN_NAMES):
        raise InputError(
            f"a name becomes a folder, so it cannot have {_NOT_IN_NAMES} or an outer dot"
        )
    action = next(
        (name for name in takes_in(folder) if name.casefold() == action.casefold()), action
    )
    paths = (folder / action / f"take {number}.mp4" for number in count(1))
    return next(path for path in paths if not path.exists())


def drop_take(folder: Path, take: Path) -> None:
    """It moves to the hidden folder `.dropped`, from which it can be fetched back."""
    (folder / ".dropped").mkdir(exist_ok=True)
    take.rename(Path(mkdtemp(prefix=f"{take.parent.name} ", dir=folder / ".dropped"), take.name))
    with suppress(OSError):  # it goes only when it is empty
        take.parent.rmdir()
