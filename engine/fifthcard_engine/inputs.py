"""What drives a dialogue. Time arrives inside the data, so a replay repeats a live show."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeVar

from .cards import Card, Suit
from .convention import Convention


class Word(StrEnum):
    """A meaning that carries no value. A language file gives the phrases for each."""

    TALK = auto()
    NOISE = auto()  # Something was said, but the recogniser has no word for it.
    LOST = auto()  # A word that missing audio may have broken.
    GAP = auto()  # Audio was missing some time before this, as it is after every spoken reply.

    NO = auto()
    SORRY = auto()
    UNDO = auto()
    START_OVER = auto()
    REPEAT = auto()
    CUE = auto()
    REVEAL = auto()
    MISS = auto()
    PAUSE = auto()
    RESUME = auto()

    HINT = auto()
    EXPLAIN = auto()
    SKIP = auto()
    SCORE = auto()
    STOP = auto()

    NEXT = auto()
    BACK = auto()
    TOP = auto()
    BOTTOM = auto()


class Drill(StrEnum):
    READ = auto()
    ARRANGE = auto()
    DECK = auto()
    STACK = auto()


class Vocabulary(StrEnum):
    """What a dialogue listens for. The recogniser is given no more than that."""

    SHOW = auto()
    CARD_DRILL = auto()
    STACK_DRILL = auto()
    STEBBINS = auto()
    ROUTINE = auto()


@dataclass(frozen=True, slots=True)
class Half:
    """A rank or a suit by itself. `of` marks one that was plainly meant as part of a card."""

    rank: int | None = None
    suit: Suit | None = None
    of: bool = False
    runs_on: bool = False  # Talk follows at once, as in "hearts are trumps".


@dataclass(frozen=True, slots=True)
class Place:
    """The place that the next card goes to, counted from 1."""

    position: int


@dataclass(frozen=True, slots=True)
class Number:
    value: int


Token = Card | Half | Place | Number | Word | Drill
Tokens = tuple[Token, ...]
Key = TypeVar("Key", bound=Hashable)


class Reading(NamedTuple):
    """One way to understand an utterance. An utterance's weights add up to 1."""

    tokens: Tokens
    weight: float = 1.0


class Origin(Enum):
    VOICE = "voice"
    TRANSCRIPT = "transcript"
    KEYS = "keys"


@dataclass(frozen=True, slots=True)
class Utterance:
    """Words up to a pause, likeliest reading first."""

    readings: tuple[Reading, ...]
    t: float | None = None
    origin: Origin = Origin.TRANSCRIPT
    aside: bool = False  # Its transcript line holds talk, and not only cards.

    def weigh(self, meaning: Callable[[Tokens], Key]) -> dict[Key, float]:
        """Sum the readings by what they mean, heaviest first."""
        sums: dict[Key, float] = {}
        for tokens, weight in self.readings:
            key = meaning(tokens)
            sums[key] = sums.get(key, 0.0) + weight
        return dict(sorted(sums.items(), key=lambda item: -item[1]))

    def probably(self, test: Callable[[Tokens], bool]) -> bool:
        return sum(weight for tokens, weight in self.readings if test(tokens)) > 0.5

    def says(self, token: Token) -> bool:
        return self.probably(lambda tokens: token in tokens)


@dataclass(frozen=True, slots=True)
class Silence:
    """Nothing more has been said up to `t`."""

    t: float


@dataclass(frozen=True, slots=True)
class Deaf:
    """Nothing could be heard up to `t`: it was speaking, paused or without a microphone."""

    t: float


@dataclass(frozen=True, slots=True)
class End:
    """The input is over."""

    t: float | None = None


@dataclass(frozen=True, slots=True)
class Agreement:
    """The partners use this convention from now on."""

    convention: Convention
    t: float | None = None


Input = Utterance | Silence | Deaf | End | Agreement


def cards_in(tokens: Iterable[object]) -> tuple[Card, ...]:
    return tuple(token for token in tokens if isinstance(token, Card))


def numbers_in(tokens: Tokens) -> tuple[int, ...]:
    return tuple(token.value for token in tokens if isinstance(token, Number))


def names_a_card(tokens: Tokens) -> bool:
    """Tell whether a card, or plainly part of one, was said."""
    return any(isinstance(t, Card) or (isinstance(t, Half) and t.of) for t in tokens)
