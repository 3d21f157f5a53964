"""What was said, as a dialogue gets it: each way to understand it, with its weight."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeVar

from .cards import Card, Part


class Word(StrEnum):
    """A meaning that carries no value. A language file gives the phrases for each."""

    TALK = auto()  # Words that are in no list.
    NOISE = auto()  # Something was said, but the recogniser has no word for it.
    LOST = auto()  # A word that missing audio may have broken.
    GAP = auto()  # Audio was missing some time before this, as it is after every spoken reply.

    LEAD_IN = auto()
    THEN = auto()
    BESIDE = auto()
    IS = auto()

    NO = auto()
    SORRY = auto()
    MEAN = auto()
    RATHER = auto()
    OOPS = auto()
    WRONG = auto()
    WAIT = auto()
    DISMAY = auto()
    NOT = auto()

    UNDO = auto()
    SWAP = auto()
    REVERSE = auto()
    RIGHT_TO_LEFT = auto()
    START_OVER = auto()
    NEW_ROUND = auto()

    YES = auto()
    REPEAT = auto()
    CUE = auto()
    REVEAL = auto()
    NEXT_TRICK = auto()
    PREVIOUS_TRICK = auto()
    MISS = auto()
    PAUSE = auto()
    RESUME = auto()

    HINT = auto()
    EXPLAIN = auto()
    SKIP = auto()
    SCORE = auto()
    STOP = auto()
    HELP = auto()
    SLOWER = auto()
    FASTER = auto()
    UNKNOWN = auto()  # "I don't know."
    WHY = auto()
    WHAT_SUIT = auto()  # "What is a suit?"
    WHAT_RANK = auto()
    WHAT_KEY = auto()
    WHAT_CLOCK = auto()
    WHAT_SIGNAL = auto()
    WHAT_STACK = auto()
    HEADS = auto()
    TAILS = auto()

    NEXT = auto()
    BACK = auto()
    TOP = auto()
    BOTTOM = auto()
    UNCUT = auto()
    AT = auto()  # Between a card and the number that it is wanted at.

    # The kinds of talk around a spectator's choice.
    WHICH_CARD = auto()
    WHICH_NUMBER = auto()
    CHOOSE = auto()
    CHANGE = auto()
    KEEP = auto()
    EXAMPLE = auto()
    RANGE = auto()
    QUANTITY = auto()
    COUNT = auto()


class Drill(StrEnum):
    READ = auto()
    ARRANGE = auto()
    DECK = auto()
    STACK = auto()
    COURSE = auto()
    SIGHT = "second-sight"


class Vocabulary(StrEnum):
    """What a dialogue listens for. The recogniser is given no more than that."""

    SHOW = auto()
    JOKER_SHOW = auto()
    CARD_DRILL = auto()
    JOKER_DRILL = auto()
    COIN_DRILL = auto()
    STACK_DRILL = auto()  # And any other question that a number answers.
    STACK_TRICK = auto()
    ANY_CARD = auto()
    ROUTINE = auto()
    SIGNALS = auto()
    SIGNAL_DRILL = auto()


@dataclass(frozen=True, slots=True)
class Fragment:
    """A rank or a suit by itself. It may be half of a card, a correction, or only talk."""

    part: Part
    broken: bool = False  # The card's name was cut short, as in "five of" or "of spades".


@dataclass(frozen=True, slots=True)
class Place:
    """A place in the row, counted from 1. None is "the last"."""

    position: int | None
    firm: bool = True  # "The third card" is firm, and a bare "third" is not.


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Sign:
    """A phrase of a verbal code, or one word of it. Parts are counted from 0."""

    part: int
    of: int
    cards: frozenset[Card]
    whole: bool = True


Token = Card | Part | Fragment | Place | Number | Sign | Word | Drill
Tokens = tuple[Token, ...]
Weights = Mapping[str, Mapping[str, float]]  # For each piece of evidence, and each meaning.
Key = TypeVar("Key", bound=Hashable)


class Reading(NamedTuple):
    """One way to understand an utterance. An utterance's weights add up to 1."""

    tokens: Tokens
    weight: float = 1.0
    # The plain words up to the end of each token, and then the rest. Cards' names are left out.
    words: tuple[tuple[str, ...], ...] = ()

    def words_of(self, index: int) -> tuple[str, ...]:
        return self.words[index] if index < len(self.words) else ()

    def before(self, index: int) -> "Reading":
        return Reading(self.tokens[:index], self.weight, self.words[:index])

    def after(self, index: int) -> "Reading":
        return Reading(self.tokens[index + 1 :], self.weight, self.words[index + 1 :])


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
    amid_talk: bool = False  # Its line of a transcript holds talk, and not only cards.
    nearly: frozenset[Word] = frozenset()  # The performer's own phrases that it came close to.
    goes_on: bool = False  # More of its line of a transcript follows.
    weights: Weights = field(default_factory=dict, repr=False)  # Its language's.

    def weigh(self, meaning: Callable[[Tokens], Key]) -> dict[Key, float]:
        """Sum the readings by what they mean, heaviest first."""
        sums: dict[Key, float] = {}
        for tokens, weight, _ in self.readings:
            key = meaning(tokens)
            sums[key] = sums.get(key, 0.0) + weight
        return dict(sorted(sums.items(), key=lambda item: -item[1]))

    def probably(self, test: Callable[[Tokens], bool]) -> bool:
        return sum(weight for tokens, weight, _ in self.readings if test(tokens)) > 0.5

    def says(self, *wanted: Token) -> bool:
        return self.probably(lambda tokens: any(token in tokens for token in wanted))

    def after_last(self, word: Word) -> "Utterance":
        """Return what follows a word that was probably said."""
        having = [reading for reading in self.readings if word in reading.tokens]
        total = sum(reading.weight for reading in having)
        rests = (r.after(len(r.tokens) - 1 - r.tokens[::-1].index(word)) for r in having)
        return replace(self, readings=tuple(r._replace(weight=r.weight / total) for r in rests))

    @property
    def cards(self) -> list[Card]:
        """Return the cards that it probably names, in order."""
        return [card for card in cards_in(self.readings[0].tokens) if self.says(card)]


def cards_in(tokens: Iterable[object]) -> tuple[Card, ...]:
    return tuple(token for token in tokens if isinstance(token, Card))


def numbers_in(tokens: Tokens) -> tuple[int, ...]:
    return tuple(token.value for token in tokens if isinstance(token, Number))


def is_murmur(tokens: Tokens) -> bool:
    return all(token in (Word.NOISE, Word.LOST, Word.GAP) for token in tokens)


def names_a_card(tokens: Tokens) -> bool:
    """Tell whether a card, or plainly part of one, was said."""
    return any(isinstance(t, Card | Part) or (isinstance(t, Fragment) and t.broken) for t in tokens)


def hints_at_a_card(tokens: Tokens) -> bool:
    """Tell whether a card was said, or a rank or a suit that is not plainly talk."""
    lone = Word.TALK not in tokens and any(isinstance(token, Fragment) for token in tokens)
    return lone or names_a_card(tokens)
