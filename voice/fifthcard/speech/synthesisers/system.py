"""The voices that come with the system, through pyttsx3. It only ever saves to a file, since its
own playing cannot be timed."""

import locale
import sys
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import cache
from types import SimpleNamespace
from typing import Any

from fifthcard_grammars.language import ENGLISH, language

from ...errors import Missing, package_cure
from ...system.worker import serve
from . import START_WITHIN, InWorker, Listing, speaks

UNKNOWN = "no such voice"
# Parts of the ids of each platform's clearest voices. macOS has dozens of joke voices besides.
GOOD = ("gmw/en", "voice.premium", "voice.enhanced", "voice.compact", "voice.alex", "tts_ms_")


class SystemVoice(InWorker):
    @staticmethod
    def claims(voice: str) -> bool:
        return True

    @staticmethod
    def listings() -> Iterator[Listing]:
        with closing(SystemVoice(language(ENGLISH), "", 160)) as system:
            system.start()
            for key, name, spoken in system.ask("list", timeout=START_WITHIN):
                yield Listing(key, name, "system", spoken, _quality(key))

    def failure(self, reason: str) -> Missing:
        if reason == UNKNOWN:
            return Missing(
                f"There is no voice {self.voice!r}, nor such a folder. See `fifthcard voices`."
            )
        cure = package_cure("espeak-ng", "Choose another from `fifthcard voices`.")
        return Missing(f"The voice failed ({reason}). {cure}")


def _quality(key: str) -> int:
    return int(any(mark in key.lower() for mark in GOOD))


# The rest runs in the worker.


@cache
def _engine() -> Any:
    import pyttsx3

    engine = pyttsx3.init()
    if sys.platform == "linux":
        # runAndWait cancels whatever espeak has queued, which now and then is the rate or the text.
        engine.proxy._driver.stop = lambda: None
    elif sys.platform == "win32":
        engine.proxy._driver._toVoice = _windows_voice
    return engine


def _windows_voice(token: Any) -> SimpleNamespace:
    """pyttsx3 lists no voice at all if one has two languages, as in "409;9", or has no age."""
    voice = SimpleNamespace(id=token.Id, name=token.Id, languages=[])
    with suppress(Exception):
        voice.name = token.GetDescription()
        code = int(token.GetAttribute("Language").partition(";")[0], 16)
        voice.languages = [locale.windows_locale[code]]
    return voice


def _voices() -> list[tuple[str, str, str]]:
    return [
        (str(voice.id), str(voice.name), str(next(iter(voice.languages), "")))
        for voice in _engine().getProperty("voices")
    ]


def _voice_id(wanted: str) -> str:
    voices = [(key, name.lower()) for key, name, _ in _voices()]
    exact = [key for key, name in voices if wanted in (key.lower(), name, key.split("/")[-1])]
    found = exact or [key for key, name in voices if wanted in name]
    if not found:
        raise LookupError(UNKNOWN)
    return found[0]


def _best_for(code: str) -> str | None:
    """espeak names a language's main voice after its code, and the regional ones at more length."""
    speaking = (key for key, _, spoken in _voices() if speaks(spoken, code))
    return min(speaking, key=lambda key: (-_quality(key), len(key)), default=None)


def _start(voice: str, rate: int, code: str) -> str:
    """Return the language that the voice speaks, if the system tells."""
    _engine().setProperty("rate", rate)
    if not voice and code == ENGLISH:
        return code
    if not (chosen := _voice_id(voice.lower()) if voice else _best_for(code)):
        return "none"
    _engine().setProperty("voice", chosen)
    return next(spoken for key, _, spoken in _voices() if key == chosen)


def _save(text: str, path: str) -> bool:
    engine, finished, errors = _engine(), [], []
    tokens = (
        engine.connect("finished-utterance", lambda **_: finished.append(True)),
        # pyttsx3 catches what its drivers raise, and tells only those who ask.
        engine.connect("error", lambda exception, **_: errors.append(exception)),
    )
    # An engine starts out busy, so that work waits for runAndWait. Without this the second
    # sentence ends its loop before beginning it, and is silent or hangs on Windows and macOS.
    engine.proxy.setBusy(True)
    engine.save_to_file(text, path)
    engine.runAndWait()
    # On espeak the file is written after runAndWait returns. Windows never reports a save's end.
    while not (finished or errors) and sys.platform == "linux":
        time.sleep(0.002)
    for token in tokens:
        engine.disconnect(token)
    if errors:
        raise errors[0]
    return True


def _answer(request: str, *arguments: Any) -> Iterator[object]:
    jobs: dict[str, Any] = {"start": _start, "save": _save, "list": _voices}
    yield jobs[request](*arguments)


if __name__ == "__main__":
    serve(_answer)
