"""One stream of sound through a network that takes only whole stretches of it."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from fifthcard_grammars.interpreter import weighed
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.notation import GAP, LOST

from ....audio.samples import Samples, decibels
from ...steps import SECONDS, STEP, Peak, Step
from .. import GAP_MARGIN, Alternatives, Recogniser
from .paths import MOST_TEXTS

SPEECH = 3  # Steps that must stand out from the noise before speech has begun.
RUN_UP = round(1.5 / SECONDS)
MARGIN = round(0.3 / SECONDS)  # Heard before the voice.
RUN_OUT = round(0.6 / SECONDS)  # From the end of the voice to the end of a stretch's `after`.
CONTEXT, TAIL = round(1.3 / SECONDS), round(0.25 / SECONDS)  # Of its `before`, and the quiet in it.
# Past these lengths the words are settled, so that a long speech costs no more than its pieces.
# The first is for clear words that end a phrase, and the second for any that do.
SHORT, LONG_ENOUGH, TOO_LONG = (round(seconds / SECONDS) for seconds in (2, 6, 10))
LOUDNESS = -18.0  # Of the loudest step, as the network gets it.
NOTHING: Alternatives = (("", 1.0),)


class Stretch(NamedTuple):
    before: Samples  # The last of the speech that is already in words, if that ended in a phrase.
    sound: Samples
    after: Samples  # The room's own noise, for a network that cannot bear to stop short.
    voiced: list[int]  # The steps in which the voice is heard.
    goes_on: bool  # It begins as the one before did, and is longer.


class Transcript(NamedTuple):
    alternatives: Alternatives
    ends_in_phrase: bool = False


Search = Callable[[Stretch], Transcript]


@dataclass(frozen=True)
class SteeredModel:
    search: Callable[[Lexicon], Search]
    shortest: int = LONG_ENOUGH  # Steps. One that hears what came before can do with `SHORT`.

    def knows(self, word: str) -> bool:
        return word.replace("'", "").isalpha()

    def recogniser(self, lexicon: Lexicon, doubtful: Callable[[Alternatives], bool]) -> Recogniser:
        return SteeredRecogniser(self.search(lexicon), doubtful, self.shortest)


class SteeredRecogniser:
    """Hears the utterance so far at each pause, so that little is left to do at its end."""

    def __init__(
        self, search: Search, doubtful: Callable[[Alternatives], bool], shortest: int
    ) -> None:
        self._search, self._doubtful, self._shortest = search, doubtful, shortest
        self._before = self._last_words = np.zeros(0, np.float32)
        self._room: deque[Step] = deque(maxlen=RUN_OUT)
        self._begin()

    def _begin(self) -> None:
        self._settled = NOTHING
        self._steps: list[Step] = []  # Since the words that are settled.
        self._latest, self._heard = Transcript(NOTHING), range(0)  # And the steps that it is of.
        self._peak, self.silent_for, self.begun = Peak(), 0.0, False
        self._since_gap: int | None = None

    @property
    def partial(self) -> str:
        return f"{self._settled[0][0]} {self._latest.alternatives[0][0]}".strip()

    def feed(self, step: Step) -> None:
        self._steps.append(step)
        self._peak.add(step.level)
        self.begun = self.begun or sum(each.stands_out for each in self._steps) >= SPEECH
        self.silent_for = 0.0 if self._is_voice(step) else self.silent_for + SECONDS

    def wait(self) -> None:
        if not self._steps[-1].stands_out:
            self._room.append(self._steps[-1])
        if self._since_gap is not None:
            self._since_gap += len(self._steps[:-RUN_UP])
        del self._steps[:-RUN_UP]
        self._peak = Peak(step.level for step in self._steps)

    def catch_up(self) -> None:
        voiced = [index for index, step in enumerate(self._steps) if self._is_voice(step)]
        if not voiced or (voiced[-1] < self._heard.stop and self._is_heard_out()):
            return
        heard = range(max(0, voiced[0] - MARGIN), len(self._steps))
        room = list(self._room)[len(self._steps) - voiced[-1] :]
        goes_on = bool(self._heard) and heard.start == self._heard.start
        sound, after = np.split(_sound(self._steps[heard.start :] + room), [len(heard) * STEP])
        self._latest = self._search(Stretch(self._before, sound, after, voiced, goes_on))
        self._heard = heard
        self._last_words = sound[: (voiced[-1] + TAIL - heard.start) * STEP][-CONTEXT * STEP :]
        enough = LONG_ENOUGH if self._latest.ends_in_phrase else TOO_LONG
        if len(heard) > (self._shortest if self._is_clear() else enough):
            self._settle()

    def close(self) -> Alternatives:
        self.catch_up()
        self._settle()
        heard = self._settled
        self._begin()
        return heard

    def cut(self) -> Alternatives:
        heard, in_a_word = NOTHING, self.silent_for < GAP_MARGIN
        if self.begun:
            heard = _changed(self.close(), lambda said: [*said[: -1 if in_a_word else None], LOST])
        self._begin()
        self._since_gap = 0
        return heard

    def _settle(self) -> None:
        latest = self._latest.alternatives
        self._before = self._last_words if self._latest.ends_in_phrase else self._last_words[:0]
        if self._since_gap is not None:
            early = self._steps[: max(0, round(GAP_MARGIN / SECONDS) - self._since_gap)]
            lost = [LOST] * any(map(self._is_voice, early))
            latest = _changed(latest, lambda said: said and [GAP, *lost, *said[len(lost) :]])
        self._settled, self._since_gap = _in_turn(self._settled, latest), None
        self._steps = self._steps[-2:]
        self._latest, self._heard = Transcript(NOTHING), range(0)

    def _is_heard_out(self) -> bool:
        """The faint end of a word may have come after the last hearing, and settle a doubt."""
        return self._is_clear() or len(self._steps) - self._heard.stop < MARGIN

    def _is_clear(self) -> bool:
        return self._latest.ends_in_phrase and not self._doubtful(self._latest.alternatives)

    def _is_voice(self, step: Step) -> bool:
        return step.stands_out and self._peak.admits(step.level)


def _sound(steps: list[Step]) -> Samples:
    gain = 10 ** ((LOUDNESS - max(decibels(step.raw) for step in steps)) / 20)
    return np.concatenate([step.raw for step in steps]) * np.float32(gain)


def _in_turn(first: Alternatives, second: Alternatives) -> Alternatives:
    pairs = [(f"{a} {b}", math.log(v * w)) for a, v in first for b, w in second]
    return weighed(pairs)[:MOST_TEXTS]


def _changed(heard: Alternatives, change: Callable[[list[str]], list[str]]) -> Alternatives:
    return weighed([(" ".join(change(text.split())), math.log(w)) for text, w in heard])
