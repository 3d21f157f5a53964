"""One stream of sound through Vosk."""

import json
from collections.abc import Callable
from typing import Any

import vosk

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.notation import GAP, LOST

from ....audio.samples import RATE, pcm
from ...steps import SECONDS, Step
from .. import GAP_MARGIN, Alternatives, heard_twice

ALTERNATIVES = 100
DECODER_LAG = 0.3  # How long a silence has lasted when the decoder first reports it.
LONGEST_REHEARD = 12.0  # A second hearing delays the reply by about a twentieth of this.
RUN_UP = 1.5  # Seconds before the first reported word that are heard again with it.


class VoskRecogniser:
    partial: str
    silent_for: float
    _sound: bytes  # Of the utterance so far.
    _gap_at: float | None

    def __init__(
        self, model: Any, grammar: list[str], doubtful: Callable[[Alternatives], bool]
    ) -> None:
        # A new one each time: SetGrammar can abort, and Reset lets old speech come back.
        self._kaldi = vosk.KaldiRecognizer(model, RATE, json.dumps(grammar, ensure_ascii=False))
        self._kaldi.SetMaxAlternatives(ALTERNATIVES)
        self._doubtful = doubtful
        self._fed = 0.0
        self._begin()

    @property
    def begun(self) -> bool:
        return bool(self.partial)

    def feed(self, step: Step) -> None:
        silent = self._kaldi.AcceptWaveform(sound := pcm(step.clean))
        self._sound += sound
        self._fed += SECONDS
        self.silent_for = max(self.silent_for, DECODER_LAG) + SECONDS if silent else 0.0
        self.partial = json.loads(self._kaldi.PartialResult()).get("partial", "")

    def wait(self) -> None:
        self._sound = self._sound[-_bytes(RUN_UP) :]

    def catch_up(self) -> None:
        """It is never behind."""

    def close(self) -> Alternatives:
        heard = self._read(self._kaldi.Result)
        if len(self._sound) <= _bytes(LONGEST_REHEARD) and self._doubtful(heard):
            heard = self._heard_again(heard)
        self._begin()
        return heard

    def cut(self) -> Alternatives:
        heard: Alternatives = (("", 1.0),)
        if self.begun:
            heard = self._read(self._kaldi.FinalResult, cut=True)
            self._begin()
        self._gap_at = self._fed
        return heard

    def _begin(self) -> None:
        self.partial, self.silent_for, self._sound, self._gap_at = "", 0.0, b"", None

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
        return heard_twice(first, self._read(self._kaldi.Result))

    def _text(self, alternative: dict[str, Any], cut: bool) -> str:
        if not (timed := alternative.get("result")):
            return str(alternative["text"])
        start = self._gap_at + GAP_MARGIN if self._gap_at is not None else -1.0
        end = self._fed - GAP_MARGIN if cut else self._fed + 1
        said = [w["word"] if start < w["start"] and w["end"] < end else LOST for w in timed]
        return " ".join([GAP] * (start > 0) + said + [LOST] * cut)


def _bytes(seconds: float) -> int:
    return 2 * round(seconds * RATE)
