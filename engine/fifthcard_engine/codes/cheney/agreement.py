"""The arithmetic of Cheney's trick, in both directions."""

import reprlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal, NamedTuple

from ...cards import ACE, KING, Card
from ..rows import ROW, ImpossibleRow, require_distinct

MOST_STEPS = 6
ORDERS = ("LMH", "LHM", "MLH", "MHL", "HLM", "HML")
ACES: tuple[Literal["low", "high"], ...] = ("low", "high")
SORTS: tuple[Literal["rank", "suit"], ...] = ("rank", "suit")
KEYS: tuple[int | Literal["sum"], ...] = (1, 2, 3, 4, "sum")


class InvalidConvention(ValueError):
    """A setting has a value that the trick cannot work with."""


@dataclass(frozen=True, slots=True)
class Agreement:
    """The five things that partners must agree on."""

    suits: str = "CDHS"
    ace: Literal["low", "high"] = "low"
    sort: Literal["rank", "suit"] = "rank"
    key: int | Literal["sum"] = 1
    orders: tuple[str, ...] = ORDERS

    def __post_init__(self) -> None:
        if not isinstance(self.suits, str) or sorted(self.suits) != list("CDHS"):
            self._refuse("suits", "hold each of C, D, H and S once")
        if self.ace not in ACES:
            self._refuse("ace", 'be "low" or "high"')
        if self.sort not in SORTS:
            self._refuse("sort", 'be "rank" or "suit"')
        if type(self.key) not in (int, str) or self.key not in KEYS:
            self._refuse("key", 'be 1, 2, 3, 4 or "sum"')
        if not isinstance(self.orders, tuple) or sorted(map(str, self.orders)) != sorted(ORDERS):
            self._refuse("orders", f"list each of {', '.join(ORDERS)} once")

    def _refuse(self, setting: str, rule: str) -> None:
        value = getattr(self, setting)
        shown = list(value) if isinstance(value, tuple) else value
        raise InvalidConvention(f"{setting} must {rule}, not {reprlib.repr(shown)}")

    def height(self, card: Card) -> tuple[int, int]:
        """Return a sort key that puts low cards first."""
        rank = KING + 1 if card.rank == ACE and self.ace == "high" else card.rank
        suit = self.suits.index(card.suit)
        return (rank, suit) if self.sort == "rank" else (suit, rank)

    def key_index(self, shown: Sequence[Card]) -> int:
        """Return where the key lies among the four shown cards, counted from 0."""
        if self.key == "sum":
            return (sum(card.rank for card in shown) - 1) % 4
        return self.key - 1

    def split(self, row: Sequence[Card]) -> tuple[Card, tuple[Card, ...]]:
        """Return a row's key and its other three cards."""
        index = self.key_index(row)
        return row[index], (*row[:index], *row[index + 1 :])

    def order(self, others: Sequence[Card]) -> str:
        """Spell three cards as low, middle and high, such as ``MLH``."""
        rising = sorted(others, key=self.height)
        return "".join(["LMH"[rising.index(card)] for card in others])

    def steps(self, others: Sequence[Card]) -> int:
        """Return the number, 1 to 6, that three cards signal."""
        return self.orders.index(self.order(others)) + 1

    def lay_out(self, key: Card, others: Sequence[Card], steps: int) -> tuple[Card, ...]:
        """Return the row in which the other three cards signal `steps`."""
        rising = sorted(others, key=self.height)
        row = [rising["LMH".index(letter)] for letter in self.orders[steps - 1]]
        row.insert(self.key_index([key, *others]), key)
        return tuple(row)


class Arrangement(NamedTuple):
    shown: tuple[Card, ...]
    hidden: Card


def hidden_card(row: Sequence[Card], convention: Agreement) -> Card:
    """Return the card that four shown cards stand for."""
    require_distinct(row, ROW)
    key, others = convention.split(row)
    hidden = key.advanced(convention.steps(others))
    if hidden in row:  # The only misarrangement that four cards can betray.
        raise ImpossibleRow(row, hidden)
    return hidden


def arrangements(hand: Sequence[Card], convention: Agreement) -> list[Arrangement]:
    """Return every correct way to show four of five cards. There is always one."""
    require_distinct(hand, ROW + 1)
    found = []
    for key, hidden in permutations(hand, 2):
        if key.suit == hidden.suit and (steps := key.steps_to(hidden)) <= MOST_STEPS:
            others = [card for card in hand if card not in (key, hidden)]
            found.append(Arrangement(convention.lay_out(key, others, steps), hidden))
    return found


def signals(row: Sequence[Card], card: Card, convention: Agreement) -> bool:
    """Tell whether a row stands for this card."""
    key, others = convention.split(row)
    return card not in row and key.advanced(convention.steps(others)) == card
