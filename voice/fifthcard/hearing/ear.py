"""Sound in, timed utterances and silences out. A microphone and a recording share this path."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from fifthcard_engine.inputs import Origin, Silence, Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.phrases import phrase_list

from ..audio.denoise import HOP, Denoiser
from ..audio.samples import RATE, Block, Samples
from ..errors import BadInput
from .recogniser import Alternatives, Recogniser

STEP = 3 * HOP  # 48 ms


class Ear:
    def __init__(
        self, model: Any, interpreter: Interpreter, vocabulary: Callable[[], Vocabulary]
    ) -> None:
        self._model, self._interpreter, self._vocabulary = model, interpreter, vocabulary
        self._denoise = Denoiser()
        self._waiting: Samples = np.zeros(0, np.float32)
        self._previous, self._in_dropout = self._waiting, False
        self._seconds = 0.0
        self._listen_for(vocabulary())

    @property
    def t(self) -> float:
        return round(self._seconds, 3)

    @property
    def partial(self) -> str:
        return self._recogniser.partial

    def hear(self, block: Block) -> Iterator[Heard | Silence]:
        if block.after_gap:
            yield from self.cut()
        self._waiting = np.concatenate([self._waiting, block.samples])
        while len(self._waiting) >= STEP:
            if self._vocabulary() != self._listening_for:
                self._listen_for(self._vocabulary())
            step, self._waiting = self._waiting[:STEP], self._waiting[STEP:]
            self._seconds += STEP / RATE
            if self._dropped_out(step):
                yield from self._timed(self._recogniser.cut())
            else:
                yield from self._timed(self._recogniser.feed(self._denoise(step)))
            if not self._recogniser.busy:
                yield Silence(self.t)

    def cut(self) -> Iterator[Heard]:
        """Close what was being said, because the sound that follows will not join on to it."""
        self.skip(len(self._waiting) / RATE)
        self._waiting = self._waiting[:0]
        yield from self._timed(self._recogniser.cut())

    def skip(self, seconds: float) -> None:
        self._seconds += seconds

    def finish(self) -> Iterator[Heard]:
        self.skip(len(self._waiting) / RATE)
        padded = np.pad(self._waiting, (0, 2 * STEP - len(self._waiting)))
        yield from self._timed(self._recogniser.feed(self._denoise(padded)))
        yield from self._timed(self._recogniser.flush())

    def _dropped_out(self, step: Samples) -> bool:
        """Notice a voice that turns to pure zeros in mid-word, as a failing radio microphone's."""
        if step[-HOP:].any():
            self._in_dropout = False
        elif self._recogniser.busy:
            last_sound = np.trim_zeros(np.concatenate([self._previous, step]), "b")[-HOP // 2 :]
            self._in_dropout = self._recogniser.is_voice(last_sound)
        self._previous = step
        return self._in_dropout

    def _timed(self, alternatives: Alternatives) -> list[Heard]:
        return [Heard(alternatives, self.t, Origin.VOICE)] if alternatives else []

    def _listen_for(self, vocabulary: Vocabulary) -> None:
        lexicon = self._interpreter.lexicon(vocabulary)
        for phrase in lexicon.own.values():
            if lacking := [word for word in phrase if self._model.vosk_model_find_word(word) < 0]:
                raise BadInput(
                    f"The speech model does not know the word {lacking[0]!r} in "
                    f"{' '.join(phrase)!r}. Choose other words, and spell numbers out."
                )
        self._listening_for = vocabulary
        self._recogniser = Recogniser(
            self._model,
            phrase_list(lexicon),
            lambda text: self._interpreter.sounds_finished(text, vocabulary),
            lambda alternatives: self._interpreter.sounds_doubtful(alternatives, vocabulary),
        )
