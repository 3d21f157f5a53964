"""What every code is: a way for four cards to stand for a fifth."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple

from ..cards import DECK, Card

ROW = 4


class Coin(StrEnum):
    HEADS = auto()
    TAILS = auto()


class Secret(NamedTuple):
    """All that a row signals."""

    card: Card
    coin: Coin | None = None


class Slip(StrEnum):
    """Why a row and a card do not match: the mistakes that people really make."""

    WRONG_OF_PAIR = "wrong-of-pair"
    BACKWARDS = "backwards"
    KEY_PLACE = "key-place"
    WRONG_SUIT = "wrong-suit"
    TIE_BREAK = "tie-break"
    ACE = "ace"
    WRAP = "wrap"
    SWAPPED = "swapped"
    COUNT = "count"
    WRONG_HIDDEN = "wrong-hidden"
    FROM_ONE = "from-one"
    BY_RANK = "by-rank"
    SIGNAL = "signal"
    REMAINDER = "remainder"
    NOT_STRUCK = "not-struck"
    COIN = "coin"


class ImpossibleRow(ValueError):
    """No hand is arranged this way. `card` is the one that gives it away."""

    def __init__(self, row: Sequence[Card], card: Card) -> None:
        super().__init__(row, card)
        self.row, self.card = tuple(row), card

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.row))} points at {self.card}, one of its own cards"


class RepeatedCard(ImpossibleRow):
    """The same card was given twice."""

    def __str__(self) -> str:
        return f"{self.card} appears twice in {' '.join(map(str, self.row))}"


class Worked(ABC):
    """The steps between a row and what it signals, for showing to a learner."""

    __slots__ = ()
    shown: tuple[Card, ...]
    hidden: Card

    @property
    def secret(self) -> Secret:
        return Secret(self.hidden)

    @property
    @abstractmethod
    def topics(self) -> tuple[str, ...]:
        """Name what this row exercises, so that practice can return to what is weak."""


class Code(ABC):
    """A code is immutable, and equal to any other that arranges every hand alike."""

    __slots__ = ()
    deck: ClassVar[tuple[Card, ...]] = DECK
    coins: ClassVar[tuple[Coin | None, ...]] = (None,)  # What else a row may have to signal.

    @property
    def has_jokers(self) -> bool:
        return len(self.deck) > len(DECK)

    @abstractmethod
    def decode(self, row: Sequence[Card]) -> Secret:
        """Return what a row signals, or raise ImpossibleRow."""

    @abstractmethod
    def working(self, row: Sequence[Card]) -> Worked:
        """Return the steps from a row to what it signals, or raise ImpossibleRow."""

    @abstractmethod
    def rows(self, hand: Sequence[Card], coin: Coin | None = None) -> list[tuple[Card, ...]]:
        """Return every correct row for five cards. With no coin given, those of either side."""

    @abstractmethod
    def arranging_slip(self, row: Sequence[Card], meant: Secret) -> Slip:
        """Name the slip of someone who laid out a row that does not signal what they meant."""

    def arranging_slips(self, row: Sequence[Card], meant: Secret) -> list[Slip]:
        """Name every slip that would explain such a row, the likeliest first."""
        return [self.arranging_slip(row, meant)]

    @abstractmethod
    def reading_slip(self, row: Sequence[Card], named: Secret) -> Slip:
        """Name the slip of someone who read a correct row and gave the wrong answer."""

    def signals(self, row: Sequence[Card], card: Card) -> bool:
        """Tell whether a row stands for this card."""
        try:
            return {*row} <= {*self.deck} and self.decode(row).card == card
        except ImpossibleRow:
            return False


def require_distinct(cards: Sequence[Card], count: int) -> None:
    if len(cards) != count:
        raise ValueError(f"expected {count} cards, got {len(cards)}")
    if len(set(cards)) != count:
        raise RepeatedCard(cards, next(card for card in cards if cards.count(card) > 1))
