"""A language folder, and the names that it gives to cards and numbers."""

import json
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from fifthcard_engine.cards import JOKER, Card, Slot, Suit
from fifthcard_engine.inputs import Vocabulary, Weights

LANGUAGES = files("fifthcard_grammars") / "languages"
WEIGHTS = "weights.json"


class Language:
    def __init__(self, code: str, table: dict[str, Any]) -> None:
        self.code = code
        self.names: dict[str, Any] = table["names"]
        self.hear: dict[str, Any] = table["hear"]
        self.say: dict[str, Any] = table["say"]
        self.lines: dict[str, str] = table["lines"]
        self.explain: dict[str, str] = table["explain"]
        self.tables = table

    def weights_for(self, vocabulary: Vocabulary) -> Weights:
        return _weights(self.code, self.hear["vocabularies"][vocabulary].get("weights", WEIGHTS))

    def rank(self, rank: int) -> str:
        return str(self.names["joker_rank"] if rank == JOKER else self.names["ranks"][rank - 1])

    def suit(self, suit: Suit, singular: bool = False) -> str:
        return str(self.names["suit" if singular else "suits"][suit.value])

    def colour(self, suit: Suit) -> str:
        return str(self.names["colours"]["red" if suit.red else "black"])

    def card(self, card: Slot) -> str:
        if not isinstance(card, Card):
            return str(self.names["unknown_card"])
        if card.rank == JOKER:
            return str(self.names["joker"].format(colour=self.colour(card.suit)))
        return str(self.names["card"].format(rank=self.rank(card.rank), suit=self.suit(card.suit)))

    def as_heard(self, slot: Slot) -> str:
        """Name a card, or as much of it as is known."""
        if isinstance(slot, Card):
            return self.card(slot)
        if slot.rank is not None:
            return str(self.names["some_rank"].format(rank=self.rank(slot.rank)))
        if slot.suit:
            return str(self.names["some_suit"].format(suit=self.suit(slot.suit, singular=True)))
        return str(self.names["some_card"])

    def cards(self, cards: Iterable[Slot]) -> str:
        return ", ".join(map(self.card, cards))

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

    def nth_in_digits(self, number: int) -> str:
        forms, last = self.names["nth_digits"], 0 if 10 < number % 100 < 20 else number % 10
        return str(forms[last if last < len(forms) else 0].format(n=number))


@cache
def _weights(code: str, name: str) -> Weights:
    """Return the weights that hold in any language, with those of one language's words."""
    general, own = (folder / name for folder in (LANGUAGES, LANGUAGES / code))
    return {**json.loads(general.read_text("utf-8")), **json.loads(own.read_text("utf-8"))}


@cache
def language(code: str = "en") -> Language:
    tables: dict[str, Any] = {}
    for file in (LANGUAGES / code).iterdir():
        if file.name.endswith(".toml"):
            tables |= tomllib.loads(file.read_text("utf-8"))
    return Language(code, tables)
