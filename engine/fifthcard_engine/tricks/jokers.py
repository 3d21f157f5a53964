"""Whispering jokers: two freely cut cards always end 18th and 43rd."""

from dataclasses import dataclass

from ..events import Audience, Name, Nth, Saying, say
from .routine import Beat
from .table import Lying, Move, Patter, Pile, Put, Table

JOKER = Lying(None)


@dataclass(frozen=True)
class PlantJokers(Move):
    line = "plant_jokers"
    audience = Audience.SECRET
    upper_place: Nth
    lower_place: Nth

    def apply(self, table: Table) -> None:
        for place in (self.upper_place, self.lower_place):
            table.piles[Pile.DECK].insert(place.number - 1, JOKER)


@dataclass(frozen=True)
class CutOff(Move):
    """Lift about one part in `parts` off the deck."""

    parts: int
    pile: Pile

    def speech(self) -> Saying:
        return say("cut", parts=Name("fractions", str(self.parts)), pile=Name("piles", self.pile))

    def apply(self, table: Table) -> None:
        deck = table.piles[Pile.DECK]
        depth = table.spectator.cut(len(deck) // self.parts)
        table.piles[self.pile], table.piles[Pile.DECK] = deck[:depth], deck[depth:]


@dataclass(frozen=True)
class CallRest(Move):
    line = "call_rest"
    pile: Pile

    def apply(self, table: Table) -> None:
        table.piles[self.pile] = table.piles.pop(Pile.DECK)


@dataclass(frozen=True)
class RememberBottom(Move):
    line = "remember_bottom"
    pile: Pile

    def apply(self, table: Table) -> None:
        table.remembered.append(table.piles[self.pile][-1].card)


@dataclass(frozen=True)
class TakeJokersOut(Move):
    line = "take_jokers_out"
    above: Pile
    between: Pile
    below: Pile

    def apply(self, table: Table) -> None:
        (cards,) = table.piles.values()
        upper, lower = (index for index, each in enumerate(cards) if each == JOKER)
        table.piles = {
            self.above: cards[:upper],
            self.between: cards[upper + 1 : lower],
            self.below: cards[lower + 1 :],
        }


@dataclass(frozen=True)
class Whisper(Move):
    line = "whisper"
    card_place: Nth  # Which of the remembered cards.
    deck_place: Nth

    def apply(self, table: Table) -> None:
        (cards,) = table.piles.values()
        found = cards[self.deck_place.number - 1].card
        table.claims.append(found == table.remembered[self.card_place.number - 1])


def whispering_jokers() -> list[Beat]:
    return [
        (PlantJokers(Nth(10), Nth(29)),),
        (Patter("jokers_opening"), CutOff(3, Pile.FIRST)),
        (CutOff(2, Pile.SECOND), CallRest(Pile.THIRD)),
        (RememberBottom(Pile.FIRST), RememberBottom(Pile.SECOND)),
        (Put(Pile.FIRST, Pile.THIRD), Put(Pile.SECOND, Pile.THIRD)),
        (TakeJokersOut(Pile.TOP, Pile.MIDDLE, Pile.BOTTOM),),
        (Put(Pile.BOTTOM, Pile.MIDDLE), Put(Pile.TOP, Pile.MIDDLE)),
        (Patter("jokers_listen"), Whisper(Nth(1), Nth(18)), Whisper(Nth(2), Nth(43))),
    ]
