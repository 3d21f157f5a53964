"""Cutting a read-back short once it is out of date, so that its successor need not wait."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from fifthcard_engine.events import Event, Reset
from fifthcard_engine.tricks.five_card.events import Ask, CardHeard, Dropped, ReadBack
from fifthcard_grammars.replies import Line

from ..show.observer import Observer

if TYPE_CHECKING:
    from ..speech.voice import Voice


class ReadBacks(Observer):
    def __init__(self, voice: "Voice") -> None:
        self._voice = voice
        self._last: Sequence[Line] = ()

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        if isinstance(event, CardHeard | Dropped | Reset | Ask | ReadBack):
            for line in self._last:
                self._voice.withdraw(line)
            self._last = lines if isinstance(event, ReadBack) else ()
