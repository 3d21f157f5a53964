"""What a dialogue decides, and the events of the show."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Protocol

from .cards import Card, Slot
from .inputs import Input, Vocabulary
from .slips import Slip


@dataclass(frozen=True)
class Event:
    t: float | None = field(default=None, kw_only=True)


class Dialogue(Protocol):
    """A pure state machine: the same inputs always give the same events."""

    @property
    def over(self) -> bool: ...

    @property
    def vocabulary(self) -> Vocabulary: ...

    def start(self) -> list[Event]: ...

    def step(self, heard: Input) -> list[Event]: ...


class Doubt(StrEnum):
    FAINT = auto()
    IMPOSSIBLE = auto()
    TOO_MANY = auto()
    UNFINISHED = auto()


class Skip(StrEnum):
    ECHO = auto()
    REPEAT = auto()
    CORRECTED = auto()
    EXTRA = auto()
    ASLEEP = auto()
    HOLDING = auto()
    MISS = auto()


class Clearing(StrEnum):
    TIMEOUT = auto()
    START_OVER = auto()


@dataclass(frozen=True)
class CardHeard(Event):
    position: int
    card: Card


@dataclass(frozen=True)
class Dropped(Event):
    """The card that was heard at this place no longer stands."""

    position: int


@dataclass(frozen=True)
class Ask(Event):
    """A question about one card or, with no position, the whole row."""

    position: int | None
    reason: Doubt
    heard: tuple[Slot, ...] = ()


@dataclass(frozen=True)
class Ignored(Event):
    card: Card
    reason: Skip


@dataclass(frozen=True)
class Reset(Event):
    reason: Clearing
    heard: tuple[Slot, ...] = ()


@dataclass(frozen=True)
class Awake(Event):
    """The cue phrase was heard."""


@dataclass(frozen=True)
class Held(Event):
    """The answer is known and waits for the hold phrase."""

    shown: tuple[Slot, ...]


@dataclass(frozen=True)
class Reveal(Event):
    shown: tuple[Slot, ...]
    card: Card
    again: bool = False  # It repeats or corrects the last reveal.


@dataclass(frozen=True)
class Miss(Event):
    """The hidden card was really `card`: a slip explains it, or one of these presets."""

    shown: tuple[Card, ...]
    card: Card
    slip: Slip
    presets: tuple[str, ...]
