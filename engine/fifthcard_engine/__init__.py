"""The meanings behind fifthcard. Only the names listed here are public."""

from .cards import DECK, Card, InvalidCard, Suit
from .cheney import ImpossibleRow, RepeatedCard, arrangements, hidden_card
from .convention import PRESETS, Convention, InvalidConvention

__all__ = [
    "DECK",
    "PRESETS",
    "Card",
    "Convention",
    "ImpossibleRow",
    "InvalidCard",
    "InvalidConvention",
    "RepeatedCard",
    "Suit",
    "arrangements",
    "hidden_card",
]
