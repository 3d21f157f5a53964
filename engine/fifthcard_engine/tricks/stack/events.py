"""The events of a stacked deck."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from ...cards import DECK, Card
from ...events import Audience, Event, Held, Saying, say
from ...stacks import SIZE, Sighting, Stack


class WhyUnclear(StrEnum):
    AGAIN = auto()
    CHOICE = auto()
    IN_RANGE = auto()
    NEW_CARD = auto()


@dataclass(frozen=True)
class BottomWanted(Event):
    kind = "prompt"
    may_be_uncut: bool = False

    def facts(self) -> dict[str, object]:
        return {}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("bottom_or_uncut" if self.may_be_uncut else "bottom", Audience.SECRET)
        if not earpiece:
            yield say("bottom_in_public")


@dataclass(frozen=True)
class BottomKnown(Event):
    kind = "bottom"
    card: Card

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("bottom_is", Audience.SECRET, card=self.card)
        yield say("request", Audience.PRIVATE)


@dataclass(frozen=True)
class Unclear(Event):
    kind = "ask"
    reason: WhyUnclear
    choices: tuple[Card | int, ...] = ()

    def facts(self) -> dict[str, object]:
        return {"position": None, **super().facts()}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        choices = dict(zip(("first", "second"), self.choices, strict=False))
        yield say(self.reason, Audience.PRIVATE, **choices)
        if self.reason is WhyUnclear.CHOICE and all(isinstance(each, int) for each in self.choices):
            yield say("digits", Audience.PRIVATE)


@dataclass(frozen=True)
class Found(Event):
    kind = "reveal"
    sighting: Sighting
    by_card: bool  # The card was named and its place is the news.

    def facts(self) -> dict[str, object]:
        return {"position": self.sighting.position, "card": self.sighting.card}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        line = "found" if self.by_card else "top" if self.sighting.position == 1 else "at"
        yield say(line, card=self.sighting.card, position=self.sighting.position)


@dataclass(frozen=True)
class Cut(Event):
    """Where to cut so that a card lies at a number."""

    kind = "cut"
    card: Card
    position: int
    bottom: Card
    depth: int | None  # How many cards to cut, if the last bottom card was known.

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("placing", Audience.SECRET, card=self.card, position=self.position)
        if self.depth == 0:
            yield say("no_cut", Audience.SECRET)
        else:
            yield say("cut_to", Audience.SECRET, bottom=self.bottom)
        if self.depth:
            yield say("cut_depth", Audience.SECRET, depth=self.depth)
        if not earpiece:
            yield say("request", Audience.PRIVATE)


def repertory(stack: Stack) -> Iterator[Event]:
    """Yield events that between them hold every sentence that must be ready at once."""
    yield from (BottomWanted(), BottomWanted(may_be_uncut=True), Held())
    yield from (Unclear(problem) for problem in WhyUnclear if problem is not WhyUnclear.CHOICE)
    for number, card in enumerate(DECK, 1):
        yield BottomKnown(card)
        yield Cut(card, number, card, number - 1)
        yield Cut(card, number, card, None)
        yield from (Unclear(WhyUnclear.CHOICE, (each, each)) for each in (card, number))
        for position in range(1, SIZE + 1):
            yield from (Found(Sighting(stack, card, position), by) for by in (False, True))
