"""Sentences as sound: rendered in a worker with a timeout, checked, and cached."""

import contextlib
import hashlib
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import av
import numpy as np

from fifthcard_grammars.replies import Line

from .. import folders
from ..audio.player import CLIP_RATE
from ..errors import Missing
from ..worker import Worker, WorkerFailed

RENDER_WITHIN = 2.0
START_WITHIN = 15.0
AUDIBLE = 200  # Of 32768.
MARGIN = CLIP_RATE // 50
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")


class Clips:
    def __init__(self, voice: str, rate: int) -> None:
        self._voice, self._rate = voice, rate
        self._folder = folders.cached("speech")
        self._kept: dict[str, bytes] = {}
        self._worker: Worker | None = None

    def prepare(self, lines: Iterable[Line]) -> None:
        """Have these ready, so that no fault of the synthesiser can spoil them later."""
        for sentence in dict.fromkeys(each for line in lines for each in _sentences(line)):
            key = repr((sentence, self._voice, self._rate, CLIP_RATE)).encode()
            path = self._folder / hashlib.sha256(key).hexdigest()[:24]
            if (clip := _cached(path)) is None:
                clip = self._render(sentence, START_WITHIN)
                with contextlib.suppress(OSError):
                    path.write_bytes(hashlib.sha256(clip).digest() + clip)
            self._kept[sentence] = clip

    def warm_up(self) -> list[tuple[str, str]]:
        """Start the synthesiser, and return the id and name of each of its voices."""
        return list(self._ask("", "", START_WITHIN))

    def of(self, line: Line) -> list[bytes]:
        """Return each sentence's sound, with the pause that follows all but the last."""
        clips = [self._kept.get(each) or self._render(each) for each in _sentences(line)]
        pause = bytes(2 * round(line.pause * CLIP_RATE))
        return [clip + pause for clip in clips[:-1]] + clips[-1:]

    def close(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = None

    def _render(self, sentence: str, timeout: float = RENDER_WITHIN) -> bytes:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            path = Path(scratch, "clip.wav")
            self._ask(sentence, str(path), timeout)
            samples = np.frombuffer(read_clip(path), np.int16)
        loud = np.flatnonzero(np.abs(samples) > AUDIBLE)
        if not loud.size:
            raise Missing("The voice makes no sound. Choose another with --voice.")
        return samples[max(0, loud[0] - MARGIN) : loud[-1] + MARGIN].tobytes()

    def _ask(self, text: str, path: str, timeout: float) -> Any:
        if self._worker is None or not self._worker.alive:
            self.close()
            self._worker = Worker("fifthcard.speech.synthesiser")
        try:
            return self._worker.ask(text, path, self._voice, self._rate, timeout=timeout)
        except WorkerFailed as error:
            self.close()
            if "no voice called" in str(error):
                raise Missing(
                    f"There is no voice {self._voice!r}. See `fifthcard voices`."
                ) from error
            cure = "On Debian or Ubuntu it needs: apt install espeak-ng"
            raise Missing(f"The voice failed ({str(error)[:100]}). {cure}") from error
        finally:
            if sys.platform != "linux":  # There a second utterance is silent, or hangs.
                self.close()


def _sentences(line: Line) -> list[str]:
    return _SENTENCE_END.split(line.text)


def _cached(path: Path) -> bytes | None:
    try:
        data = path.read_bytes()
    except OSError:
        return None
    return data[32:] if hashlib.sha256(data[32:]).digest() == data[:32] else None


def read_clip(path: Path) -> bytes:
    """Read a short sound of any format. On macOS the synthesiser writes AIFF whatever the name."""
    resampler = av.AudioResampler("s16", "mono", CLIP_RATE)
    frames: list[av.AudioFrame] = []
    with contextlib.suppress(av.FFmpegError, OSError), av.open(str(path)) as container:
        for frame in (*container.decode(audio=0), None):
            frames += resampler.resample(frame)
    return b"".join(frame.to_ndarray().tobytes() for frame in frames)
