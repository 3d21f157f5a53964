"""The meanings behind fifthcard. Only the names listed here are public."""

from .cards import DECK, Card, InvalidCard, Suit
from .codes import ImpossibleRow, RepeatedCard
from .codes.cheney import PRESETS, Convention, InvalidConvention, arrangements, hidden_card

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
