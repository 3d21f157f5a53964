"""A trick told beat by beat, advanced by voice. Its last beat is its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..events import Event, Saying
from ..inputs import Input
from ..phases import Phase, Trigger
from ..utterances import Tokens, Utterance, Vocabulary, Word
from .table import Move
from .trick import Trick

Beat = tuple[Move, ...]
STRIDES = {Word.NEXT: 1, Word.BACK: -1, Word.REPEAT: 0}


@dataclass(frozen=True)
class Instruction(Event):
    kind = "step"
    step: int
    of: int
    move: Move

    def facts(self) -> dict[str, object]:
        return {"step": self.step, "of": self.of}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield self.move.speech()


class Routine(Trick):
    vocabulary = Vocabulary.ROUTINE

    def __init__(self, beats: Sequence[Beat]) -> None:
        super().__init__()
        self.beats = beats
        self._index = 0

    def start(self) -> list[Event]:
        return self._tell(self._index)

    def reveal(self) -> list[Event]:
        self.advance(Trigger.RELEASE)
        self._index = len(self.beats) - 1
        return self._tell(self._index)

    @property
    def spent(self) -> bool:
        return self._index == len(self.beats) - 1

    def go(self) -> Word:
        return Word.REVEAL if self.phase is Phase.HOLDING else Word.NEXT

    def back(self) -> Word | None:
        return Word.BACK if self._index else None

    def repertory(self) -> Iterator[Event]:
        return (event for index in range(len(self.beats)) for event in self._tell(index))

    def step(self, heard: Input) -> list[Event]:
        if not isinstance(heard, Utterance):
            return []
        command, share = next(iter(heard.weigh(_command).items()))
        if command is None or share <= 0.5:
            return []
        self.now = heard.t
        stride = -self._index if command is Word.START_OVER else STRIDES.get(command)
        if stride is None or self._index + stride == len(self.beats):
            self.over = True
            return []
        if stride == 0 and self.phase is not Phase.HOLDING:
            return self._tell(self._index)
        if command is Word.BACK and self.phase is Phase.HOLDING:
            stride = 0  # The held beat has not been told, so the one before it is the last heard.
        self.advance(Trigger.ENTRY)
        if self._index + stride == len(self.beats) - 1:
            self.advance(Trigger.ANSWER)
            return []
        self._index = max(0, self._index + stride)
        return self._tell(self._index)

    def _tell(self, index: int) -> list[Event]:
        moves = self.beats[index]
        return self._stamped([Instruction(index + 1, len(self.beats), move) for move in moves])


def _command(tokens: Tokens) -> Word | None:
    """A command stands alone, so that "put it back" and "next to you" are patter."""
    said = set(tokens) - {Word.NOISE, Word.GAP, Word.LEAD_IN}
    commands = (*STRIDES, Word.START_OVER, Word.STOP)
    return next((word for word in commands if said == {word}), None)
