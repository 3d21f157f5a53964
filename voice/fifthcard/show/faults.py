"""What can go wrong in mid-show. A fault is reported, and the show goes on."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from fifthcard_engine.events import Audience, Event, Saying, say


class Trouble(StrEnum):
    MICROPHONE = auto()
    SILENCE = auto()
    OVERFLOW = auto()
    VOICE = auto()
    LOUDSPEAKER = auto()
    EARPIECE = auto()
    LEAK = auto()
    LOG = auto()
    RECORDING = auto()
    HISTORY = auto()
    SCREEN = auto()
    FILE = auto()
    TYPING = auto()


# The line for each fault that is spoken, by its part and whether it is over.
LINES = {
    (Trouble.MICROPHONE, False): "microphone_lost",
    (Trouble.MICROPHONE, True): "microphone_back",
    (Trouble.SILENCE, False): "microphone_silent",
    (Trouble.LOUDSPEAKER, False): "loudspeaker_lost",
    (Trouble.LOG, False): "log_lost",
}


@dataclass(frozen=True)
class Fault(Event):
    part: Trouble
    message: str
    over: bool = False

    @property
    def name(self) -> str:
        return "recovered" if self.over else "fault"

    def facts(self) -> dict[str, object]:
        return {"part": self.part, "message": self.message}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        """Only a lost microphone is worth telling a whole room about."""
        line = LINES.get((self.part, self.over))
        if line == "microphone_lost":
            yield say(line, Audience.PRIVATE)
        elif line and earpiece:
            yield say(line, Audience.SECRET)


def repertory() -> Iterator[Fault]:
    return (Fault(part, "", over) for part, over in LINES)
