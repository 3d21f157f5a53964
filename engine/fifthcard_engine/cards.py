"""Playing cards, whole and half heard."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

RANK_CODES = "A23456789TJQK"
ACE, KING = 1, 13


class InvalidCard(ValueError):
    """The text names no card."""


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


class Card(NamedTuple):
    """A rank from 1 (ace) to 13 (king), and a suit."""

    rank: int
    suit: Suit

    @classmethod
    def from_code(cls, code: str) -> "Card":
        """Read a two-character code such as ``TH``."""
        if len(code) != 2 or code[0] not in RANK_CODES or code[1] not in tuple(Suit):
            raise InvalidCard(f"{code!r} is not a card code such as 5S or TH")
        return cls(RANK_CODES.index(code[0]) + 1, Suit(code[1]))

    def advanced(self, steps: int) -> "Card":
        """Return the card that lies `steps` ahead on the 13-hour clock."""
        return Card((self.rank - 1 + steps) % 13 + 1, self.suit)

    def steps_to(self, other: "Card") -> int:
        """Return how far ahead the other card's rank lies on the 13-hour clock."""
        return (other.rank - self.rank) % 13

    def __str__(self) -> str:
        return RANK_CODES[self.rank - 1] + self.suit.value


DECK = tuple(Card(rank, suit) for suit in Suit for rank in range(ACE, KING + 1))


@dataclass(frozen=True, slots=True)
class Part:
    """A card whose rank, suit or both went unheard."""

    rank: int | None = None
    suit: Suit | None = None

    def __str__(self) -> str:
        return (RANK_CODES[self.rank - 1] if self.rank else "?") + (self.suit or "?")


Slot = Card | Part


def fits(slot: Slot, card: Card) -> bool:
    """Tell whether the card could be what was heard."""
    return slot.rank in (None, card.rank) and slot.suit in (None, card.suit)


def slot_of(rank: int | None, suit: Suit | None) -> Slot:
    return Card(rank, suit) if rank and suit else Part(rank, suit)
