"""Michael Kleber's code, in which the cards are numbers and no suit is shown."""

from .code import Kleber, KleberWithCoin

__all__ = ["Kleber", "KleberWithCoin"]
