"""What a trick can take from a pad. A pad shows any such list, so a new trick gets one free."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from ..cards import DECK, Card

Value = Card | int


class Key(StrEnum):
    CARD = auto()
    NUMBER = auto()  # A place in the deck.

    def gives(self, value: Value) -> bool:
        return value in DECK if self is Key.CARD else value in range(1, len(DECK) + 1)


@dataclass(frozen=True, slots=True)
class Need:
    name: str  # Its label is in the language's `need_names`.
    takes: tuple[Key, ...] = ()  # With none, it is a plain button.
    wanted: bool = False  # The trick is waiting for this one.
    known: Value | None = None  # What the trick has been told, if that is worth keeping in sight.

    def is_met_by(self, values: Sequence[Value]) -> bool:
        return len(values) == len(self.takes) and all(map(Key.gives, self.takes, values))
