"""The worker that runs pyttsx3. It only ever saves to a file: its own playing cannot be timed."""

import sys
import time
from collections.abc import Iterator
from functools import cache
from typing import Any

from ..worker import serve


@cache
def _engine() -> Any:
    import pyttsx3

    engine = pyttsx3.init()
    if sys.platform == "linux":
        # runAndWait cancels whatever espeak has queued, which now and then is the rate or the text.
        engine.proxy._driver.stop = lambda: None
    return engine


@cache
def _voices() -> list[tuple[str, str]]:
    return [(str(voice.id), str(voice.name)) for voice in _engine().getProperty("voices")]


@cache
def _voice_id(wanted: str) -> str:
    wanted = wanted.lower()
    exact = [i for i, name in _voices() if wanted in (i.lower(), name.lower(), i.split("/")[-1])]
    found = exact or [i for i, name in _voices() if wanted in name.lower()]
    if not found:
        raise LookupError(f"there is no voice called {wanted!r}")
    return found[0]


def _answer(text: str, path: str, voice: str, rate: int) -> Iterator[object]:
    """Save the text's sound or, given no text, list the voices."""
    engine, finished = _engine(), []
    if voice:
        engine.setProperty("voice", _voice_id(voice))
    if not text:
        yield _voices()
        return
    engine.setProperty("rate", rate)
    token = engine.connect("finished-utterance", lambda **_: finished.append(True))
    engine.save_to_file(text, path)
    engine.runAndWait()
    # On espeak the file is written after runAndWait returns. Windows never reports a save's end.
    while not finished and sys.platform == "linux":
        time.sleep(0.002)
    engine.disconnect(token)
    yield True


if __name__ == "__main__":
    serve(_answer)
