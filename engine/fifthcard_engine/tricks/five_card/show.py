"""The five-card show: each kind of input goes to the file that knows what it does to a round."""

from dataclasses import replace

from ...codes import Code
from ...events import Event
from ...inputs import CodeChange, Deaf, End, Hurry, Input, Silence, Tap, Tick
from ...utterances import Utterance, Word
from . import deciding, hearing, pad, waiting
from .options import BREATH
from .phases import Checking, Collecting
from .table import CardTable


class Show(CardTable):
    """Hears rows of four cards and finds the fifth, round after round."""

    def step(self, heard: Input) -> list[Event]:
        if isinstance(heard, Silence | Tick):
            return waiting.wait(self, heard)
        self.now = heard.t
        match heard:
            case Utterance():
                return self._stamped(hearing.hear(self, heard))
            case Tap():
                return self._stamped(pad.tapped(self, heard))
            case CodeChange():
                return self._stamped(self._change_code(heard.code))
            case End() | Hurry():
                return self._stamped(waiting.hurry(self, heard))
            case Deaf(t):
                self.clock.deaf(t, self.options.forget_after)
                if isinstance(self.state, Checking):  # Its beat starts when it has been said.
                    self.enter(replace(self.state, spoken=True))
        return []

    def overhears(self, utterance: Utterance) -> bool:
        if not self.on_table:
            return False
        pause = None if utterance.t is None else self.clock.pause
        belief = self.round.belief.hear(utterance, self.scene, pause)
        repeats = utterance.says(Word.REPEAT) and belief.talk.last
        if repeats or belief.leader.row or belief.leader.claimed:
            return True
        self.clock.heard(utterance.t)
        self.round.belief = belief
        return False

    def _change_code(self, code: Code) -> list[Event]:
        self.code = code
        if self.round.tapped:
            return pad.reconsider(self)
        if self.answer:
            self.enter(Collecting())
        return deciding.consider(self, BREATH)
