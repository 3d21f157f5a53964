"""An act may come from someone else, so it must not play or quote the performer's other files."""

import os
from collections.abc import Callable
from pathlib import Path

from fifthcard_grammars.language import Language

from ..errors import BadInput
from .conventions import load_code
from .signals import load_signals
from .stacks import load_stack
from .text import lies_in

# How each kind of file is read, and a command that would say what is wrong with it.
_READERS: dict[str, tuple[Callable[[Language, str], object], str]] = {
    "stack": (load_stack, "stack list --stack FILE"),
    "convention": (lambda _, name: load_code(name), "decode 5S JH 9C 2D --convention FILE"),
    "signals": (load_signals, "signal 5S --signals FILE"),
}


def check_borrowed(language: Language, key: str, name: object, folder: Path, where: str) -> None:
    """Check an option of an act, if it names a file or a folder."""
    if not isinstance(name, str):
        return
    if "\0" in name:
        raise BadInput(f"{where}{key} holds a null character. Remove it.")
    if key == "voice":
        _check_clips(name, folder, where)
    elif key in _READERS:
        _check_quietly(language, key, name, folder, where)


def _check_clips(name: str, folder: Path, where: str) -> None:
    """A whole path is plain to see, but a link or `..` is not."""
    clips = folder / name
    if not name or Path(name).is_absolute() or not os.path.isdir(clips):  # noqa: PTH112
        return
    if not all(lies_in(folder, each) for each in (clips, *clips.glob("*"))):
        cure = "Copy the clips there, or give the folder's whole path."
        raise BadInput(f"{where}the voice {name!r} leads outside the act's folder. {cure}")


def _check_quietly(language: Language, key: str, name: str, folder: Path, where: str) -> None:
    """A file elsewhere may be used, but a reader's own errors would quote it."""
    places = (folder / name, Path(os.path.expanduser(name)))  # noqa: PTH111 (pathlib's can raise)
    path = next(filter(os.path.exists, places), None)
    if path is None or lies_in(folder, path):
        return
    read, command = _READERS[key]
    try:
        read(language, str(path))
    except BadInput:
        raise BadInput(
            f"{where}{name!r} lies outside the act's folder, and is no {key}. "
            f"If it is yours, `fifthcard {command}` says why."
        ) from None
