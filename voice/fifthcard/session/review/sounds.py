"""Finding an evening's recordings, for its page to play."""

import os
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from ...display.review.account import Evening
from ...display.terminal import complain
from ...errors import BadInput
from ...files.text import opened


def sounds_of(evening: Evening, named: Sequence[Path]) -> dict[str, bytes]:
    """Return an MP3 of each recording. Those that the user has `named` stand for the log's own."""
    runs = [(show.recordings, n) for show in evening.shows for n in range(len(show.recordings))]
    if named and len(named) != len(runs):
        raise BadInput(
            f"{evening.name} needs --recording once for each start of the show, in order: "
            f"{len(runs)} in all, not {len(named)}."
        )
    for (recordings, n), path in zip(runs, named, strict=False):
        recordings[n] = recordings[n]._replace(path=str(path))
    if named:
        return {str(path): _sound(path) for path in named}
    sounds = {}
    for logged in filter(None, (recordings[n].path for recordings, n in runs)):
        try:
            sounds[logged] = _sound(_found(logged, Path(evening.name).parent))
        except BadInput as error:
            complain(f"{error} The page is written without that sound.")
    return sounds


def _found(logged: str, beside: Path) -> Path:
    """Look where it was made, and then by the log, in case they were moved together."""
    parts = PureWindowsPath(logged).parts  # This reads either kind of slash.
    for path in (Path(logged), beside.joinpath(*parts[-2:]), beside.joinpath(*parts[-1:])):
        if os.path.isfile(path):  # noqa: PTH113 (`Path` raises if a folder may not be read.)
            return path
    raise BadInput(f"The recording {logged} is gone. If it was moved, give --recording FILE.")


def _sound(path: Path) -> bytes:
    from ...audio.compress import as_mp3

    with opened(str(path)) as stream:
        return as_mp3(stream, str(path))
