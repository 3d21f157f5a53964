"""A line that stops at a `[wait]`, and the line that follows a miss.

Only whoever words a line knows where it stops. They tell the programme, which then decides whether
the rest is said, and when.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .cards import Card
from .events import Event, Saying, say
from .inputs import Button, Input, Tap
from .utterances import Utterance, Word


@dataclass(frozen=True)
class Waiting(Event):
    """The line has stopped, until the hold phrase, a click or a tap."""

    kind = "waiting"


@dataclass(frozen=True)
class Continued(Event):
    """The line goes on, as far as its next wait."""

    kind = "continued"
    again: bool = False  # It only repeats what it said last.

    def facts(self) -> dict[str, object]:
        return {"again": True} if self.again else {}


@dataclass(frozen=True)
class Abandoned(Event):
    """The show has moved on, so the rest of the line is never said."""

    kind = "abandoned"


@dataclass(frozen=True)
class AfterMiss(Event):
    kind = "after_miss"
    card: Card  # The true one.

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("after_miss", card=self.card)


def with_after_miss(events: Iterable[Event]) -> Iterator[Event]:
    """The audience's line comes first, since the performer's is long."""
    for event in events:
        if event.name == "miss" and isinstance(card := event.facts()["card"], Card):
            yield AfterMiss(card, t=event.t)
        yield event


def commands(heard: Input, *words: Word) -> bool:
    """Tell whether one of these was said with no patter, and no card, around it."""
    if not isinstance(heard, Utterance):
        return False
    return heard.says(*words) and not (heard.says(Word.TALK) or heard.cards)


def withdraws(heard: Input) -> bool:
    if isinstance(heard, Tap):
        return heard.button in (Button.UNDO, Button.START_OVER)
    return commands(heard, Word.UNDO, Word.START_OVER, Word.NEW_ROUND)
