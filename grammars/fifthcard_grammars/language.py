"""A language file, and the names that it gives to cards and numbers."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from fifthcard_engine.cards import Card, Slot, Suit


class Language:
    def __init__(self, table: dict[str, Any]) -> None:
        self.names: dict[str, Any] = table["names"]
        self.hear: dict[str, Any] = table["hear"]
        self.say: dict[str, Any] = table["say"]
        self.explain: dict[str, str] = table["explain"]

    def rank(self, rank: int) -> str:
        return str(self.names["ranks"][rank - 1])

    def suit(self, suit: Suit, singular: bool = False) -> str:
        return str(self.names["suit" if singular else "suits"][suit.value])

    def card(self, card: Slot) -> str:
        if not isinstance(card, Card):
            return str(self.names["unknown_card"])
        return str(self.names["card"].format(rank=self.rank(card.rank), suit=self.suit(card.suit)))

    def cards(self, cards: Iterable[Slot]) -> str:
        return ", ".join(map(self.card, cards))

    def command(self, name: str) -> str:
        """Return the words that a person would type for a command."""
        return str(self.hear["words"][name][0])

    def correction(self, position: int, card: Card) -> str:
        place = self.hear["place"][0].format(nth=self.number(position, nth=True))
        return f"{self.command('sorry')} {place} {self.card(card)}"

    def order(self, order: str) -> str:
        return ", ".join(self.names["heights"][letter] for letter in order)

    def number(self, number: int, nth: bool = False) -> str:
        """Spell a number under a hundred, or its ordinal. Others stay in digits."""
        if not 0 <= number < 100:
            return str(number)
        units, tens = (self.names[("nth_" if nth else "") + kind] for kind in ("units", "tens"))
        if number < len(units):
            return str(units[number])
        ten, unit = divmod(number, 10)
        if not unit:
            return str(tens[ten - 2])
        return str(self.names["compound"].format(tens=self.number(ten * 10), unit=units[unit]))


@cache
def language(code: str = "en") -> Language:
    return Language(tomllib.loads(files(__package__).joinpath(f"{code}.toml").read_text("utf-8")))
