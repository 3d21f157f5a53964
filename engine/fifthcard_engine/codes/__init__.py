"""How four cards stand for a fifth, and the one table that names the codes."""

from ..cards import Card
from .cheney import PRESETS
from .code import Code, Method, Worked, secret_of
from .kleber import Kleber, KleberWithCoin
from .rows import ROW, Coin, ImpossibleRow, PastTheDeck, RepeatedCard, Secret, Slip

__all__ = [
    "CODES",
    "FOR_NUMBERS",
    "ROW",
    "Code",
    "Coin",
    "ImpossibleRow",
    "Method",
    "PastTheDeck",
    "RepeatedCard",
    "Secret",
    "Slip",
    "Worked",
    "deck_of",
    "name_of",
    "secret_of",
]

CODES: dict[str, Code] = {**PRESETS, "kleber": Kleber(), "coin": KleberWithCoin()}
FOR_NUMBERS = "kleber"  # The code for a deck of numbers, when none is named.


def name_of(code: Code) -> str | None:
    """Return a code's name, or None for a user's own convention."""
    return next((name for name, each in CODES.items() if each == code), None)


def deck_of(code: Code) -> frozenset[Card]:
    return frozenset(code.deck)
