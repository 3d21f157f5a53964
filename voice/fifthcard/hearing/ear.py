"""Sound in, timed utterances and silences out. A microphone and a recording share this path."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np

from fifthcard_engine.inputs import Silence
from fifthcard_engine.utterances import Origin, Vocabulary
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.lexicon import Lexicon

from ..audio.denoise import HOP
from ..audio.samples import RATE, Block, Samples
from ..errors import BadInput
from .fusion import fused
from .recognisers import Alternatives, Model
from .segmenter import Segmenter, Speech
from .steps import SECONDS, STEP, Step, Steps

RUN_OUT = 10  # Steps of silence that bring the last word through a recogniser.
LONGEST_DOUBT = 3.0  # Seconds for which a wordless sound may pass for a voice.


class Ear:
    def __init__(
        self,
        models: Mapping[str, Model],
        interpreter: Interpreter,
        vocabulary: Callable[[], Vocabulary],
        fuse: Callable[[Mapping[str, Alternatives], Lexicon], Alternatives] = fused,
    ) -> None:
        """The first of the `models` tells when speech begins and ends."""
        self._fuse = fuse
        self._models, self._interpreter, self._vocabulary = models, interpreter, vocabulary
        self._steps = Steps()
        self._waiting: Samples = np.zeros(0, np.float32)
        self._previous, self._in_dropout = self._waiting, False
        self._seconds = self._wordless = 0.0
        self._listen_for(vocabulary())

    @property
    def t(self) -> float:
        return round(self._seconds, 3)

    @property
    def partial(self) -> str:
        return self._first.partial

    def hear(self, block: Block) -> Iterator[Heard | Silence]:
        if block.after_gap:
            yield from self.cut()
        self._waiting = np.concatenate([self._waiting, block.samples])
        while len(self._waiting) >= STEP:
            if self._interpreter.lexicon(self._vocabulary()) is not self._lexicon:
                self._listen_for(self._vocabulary())
            samples, self._waiting = self._waiting[:STEP], self._waiting[STEP:]
            self._seconds += SECONDS
            yield from self._cut() if self._dropped_out(samples) else self._feed(samples)
            if self._is_silent():
                yield Silence(self.t)

    def cut(self) -> Iterator[Heard]:
        """Close what was being said, because the sound that follows will not join on to it."""
        self.skip(len(self._waiting) / RATE)
        self._waiting = self._waiting[:0]
        yield from self._cut()

    def skip(self, seconds: float) -> None:
        self._seconds += seconds

    def finish(self) -> Iterator[Heard]:
        self.skip(len(self._waiting) / RATE)
        padded = np.pad(self._waiting, (0, RUN_OUT * STEP - len(self._waiting)))
        for samples in padded.reshape(-1, STEP):
            yield from self._feed(samples)
        yield from self._close()

    def _is_silent(self) -> bool:
        """In a crowd the first word may be slow to come, and a reveal must not run over a "no"."""
        self._wordless = self._wordless + SECONDS if self._steps.lively else 0.0
        return not self._first.begun and not 0 < self._wordless < LONGEST_DOUBT

    def _feed(self, samples: Samples) -> Iterator[Heard]:
        for step in self._steps(samples, may_rest=not self._first.begun):
            yield from self._follow(step)

    def _follow(self, step: Step) -> Iterator[Heard]:
        for recogniser in self._recognisers.values():
            recogniser.feed(step)
        match self._segmenter.after(step, self._first):
            case Speech.IS_AWAITED:
                for recogniser in self._recognisers.values():
                    recogniser.wait()
            case Speech.PAUSES:
                for recogniser in self._recognisers.values():
                    recogniser.catch_up()
            case Speech.IS_OVER:
                yield from self._close()

    def _close(self) -> list[Heard]:
        if not self._first.begun:  # The others would only put words to the room's noise.
            return self._heard({next(iter(self._recognisers)): self._first.close()})
        return self._heard({name: each.close() for name, each in self._recognisers.items()})

    def _cut(self) -> list[Heard]:
        begun = self._first.begun
        readings = {name: each.cut() for name, each in self._recognisers.items()}
        return self._heard(readings if begun else {})

    def _heard(self, readings: Mapping[str, Alternatives]) -> list[Heard]:
        self._segmenter = Segmenter(self._sounds_finished)
        if not any(text for alternatives in readings.values() for text, _ in alternatives):
            return []
        return [Heard(self._fuse(readings, self._lexicon), self.t, Origin.VOICE)]

    def _dropped_out(self, step: Samples) -> bool:
        """Notice a voice that turns to pure zeros in mid-word, as a failing radio microphone's."""
        if step[-HOP:].any():
            self._in_dropout = False
        elif self._first.begun:
            last_sound = np.trim_zeros(np.concatenate([self._previous, step]), "b")[-HOP // 2 :]
            self._in_dropout = self._segmenter.is_voice(last_sound)
        self._previous = step
        return self._in_dropout

    def _listen_for(self, vocabulary: Vocabulary) -> None:
        lexicon = self._interpreter.lexicon(vocabulary)
        for phrase in map(lexicon.spelt, (*lexicon.own, *lexicon.signs)):
            for word in phrase.split():
                if not any(model.knows(word) for model in self._models.values()):
                    raise BadInput(
                        f"The speech model does not know the word {word!r} in "
                        f"{phrase!r}. Choose other words, and spell numbers out."
                    )
        self._listening_for, self._lexicon = vocabulary, lexicon
        self._recognisers = {
            name: model.recogniser(lexicon, self._sounds_doubtful)
            for name, model in self._models.items()
        }
        self._first = next(iter(self._recognisers.values()))
        self._segmenter = Segmenter(self._sounds_finished)

    def _sounds_finished(self, text: str) -> bool:
        return self._interpreter.sounds_finished(text, self._listening_for)

    def _sounds_doubtful(self, alternatives: Alternatives) -> bool:
        return self._interpreter.sounds_doubtful(alternatives, self._listening_for)
