"""The events of any card at any number. Whatever they say is secret."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...cards import Card
from ...events import Audience, Event, Saying, say
from ..stack.events import Cut


@dataclass(frozen=True)
class SecretCut(Cut):
    def speech(self, earpiece: bool) -> Iterator[Saying]:
        return super().speech(earpiece=True)


@dataclass(frozen=True)
class SecretBottom(Event):
    kind = "bottom"
    card: Card

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("bottom_is", Audience.SECRET, card=self.card)


@dataclass(frozen=True)
class Closed(Event):
    """The deal has begun, so the choice stands."""

    kind = "closed"
    card: Card
    position: int
