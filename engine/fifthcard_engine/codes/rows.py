"""A row of four cards: what it signals, and what can be wrong with it."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from ..cards import Card

ROW = 4
HAND = ROW + 1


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


class PastTheDeck(ImpossibleRow):
    def __str__(self) -> str:
        return f"{' '.join(map(str, self.row))} points past the end of the deck"


def require_distinct(cards: Sequence[Card], count: int) -> None:
    if len(cards) != count:
        raise ValueError(f"expected {count} cards, got {len(cards)}")
    if len(set(cards)) != count:
        raise RepeatedCard(cards, next(card for card in cards if cards.count(card) > 1))
