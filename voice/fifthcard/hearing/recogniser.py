"""Vosk behind a grammar, with our own sense of when an utterance is over."""

import json
import math
from collections.abc import Callable
from typing import Any

import vosk

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.notation import GAP, LOST

from ..audio.samples import RATE, Samples, decibels, pcm

ALTERNATIVES = 100
VOICE_RANGE = 14.0  # Decibels below an utterance's peak at which the voice counts as stopped.
SHORT_PAUSE = 0.3  # After words that sound finished.
LONG_PAUSE = 0.7
SURE_PAUSE = 1.2
DECODER_LAG = 0.3  # How long a silence has lasted when the decoder first reports it.
TIDY_AFTER = 8.0  # Seconds without a word after which the decoder starts afresh.
LONGEST = 25.0
GAP_MARGIN = 0.15  # A word this close to lost audio may be a piece of another.
SECOND_WEIGHT = 0.7  # Of a second hearing, against the first.
LONGEST_REHEARD = 12.0  # A second hearing delays the reply by about a twentieth of this.
RUN_UP = 1.5  # Seconds before the first reported word that are heard again with it.

Alternatives = tuple[tuple[str, float], ...]


class Recogniser:
    partial: str
    _length: float  # Of the utterance so far.
    _peak: float
    _quiet_for: float  # By its level.
    _silent_for: float  # By the decoder's account.
    _sound: bytes  # Of the utterance so far.

    def __init__(
        self,
        model: Any,
        grammar: list[str],
        finished: Callable[[str], bool],
        doubtful: Callable[[Alternatives], bool],
    ) -> None:
        # A new one each time: SetGrammar can abort, and Reset lets old speech come back.
        self._kaldi = vosk.KaldiRecognizer(model, RATE, json.dumps(grammar, ensure_ascii=False))
        self._kaldi.SetMaxAlternatives(ALTERNATIVES)
        self._finished, self._doubtful = finished, doubtful
        self._fed = 0.0
        self._gap_at: float | None = None
        self._begin()

    @property
    def busy(self) -> bool:
        """Tell whether words have been heard that are not yet in a result."""
        return bool(self.partial)

    def is_voice(self, samples: Samples) -> bool:
        return decibels(samples) >= self._peak - VOICE_RANGE

    def feed(self, samples: Samples) -> Alternatives:
        """Return an utterance's alternatives if these samples end it."""
        seconds = len(samples) / RATE
        silent = self._kaldi.AcceptWaveform(sound := pcm(samples))
        self._sound = (self._sound if self.partial else self._sound[-_bytes(RUN_UP) :]) + sound
        self._fed += seconds
        self._length += seconds
        self._peak = max(self._peak, decibels(samples))
        self._quiet_for = 0.0 if self.is_voice(samples) else self._quiet_for + seconds
        self._silent_for = self._silent_for + seconds if silent else 0.0
        self.partial = json.loads(self._kaldi.PartialResult()).get("partial", "")
        if not self._is_over():
            return ()
        heard = self._read(self._kaldi.Result)
        if len(self._sound) <= _bytes(LONGEST_REHEARD) and self._doubtful(heard):
            heard = self._heard_again(heard)
        return self._closed(heard)

    def flush(self) -> Alternatives:
        return self._closed(self._read(self._kaldi.FinalResult))

    def cut(self) -> Alternatives:
        """Audio is about to be missing. Mark the words on either side that it may have broken."""
        heard = self._closed(self._read(self._kaldi.FinalResult, cut=True)) if self.busy else ()
        self._gap_at = self._fed
        return heard

    def _begin(self) -> None:
        self.partial, self._sound = "", b""
        self._length = self._quiet_for = self._silent_for = 0.0
        self._peak = -120.0

    def _is_over(self) -> bool:
        if not self.partial:
            return self._length > TIDY_AFTER and self._silent_for > LONG_PAUSE
        if self._silent_for and self._quiet_for >= SHORT_PAUSE and self._finished(self.partial):
            return True
        # In a crowd either sense may fail, so one of them will do if it lasts.
        less, more = sorted((self._silent_for and self._silent_for + DECODER_LAG, self._quiet_for))
        paused = more >= (LONG_PAUSE if less >= SHORT_PAUSE / 2 else SURE_PAUSE)
        return paused or self._length > LONGEST + (0 if self._silent_for else 10)

    def _read(self, read: Callable[[], str], cut: bool = False) -> Alternatives:
        self._kaldi.SetWords(cut or self._gap_at is not None)  # Word times are dear.
        found = json.loads(read()).get("alternatives") or [{"text": "", "confidence": 0.0}]
        return weighed([(self._text(each, cut), each["confidence"]) for each in found])

    def _heard_again(self, first: Alternatives) -> Alternatives:
        """The model adapts to a voice as it listens, so it hears the same words better now."""
        self._kaldi.AcceptWaveform(self._sound)
        seconds = len(self._sound) / _bytes(1)
        self._fed += seconds
        self._gap_at = None if self._gap_at is None else self._gap_at + seconds
        both = (first, 1 - SECOND_WEIGHT), (self._read(self._kaldi.Result), SECOND_WEIGHT)
        return weighed([(text, math.log(w * share)) for heard, share in both for text, w in heard])

    def _closed(self, heard: Alternatives) -> Alternatives:
        self._gap_at = None
        self._begin()
        return heard if any(text for text, _ in heard) else ()

    def _text(self, alternative: dict[str, Any], cut: bool) -> str:
        if not (timed := alternative.get("result")):
            return str(alternative["text"])
        start = self._gap_at + GAP_MARGIN if self._gap_at is not None else -1.0
        end = self._fed - GAP_MARGIN if cut else self._fed + 1
        said = [w["word"] if start < w["start"] and w["end"] < end else LOST for w in timed]
        return " ".join([GAP] * (start > 0) + said + [LOST] * cut)


def _bytes(seconds: float) -> int:
    return 2 * round(seconds * RATE)
