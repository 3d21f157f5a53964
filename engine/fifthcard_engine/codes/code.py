"""What every code is: a way for four cards to stand for a fifth, and how it is taught.

A code tells its working, lesson, drills and crib as data, so nothing else asks which code it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from ..cards import DECK, Card
from ..skills import Skill, Task
from .figures import Crib, Face, Slide, Spread
from .rows import Coin, ImpossibleRow, Secret, Slip
from .text import Fields, Text

AnyFace = TypeVar("AnyFace", bound=Face)


class Unit(NamedTuple):
    """One lesson of a code's course."""

    skill: Skill
    seconds: int  # The slowest median time that passes.
    topics: tuple[str, ...] = ()
    show_seconds: int | None = None  # For a whole hand: so quick that no working out is seen.


class Exercise(NamedTuple):
    """One step of a hand, as a question."""

    cards: tuple[Card, ...]
    answer: tuple[Card, ...] | int
    signal: int | None = None  # The number that the question gives, if any.
    coin: Coin | None = None


class Worked(ABC, Generic[AnyFace]):
    """The steps between a row and what it signals, for showing to a learner."""

    __slots__ = ()
    # Its lines in the language folder: `read` and `arrange`, which sum it up, and one a step.
    table: ClassVar[str]
    shown: tuple[AnyFace, ...]
    hidden: AnyFace

    @property
    @abstractmethod
    def signal(self) -> str:
        """Write what the order of the row gives, as an answer key does."""

    @property
    @abstractmethod
    def fields(self) -> Fields:
        """Return what a line about this row may name."""

    @property
    @abstractmethod
    def reading(self) -> Sequence[str]:
        """Name the steps from the row to its hidden card."""

    @property
    @abstractmethod
    def arranging(self) -> Sequence[str]:
        """Name the steps from five cards to the row."""

    @property
    def coin(self) -> Coin | None:
        return None

    @property
    def topics(self) -> tuple[str, ...]:
        """Name what this row exercises, so that practice can return to what is weak."""
        return ()

    @property
    def slides(self) -> list[Slide]:
        """Return the class view's lesson."""
        hidden = self.hidden
        row = Spread([*self.shown, hidden], {hidden: Text("pages.hidden")}, faded=[hidden])
        return [Slide(self.line(step), [row]) for step in self.arranging]

    def line(self, name: str) -> Text:
        return Text(f"{self.table}.{name}", self.fields)

    def exercises(self: "Worked[Card]", hand: Sequence[Card]) -> Mapping[Task, Exercise]:
        """Return a question for each step that the code's course teaches alone."""
        return {}


class Method(ABC, Generic[AnyFace]):
    """As much of a code as works on paper, where the cards may be bare numbers."""

    __slots__ = ()
    coins: ClassVar[tuple[Coin | None, ...]] = (None,)  # What else a row may have to signal.

    @property
    @abstractmethod
    def deck(self) -> tuple[AnyFace, ...]: ...

    @property
    @abstractmethod
    def example(self) -> tuple[AnyFace, ...]:
        """Return the hand that the crib works through."""

    @property
    @abstractmethod
    def crib(self) -> Crib: ...

    @abstractmethod
    def working(self, row: Sequence[AnyFace]) -> Worked[AnyFace]:
        """Return the steps from a row to what it signals, or raise ImpossibleRow."""

    @abstractmethod
    def rows(self, hand: Sequence[AnyFace], coin: Coin | None = None) -> list[tuple[AnyFace, ...]]:
        """Return every correct row for five cards. With no coin given, those of either side."""


@dataclass(frozen=True, slots=True)
class Code(Method[Card]):
    """A code is a frozen dataclass, equal to any other that arranges every hand alike.

    Its fields, if it has any, are the settings that a log keeps in place of its name.
    """

    units: ClassVar[tuple[Unit, ...]]  # Its course, which ends in READ, ARRANGE and DECK.
    # The coach tries a line's name with each of these. Lines with no ending are Cheney's. Where it
    # finds no hint, method or tip, it uses the code's own working and crib.
    endings: ClassVar[tuple[str, ...]] = ()
    hiding_slip: ClassVar[Slip] = Slip.WRONG_HIDDEN  # Of someone who picks the wrong card to hide.

    @property
    def deck(self) -> tuple[Card, ...]:
        return DECK

    @property
    def example(self) -> tuple[Card, ...]:
        return tuple(map(Card.from_code, ("QS", "2S", "7H", "7C", "AD")))

    @property
    def has_jokers(self) -> bool:
        return len(self.deck) > len(DECK)

    @property
    def on_numbers(self) -> Mapping[int, Method[int]]:
        """Return the same code for each size of a larger deck, of numbers, that it can manage."""
        return {}

    @property
    def fields(self) -> Fields:
        """Return what a line about the code's rules may name."""
        return {"ace": Text("names.ends.low")}

    @property
    def summary(self) -> Text | None:
        """Return its settings in one line, if it has any."""
        return None

    def decode(self, row: Sequence[Card]) -> Secret:
        """Return what a row signals, or raise ImpossibleRow."""
        return secret_of(self.working(row))

    def signals(self, row: Sequence[Card], card: Card) -> bool:
        """Tell whether a row stands for this card."""
        try:
            return {*row} <= {*self.deck} and self.decode(row).card == card
        except ImpossibleRow:
            return False

    def arranging_slips(self, row: Sequence[Card], meant: Secret) -> list[Slip]:
        """Name each slip that explains a row which fails to signal `meant`, the likeliest first."""
        return [Slip.SIGNAL]

    def reading_slip(self, row: Sequence[Card], named: Secret) -> Slip:
        """Name the slip of someone who read a correct row and gave the wrong answer."""
        return Slip.SIGNAL

    def counted_start(self, row: Sequence[Card], card: Card) -> bool:
        """Tell whether a row gives this card to someone who counts the first card as one."""
        return False

    def correction(self, row: Sequence[Card], meant: Secret) -> Worked[Card]:
        """Return the right arrangement that is nearest to a wrong one."""
        return self.working(self.rows([*row, meant.card], meant.coin)[0])


def secret_of(worked: Worked[Card]) -> Secret:
    return Secret(worked.hidden, worked.coin)
