"""A trick told beat by beat, advanced by voice."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..events import Event
from ..inputs import Input, Tokens, Utterance, Vocabulary, Word
from .table import Move

Beat = tuple[Move, ...]
STRIDES = {Word.NEXT: 1, Word.BACK: -1, Word.REPEAT: 0}


@dataclass(frozen=True)
class Step(Event):
    number: int
    of: int
    move: Move


class Routine:
    vocabulary = Vocabulary.ROUTINE

    def __init__(self, beats: Sequence[Beat]) -> None:
        self.over = False
        self._beats = beats
        self._index = 0

    def start(self) -> list[Event]:
        return self._tell(None)

    def step(self, heard: Input) -> list[Event]:
        if not isinstance(heard, Utterance):
            return []
        command, share = next(iter(heard.weigh(_command).items()))
        if command is None or share <= 0.5:
            return []
        stride = -self._index if command is Word.START_OVER else STRIDES.get(command)
        if stride is None or self._index + stride == len(self._beats):
            self.over = True
            return []
        self._index = max(0, self._index + stride)
        return self._tell(heard.t)

    def _tell(self, t: float | None) -> list[Event]:
        number, of = self._index + 1, len(self._beats)
        return [Step(number, of, move, t=t) for move in self._beats[self._index]]


def _command(tokens: Tokens) -> Word | None:
    """A command stands alone, so that "put it back" and "next to you" are patter."""
    said = set(tokens) - {Word.NOISE, Word.GAP}
    commands = (*STRIDES, Word.START_OVER, Word.STOP)
    return next((word for word in commands if said == {word}), None)
