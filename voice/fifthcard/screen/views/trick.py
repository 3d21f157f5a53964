"""A view follows one trick, and keeps copies that the server's thread can safely read."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fifthcard_engine.codes import ROW
from fifthcard_engine.events import Audience, Event
from fifthcard_engine.tricks.five_card.events import Countdown
from fifthcard_grammars.replies import Line

Json = dict[str, Any]
ANSWERS = ("reveal", "cut")  # The events that the performer may have to act on later.


class Sentence(NamedTuple):
    text: str
    secret: bool = False


def sentences(lines: Sequence[Line]) -> list[Sentence]:
    return [Sentence(line.text, line.audience is Audience.SECRET) for line in lines]


def bar(countdown: Countdown | None) -> Json | None:
    return {"from": countdown.t, "seconds": countdown.seconds} if countdown else None


class TrickView:
    """An empty view. It is all that the audience sees of a covert trick."""

    def __init__(self) -> None:
        # These stay in sight on the phone, whatever else it has to say.
        self.answer: list[Sentence] = []
        self.instruction: list[Sentence] = []

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        """Follow an event."""

    def voiced(self, reveal: Event) -> None:
        """The card's name is sounding, so the audience may see it."""

    def stepped(self) -> None:
        """Look at the trick again."""

    def audience(self) -> Json:
        """Build this from its own few fields, never by filtering the performer's."""
        return {"cards": [None] * ROW, "fifth": None}

    def performer(self) -> Json:
        return {"hasRow": False, "places": [], "fifth": None, "revealed": False}
