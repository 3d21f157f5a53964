"""The sets of wordings, and the filling of their blanks.

In a wording, `|` is a pause and commas are only for the reader. A wording is used only where
every one of its blanks can be filled: {new_suit}, for one, needs a mistake in the suit alone.
"""

import re
import tomllib
from pathlib import Path
from random import Random

from fifthcard_engine import Card

SETS = ("practice", "regional", "held-out")
RANKS = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}
ORDINALS = ("first", "second", "third", "fourth")
JACK = 11

Blanks = dict[str, str]


class Wordings:
    def __init__(self, name: str) -> None:
        data = tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text("utf-8"))
        self._nicknames: dict[str, str] = data["nicknames"]
        self._talk: dict[str, list[tuple[str, set[str]]]] = {
            kind: [(text, set(re.findall(r"{(\w+)}", text))) for text in texts]
            for kind, texts in data["talk"].items()
        }

    def pick(self, kind: str, blanks: Blanks, rng: Random) -> list[str]:
        """Return the breaths of one wording, as a recogniser would write them."""
        usable = [text for text, needs in self._talk[kind] if needs <= blanks.keys()]
        return self.as_heard(rng.choice(usable).format_map(blanks)).split(" | ")

    def as_heard(self, text: str) -> str:
        return re.sub(r"\ba (?=ace|eight)", "an ", text.lower().replace(",", ""))

    def about(self, card: Card, place: int, wrong: Card | None = None) -> Blanks:
        """Return the blanks for a card, and for the one that it was mistaken for."""
        rank, suit = RANKS[card.rank - 1], SUITS[card.suit]
        blanks = {
            "card": spoken(card),
            "nth": ORDINALS[place],
            "rank": rank,
            "suit": suit,
            "one_suit": suit.removesuffix("s"),
            "colour": "red" if card.suit.red else "black",
            "nickname": self._nicknames[card.suit],
            "other_rank": RANKS[card.advanced(1).rank - 1],
            "other_suit": SUITS[SAME_COLOUR[card.suit]],
        }
        if card.rank >= JACK:
            blanks["picture"] = ""
        if wrong:
            blanks["wrong"] = spoken(wrong)
            if wrong.rank == card.rank:
                blanks |= {"new_suit": suit, "wrong_suit": SUITS[wrong.suit]}
            if wrong.suit == card.suit:
                blanks |= {"new_rank": rank, "wrong_rank": RANKS[wrong.rank - 1]}
        return blanks


def spoken(card: Card) -> str:
    return f"{RANKS[card.rank - 1]} of {SUITS[card.suit]}"


def listed(cards: tuple[Card, ...]) -> str:
    *others, last = (f"the {spoken(card)}" for card in cards)
    return f"{' '.join(others)} and {last}" if others else last
