"""The arithmetic of Kleber's code, on bare numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...cards import DECK, JOKERS
from ..rows import HAND, Coin

NUMBERED = DECK + JOKERS
NUMBERS = {card: number for number, card in enumerate(NUMBERED, 1)}

Order = tuple[int, ...]  # For each place of a row, how many of its cards are lower.
Orders = Mapping[Coin | None, tuple[Order, ...]]  # For each side, those that signal 0, 1, 2...


@dataclass(frozen=True, slots=True)
class Sums:
    """The arithmetic of one row. It is the same for a deck of any size."""

    row: tuple[int, ...]
    signal: int
    coin: Coin | None = None

    @property
    def order(self) -> Order:
        return order_of(self.row)

    @property
    def extra(self) -> int:
        return HAND - sum(self.row) % HAND

    @property
    def place(self) -> int:
        """Return the hidden card's place in a deck that lacks the four shown."""
        return HAND * self.signal + self.extra

    @property
    def hidden(self) -> int:
        number = self.place
        for shown in sorted(self.row):
            number += shown <= number
        return number

    @property
    def below(self) -> int:
        """Return how many shown cards are lower than the hidden one."""
        return self.hidden - self.place


def read(row: Sequence[int], orders: Orders) -> Sums:
    """Work out four different numbers."""
    order = order_of(row)
    coin = next(coin for coin in orders if order in orders[coin])
    return Sums(tuple(row), orders[coin].index(order), coin)


def hide(hand: Sequence[int], orders: Orders, coin: Coin | None = None) -> Sums:
    """Arrange five different numbers."""
    rising = sorted(hand)
    below = sum(hand) % HAND
    signal = (rising.pop(below) - below - 1) // HAND
    return Sums(tuple(rising[height] for height in orders[coin][signal]), signal, coin)


def signals_in(deck: int) -> range:
    """Return the signals that a deck needs. Its highest card has all four others below it."""
    return range((deck - HAND) // HAND + 1)


def order_of(row: Sequence[int]) -> Order:
    return tuple(map(sorted(row).index, row))


def written(order: Order) -> str:
    return "".join(str(height + 1) for height in order)
