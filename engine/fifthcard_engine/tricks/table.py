"""Moves with real cards. The same move is both spoken and simulated, so the two cannot differ."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar, NamedTuple, Protocol

from ..cards import DECK, Card
from ..events import Audience, Name, Saying, say


class Pile(StrEnum):
    DECK = auto()
    PACKET = auto()
    FIRST = auto()
    SECOND = auto()
    THIRD = auto()
    TOP = auto()
    MIDDLE = auto()
    BOTTOM = auto()


class Lying(NamedTuple):
    card: Card | None  # None is a joker.
    face_up: bool = False


class Spectator(Protocol):
    """Makes the choices that the trick leaves free."""

    def shuffle(self, cards: list[Lying]) -> list[Lying]: ...

    def cut(self, about: int) -> int: ...


@dataclass
class Table:
    """Piles of cards, each listed from the top."""

    spectator: Spectator
    piles: dict[Pile, list[Lying]] = field(
        default_factory=lambda: {Pile.DECK: [Lying(card) for card in DECK]}
    )
    remembered: list[Card | None] = field(default_factory=list)
    claims: list[bool] = field(default_factory=list)  # Whether each promised effect came true.

    def play(self, moves: Iterable["Move"]) -> "Table":
        for move in moves:
            move.apply(self)
        return self


@dataclass(frozen=True)
class Move:
    """One instruction. Its fields fill in its line of the language file."""

    line: ClassVar[str]
    audience: ClassVar[Audience] = Audience.PUBLIC

    def speech(self) -> Saying:
        values = {
            key: Name("piles", value) if isinstance(value, Pile) else value
            for key, value in vars(self).items()
        }
        return Saying(self.line, self.audience, values)

    def apply(self, table: Table) -> None:
        raise NotImplementedError


@dataclass(frozen=True)
class Patter(Move):
    words: str

    def speech(self) -> Saying:
        return say(self.words)

    def apply(self, table: Table) -> None:
        """Talk moves no card."""


@dataclass(frozen=True)
class Put(Move):
    line = "put"
    pile: Pile
    onto: Pile

    def apply(self, table: Table) -> None:
        table.piles[self.onto][:0] = table.piles.pop(self.pile)


def turned(cards: list[Lying]) -> list[Lying]:
    return [Lying(card, not face_up) for card, face_up in reversed(cards)]
