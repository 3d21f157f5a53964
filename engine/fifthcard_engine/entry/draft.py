"""One reading of the row so far."""

from enum import StrEnum, auto
from typing import NamedTuple

from ..cards import DECK, Card, Row


class Scene(NamedTuple):
    """What a dialogue tells the entry of cards about its trick."""

    length: int
    deck: frozenset[Card] = frozenset(DECK)
    cued: bool = False
    held: bool = False
    asleep: bool = False  # No new row can begin.
    answering: bool = False  # A card was asked for, so none is named in passing.


class Latest(StrEnum):
    """What last happened to the row."""

    ADDED = auto()
    HALF_ADDED = auto()  # A rank or a suit waits for the other.
    MENDED = auto()
    REPEATED = auto()
    REMOVED = auto()
    REORDERED = auto()
    MENTIONED = auto()
    ASKED = auto()  # The next card is the reply, for the place in focus.
    ASKED_ALL = auto()  # The next card begins the row again.


class Draft(NamedTuple):
    row: Row = ()
    focus: int = -1  # The index of the place that was last spoken of.
    latest: Latest = Latest.ADDED
    disowned: bool = False  # A correction has been announced, and its card is still to come.
    mirrored: bool = False  # The row is being read from right to left.
    corrects: bool = False  # It is the row that was just revealed, changed.
    claimed: Card | None = None  # What someone says that the last hidden card really was.

    @classmethod
    def of(cls, row: Row, latest: Latest = Latest.ADDED) -> "Draft":
        return cls(row, len(row) - 1, latest)

    @property
    def asked(self) -> bool:
        return self.latest in (Latest.ASKED, Latest.ASKED_ALL)

    @property
    def open(self) -> bool:
        """Tell whether the speaker is in the middle of something."""
        awaited = self.asked or self.latest in (Latest.HALF_ADDED, Latest.REMOVED)
        return bool(self.row) and (self.disowned or awaited)
