"""What drives a dialogue. Time arrives inside the data, so a replay repeats a live show."""

from dataclasses import dataclass
from enum import StrEnum, auto

from .cards import Card
from .codes import Code
from .utterances import Utterance


class Button(StrEnum):
    CARD = auto()
    FIX = auto()  # A card for a place. It may swap with another, and the answer waits for Reveal.
    HALT = auto()  # The performer was away, so no answer that was on its way may go out by itself.
    UNDO = auto()
    WAIT = auto()  # Stops a read-back or a countdown, and keeps the row.
    START_OVER = auto()
    REVEAL = auto()
    GO = auto()  # This and the next are a clicker's. The programme gives them their meaning.
    BACK = auto()


@dataclass(frozen=True, slots=True)
class Tap:
    """A press on the pad. A card with no position goes to the next empty place."""

    button: Button
    card: Card | None = None
    position: int | None = None
    t: float | None = None


@dataclass(frozen=True, slots=True)
class Give:
    """The pad's answer to one of the trick's needs."""

    need: str
    values: tuple[Card | int, ...] = ()
    t: float | None = None


@dataclass(frozen=True, slots=True)
class Silence:
    """Nothing more has been said up to `t`."""

    t: float


@dataclass(frozen=True, slots=True)
class Deaf:
    """The time up to `t` does not count: it was speaking, paused or without a microphone."""

    t: float


@dataclass(frozen=True, slots=True)
class Tick:
    """It is `t`, whatever was heard. The pad's countdown runs on this, in a pause or a din."""

    t: float


@dataclass(frozen=True, slots=True)
class End:
    """The input is over."""

    t: float | None = None


@dataclass(frozen=True, slots=True)
class Hurry:
    """Whatever is waiting for more words must wait no longer."""

    t: float | None = None


@dataclass(frozen=True, slots=True)
class CodeChange:
    """The partners use this code from now on."""

    code: Code
    t: float | None = None


@dataclass(frozen=True, slots=True)
class Jump:
    """Begin this trick of the act, counted from 1."""

    number: int
    t: float | None = None


Input = Utterance | Tap | Give | Jump | Silence | Deaf | Tick | End | Hurry | CodeChange
