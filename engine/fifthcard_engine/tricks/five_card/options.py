"""How a performer wants the show run, and the waits that are not theirs to choose."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from ...entry import SILENCES

BREATH = 0.6  # A row in doubt may yet be corrected unasked.
STALL = SILENCES[1]  # A row that may be a card short waits this long for it.
BEAT = 2.0  # From a read-back, or the tap that fills a row, to the reveal.
UNSPOKEN = 3.0  # Stands for the time that a read-back would have taken to say.
REVEAL_LASTS = 1.5  # Whoever reads the row again sooner than this has not heard the reveal.
LONGEST_CHAT = 120.0


class ReadingBack(StrEnum):
    DOUBT = auto()
    ALWAYS = auto()
    NEVER = auto()


class Between(NamedTuple):
    """The values that a performer may give an option."""

    least: float
    most: float


Seconds = Annotated[float, Between(1, 3600)]


@dataclass(frozen=True, kw_only=True)
class Preferences:
    """A field here is thereby a setting, a key of an act and a key of the log."""

    remind_after: Seconds = 8.0
    forget_after: Seconds = 30.0
    read_back: ReadingBack = ReadingBack.DOUBT


@dataclass(frozen=True, kw_only=True)
class ShowOptions(Preferences):
    cued: bool = False
    held: bool = False
    private: bool = False  # The audience hears no question or read-back.
