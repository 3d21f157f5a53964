"""How a performer wants the show run, and the waits that are not theirs to choose."""

from dataclasses import dataclass
from enum import StrEnum, auto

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


@dataclass(frozen=True, slots=True)
class ShowOptions:
    remind_after: float = 8.0
    forget_after: float = 30.0
    read_back: ReadingBack = ReadingBack.DOUBT
    cued: bool = False
    held: bool = False
    private: bool = False  # The audience hears no question or read-back.
