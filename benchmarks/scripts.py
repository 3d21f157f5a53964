"""What the synthetic voices say."""

import random
import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fifthcard_engine import DECK, Card, Convention, arrangements
from fifthcard_grammars.language import ENGLISH, language

from .equipment import voices

WORDINGS = {
    "plain": ["{0}, {1}, {2}, {3}."],
    "fast": ["{0} {1} {2} {3}."],
    "paused": ["The {0}.|The {1}.|The {2}.|And the {3}.", "{0}.|{1}, {2}.|{3}."],
    "patter": [
        "Now let me see. We start with the {0}, here is the {1}, the {2}, and the {3}.",
        "On the table I have the {0}, then the {1}, the {2}, and finally the {3}.",
        "She chose the {0}, a lovely {1}, the {2}, and to finish, the {3}.",
        "Listen closely. The {0} and the {1}, followed by the {2} and the {3}.",
    ],
    "fix": [
        "{0}, {slip}, no, sorry, {1}, {2}, {3}.",
        "{0}, {1}, {slip}, scratch that, {2}, {3}.",
        "{slip}, I mean {0}, {1}, {2}, {3}.",
        "{0}, {1}, {slip}, make that the {2}, {3}.",
    ],
}
KINDS = ("plain", "plain", "plain", "paused", "patter", "fix")
CUE, HOLD = "spirits attend", "tell us now"
# Talk that names no card, though much of it comes close.
TALK = (
    "The queen of Spain once asked four of us to play.",
    "Two of them lost their hats.",
    "I have worked in five or six clubs this year.",
    "Put your hand on your heart, and count to ten.",
    "That is one of the finest parts of the evening.",
    "She has a ring of diamonds, and nerves of steel.",
    "We need a bit of space, so three of you stand back.",
    "Jack, give the pack a good shuffle.",
    "It took me eight or nine days to learn this.",
    "He was the king of the card sharps.",
    "Could I have two cups of tea and a slice of cake?",
    "Tell us your name, and where you come from.",
    "The spirits are restless tonight.",
    "Thank you, a big round of applause for her.",
)
# What is said to the show, other than a row. The last few wake it and release its answer.
ORDERS = (
    "Start over.", "New round.", "Say that again.", "No.", "Yes, that's right.", "Scratch that.",
    "Hang on, that's wrong.", "Undo.", *[f"{CUE}.", f"Please, {HOLD}.", f"Now, {CUE}!"] * 2,
)  # fmt: skip


class Round(NamedTuple):
    shown: Sequence[Card]
    hidden: Card
    breaths: list[str]


class Named(NamedTuple):
    """A card in a wording: {0} is its name, and {0.the} has its article too."""

    name: str
    the: str

    def __str__(self) -> str:
        return self.name


class Phrasebook(NamedTuple):
    """How a performer reads a row in one language, and answers the show."""

    code: str
    voices: Sequence[str]
    cards: Mapping[Card, Named]
    wordings: Mapping[str, Sequence[str]]
    answer: str
    objection: str

    def deal(self, chance: random.Random, kind: str) -> Round:
        *hand, slip = chance.sample(DECK, 6)
        shown, hidden = chance.choice(arrangements(hand, Convention()))
        names = map(self.cards.get, shown)
        text = chance.choice(self.wordings[kind]).format(*names, slip=self.cards[slip])
        return Round(shown, hidden, text.split("|"))

    def plain(self, shown: Sequence[Card]) -> str:
        return self.wordings["plain"][0].format(*map(self.cards.get, shown))


@cache
def phrasebook(code: str = ENGLISH) -> Phrasebook:
    if code == ENGLISH:
        names = {card: language(code).card(card) for card in DECK}
        cards = {card: Named(name, f"The {name}") for card, name in names.items()}
        return Phrasebook(code, voices.ALL, cards, WORDINGS, "{0.the}.", "No. {}")
    table = tomllib.loads(Path(__file__).with_name("phrasebooks.toml").read_text("utf-8"))[code]
    template, ranks, suits = map(table.pop, ("card", "ranks", "suits"))

    def named(card: Card) -> Named:
        article, rank = re.split(r"(?<=[ '])", ranks[card.rank - 1])
        name = template.format(rank=rank, suit=suits[card.suit])
        return Named(name, article + name)

    return Phrasebook(code, cards={card: named(card) for card in DECK}, **table)


def deal(chance: random.Random, kind: str) -> Round:
    return phrasebook().deal(chance, kind)
