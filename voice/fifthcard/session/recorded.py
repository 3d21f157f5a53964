"""A file standing in for the microphone: a recording, a transcript or a show log."""

import io
import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from fifthcard_engine.inputs import End

from ..audio.signatures import is_recording
from ..errors import BadInput, cause
from ..files.formats import FENCE
from ..files.showlog import is_log, read_log
from ..files.text import Lines, as_text, opened
from ..files.transcripts import utterances
from ..show.faults import Fault, Trouble
from ..show.items import Item, Opening
from .loop import Session

if TYPE_CHECKING:
    from ..audio.samples import Block
    from ..hearing.ear import Ear

NOTES = ("#", *FENCE)


def read_file(
    name: str, session: Session, ear_for: Callable[[Session], "Ear"], track: int | None = None
) -> Generator[Item, None, None]:
    """Yield a file's items. The model and the audio libraries load only for a recording."""
    with opened(name) as stream:
        try:
            if is_recording(stream, name):
                yield from _hear(stream, name, lambda: ear_for(session), track)
            else:
                yield from _read(Lines(as_text(stream, name), name), session)
        except OSError as error:
            raise BadInput(f"{name}: {cause(error)}.") from error


def logged_language(name: str) -> dict[str, str]:
    """Return a log's language as a setting, for a voice or a screen that must open first."""
    if os.path.isfile(name):  # noqa: PTH113 (pathlib's can raise.) A pipe can be read only once.
        with suppress(BadInput, OSError), opened(name) as stream:  # The replay reports these.
            log = not is_recording(stream, name) and _log_in(Lines(as_text(stream, name), name))
            if log and isinstance(opening := next(log, None), Opening):
                return {"language": opening.act.language.code}
    return {}


def _read(lines: Lines, session: Session) -> Iterator[Item]:
    return _log_in(lines) or utterances(lines, session.interpreter)


def _log_in(lines: Lines) -> Iterator[Item] | None:
    """Pass over any notes at the top, and return what follows if it is a log."""
    while lines.peek() == "":
        lines.take()
    if lines.peek() is None:
        raise BadInput(f"{lines.name} is empty.")
    while lines.peek() == "" or (lines.peek() or "").startswith(NOTES):
        lines.take()
    if is_log(lines.peek() or ""):
        entries = ((lines.number, line) for line in lines if not line.startswith(NOTES))
        return read_log(entries, lines.name)
    return None


def _hear(
    stream: io.BufferedReader, name: str, make_ear: Callable[[], "Ear"], track: int | None
) -> Iterator[Item]:
    from ..audio.recordings import count_tracks, read_recording, rewindable
    from ..audio.tracks import track_with_speech

    with rewindable(stream, name) as stream:
        if not track and stream.seekable() and (count := count_tracks(stream, name)) > 1:
            track = track_with_speech(stream, name, count)
            notice = f"{name}: hearing sound track {track} of {count}. --track chooses another."
            yield Fault(Trouble.FILE, notice)
        yield from _heard(read_recording(stream, name, track or 1), make_ear)


def _heard(blocks: Iterable["Block"], make_ear: Callable[[], "Ear"]) -> Iterator[Item]:
    ear = None  # Made once the file has shown that it holds sound, which may save a download.
    try:
        for block in blocks:
            ear = ear or make_ear()
            yield from ear.hear(block)
    except BadInput:
        yield from [End(ear.t)] if ear else []
        raise
    if ear:
        yield from ear.finish()
        yield End(ear.t)
