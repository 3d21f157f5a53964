"""What a dialogue decides. Each event knows its name, its facts and which lines to speak."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum, StrEnum, auto
from typing import ClassVar, Literal, NamedTuple, Protocol

from .cards import Card, Row
from .inputs import Input
from .utterances import Utterance, Vocabulary


class Audience(Enum):
    PUBLIC = auto()  # The loudspeaker.
    PRIVATE = auto()  # The earpiece if one was chosen, and otherwise the loudspeaker.
    SECRET = auto()  # The earpiece or nowhere: it gives the method away.


class Nth(NamedTuple):
    """A number to be spoken as an ordinal."""

    number: int


class Name(NamedTuple):
    """An entry in one of the language file's tables of names."""

    table: str
    key: str


class Saying(NamedTuple):
    """A line of the language file by its name, with the values for its fields."""

    line: str
    audience: Audience
    values: Mapping[str, object]


def say(line: str, audience: Audience = Audience.PUBLIC, /, **values: object) -> Saying:
    return Saying(line, audience, values)


@dataclass(frozen=True)
class Event:
    """Its name and the keys of `facts` are printed as JSON: add to them, and never change them."""

    kind: ClassVar[str]
    t: float | None = field(default=None, kw_only=True)

    @property
    def name(self) -> str:
        return self.kind

    def facts(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.name != "t"}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield from ()


class Dialogue(Protocol):
    """A pure state machine: the same inputs always give the same events."""

    @property
    def over(self) -> bool: ...

    @property
    def vocabulary(self) -> Vocabulary: ...

    def start(self) -> list[Event]: ...

    def step(self, heard: Input) -> list[Event]: ...


class Skip(StrEnum):
    ECHO = auto()
    REPEAT = auto()
    CORRECTED = auto()
    EXTRA = auto()
    ASLEEP = auto()
    HOLDING = auto()
    MISS = auto()
    MENTION = auto()


@dataclass(frozen=True)
class Ignored(Event):
    kind = "ignored"
    card: Card
    reason: Skip


def ignored(utterance: Utterance, reason: Skip) -> list[Event]:
    return [Ignored(card, reason) for card in utterance.cards]


class Clearing(StrEnum):
    TIMEOUT = auto()
    START_OVER = auto()


@dataclass(frozen=True)
class Reset(Event):
    kind = "reset"
    reason: Clearing
    heard: Row = ()

    def facts(self) -> dict[str, object]:
        return {"reason": self.reason}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        if self.reason is Clearing.TIMEOUT and len(self.heard) > 1:
            yield say("timeout", Audience.PRIVATE)
        if self.reason is Clearing.START_OVER and earpiece:
            yield say("start_over", Audience.SECRET)


@dataclass(frozen=True)
class Awake(Event):
    """The cue phrase was heard."""

    kind = "awake"


@dataclass(frozen=True)
class NearMiss(Event):
    """Words came close to the phrase that it is waiting for, and did nothing."""

    kind = "near_miss"
    phrase: Literal["cue", "hold"]


@dataclass(frozen=True)
class Held(Event):
    """The answer is known and waits for the hold phrase."""

    kind = "held"
    shown: Row = ()

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        if earpiece:
            yield say("held", Audience.SECRET)
