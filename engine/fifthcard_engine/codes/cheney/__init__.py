"""Fitch Cheney's five-card trick: one card gives the suit, and three count on from it."""

from .agreement import Arrangement, InvalidConvention, arrangements, hidden_card
from .convention import PRESETS, Convention

__all__ = [
    "PRESETS",
    "Arrangement",
    "Convention",
    "InvalidConvention",
    "arrangements",
    "hidden_card",
]
