"""Whispering jokers: two freely cut cards always end 18th and 43rd."""

from dataclasses import dataclass

from .routine import Beat
from .table import Lying, Move, Patter, Pile, Put, Table

JOKER = Lying(None)


@dataclass(frozen=True)
class PlantJokers(Move):
    upper_place: int
    lower_place: int

    def apply(self, table: Table) -> None:
        for place in (self.upper_place, self.lower_place):
            table.piles[Pile.DECK].insert(place - 1, JOKER)


@dataclass(frozen=True)
class Cut(Move):
    """Lift about one part in `parts` off the deck."""

    parts: int
    pile: Pile

    def apply(self, table: Table) -> None:
        deck = table.piles[Pile.DECK]
        depth = table.spectator.cut(len(deck) // self.parts)
        table.piles[self.pile], table.piles[Pile.DECK] = deck[:depth], deck[depth:]


@dataclass(frozen=True)
class CallRest(Move):
    pile: Pile

    def apply(self, table: Table) -> None:
        table.piles[self.pile] = table.piles.pop(Pile.DECK)


@dataclass(frozen=True)
class RememberBottom(Move):
    pile: Pile

    def apply(self, table: Table) -> None:
        table.remembered.append(table.piles[self.pile][-1].card)


@dataclass(frozen=True)
class TakeJokersOut(Move):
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
    card_place: int  # Which of the remembered cards.
    deck_place: int

    def apply(self, table: Table) -> None:
        (cards,) = table.piles.values()
        found = cards[self.deck_place - 1].card
        table.claims.append(found == table.remembered[self.card_place - 1])


def whispering_jokers() -> list[Beat]:
    return [
        (PlantJokers(10, 29),),
        (Patter("jokers_opening"), Cut(3, Pile.FIRST)),
        (Cut(2, Pile.SECOND), CallRest(Pile.THIRD)),
        (RememberBottom(Pile.FIRST), RememberBottom(Pile.SECOND)),
        (Put(Pile.FIRST, Pile.THIRD), Put(Pile.SECOND, Pile.THIRD)),
        (TakeJokersOut(Pile.TOP, Pile.MIDDLE, Pile.BOTTOM),),
        (Put(Pile.BOTTOM, Pile.MIDDLE), Put(Pile.TOP, Pile.MIDDLE)),
        (Patter("jokers_listen"), Whisper(1, 18), Whisper(2, 43)),
    ]
