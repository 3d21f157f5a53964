"""Deciding when an utterance is over, from its level, a recogniser's silence and its words."""

from collections.abc import Callable
from enum import Enum, auto

from ..audio.samples import Samples, decibels
from .recognisers import Recogniser
from .steps import SECONDS, Peak, Step

LULL = 0.19  # After words that sound finished, time to start on the answer.
SHORT_PAUSE = 0.3  # After words that sound finished.
LONG_PAUSE = 0.7
SURE_PAUSE = 1.2
BRIEF = 2.0  # Speech this short is heard so quickly that it need not be started on early.
CARD = 0.7  # The least time that one takes to say.
BACKLOG = 4.0  # Seconds of speech after which any lull is used to catch up.
TIDY_AFTER = 8.0  # Seconds without a word after which the recognisers start afresh.
LONGEST = 25.0


class Speech(Enum):
    IS_AWAITED = auto()
    GOES_ON = auto()
    PAUSES = auto()
    IS_OVER = auto()


class Segmenter:
    """Follows one utterance."""

    def __init__(self, finished: Callable[[str], bool]) -> None:
        self._finished = finished
        self._length = self._begun_at = self._paused_at = 0.0
        self._quiet_for = self._voiceless_for = 0.0  # A crowd is not quiet, but has no voice.
        self._peak = Peak()

    def is_voice(self, samples: Samples) -> bool:
        return self._peak.admits(decibels(samples))

    def after(self, step: Step, recogniser: Recogniser) -> Speech:
        self._length += SECONDS
        self._peak.add(step.level)
        self._quiet_for = 0.0 if self.is_voice(step.clean) else self._quiet_for + SECONDS
        voiced = step.stands_out and not self._quiet_for
        self._voiceless_for = 0.0 if voiced else self._voiceless_for + SECONDS
        if self._is_over(recogniser):
            return Speech.IS_OVER
        if not recogniser.begun:
            self._begun_at = self._paused_at = self._length
            return Speech.IS_AWAITED
        if self._is_lull(recogniser.partial):
            self._paused_at = self._length
            return Speech.PAUSES
        return Speech.GOES_ON

    def _is_over(self, recogniser: Recogniser) -> bool:
        silent_for = recogniser.silent_for
        if not recogniser.begun:
            return self._length > TIDY_AFTER and silent_for > 1
        if silent_for and not self._finished(recogniser.partial):
            silent_for = min(silent_for, self._voiceless_for)  # To Vosk, unknown words are silence.
        elif silent_for and self._quiet_for > SHORT_PAUSE:
            return True
        # In a crowd either sense may fail, so one of them will do if it lasts.
        less, more = sorted((silent_for, self._quiet_for))
        paused = more >= (LONG_PAUSE if less >= SHORT_PAUSE / 2 else SURE_PAUSE)
        return paused or self._length > LONGEST + (0 if silent_for else 10)

    def _is_lull(self, partial: str) -> bool:
        since = self._length - self._paused_at
        if self._quiet_for < LULL or since <= self._quiet_for + SECONDS / 2:
            return False
        if since > BACKLOG or self._quiet_for + SECONDS > SHORT_PAUSE:
            return True
        return self._length - self._begun_at > BRIEF and since > CARD and self._finished(partial)
