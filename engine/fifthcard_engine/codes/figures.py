"""What a code shows, as data: the slides of the class view's lesson, and the parts of its crib."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..cards import Card
from .text import Text

Face = Card | int  # A deck of 124 has only numbers.
Cells = Sequence[Sequence[object]]  # Each row begins with its heading.


@dataclass(frozen=True)
class Spread:
    faces: Sequence[Face]
    captions: Mapping[Any, object] = field(default_factory=dict)
    faded: Collection[Face] = ()


@dataclass(frozen=True)
class ClockCount:
    """The clock of thirteen ranks, with a count marked on it."""

    ranks: Sequence[int]


@dataclass(frozen=True)
class StepTable:
    """The orders that mean plus one, plus two and so on."""

    orders: Sequence[object]
    chosen: int


@dataclass(frozen=True)
class SignalTable:
    headings: Sequence[object]
    rows: Cells
    chosen: tuple[int, int]  # A signal and a column.


Picture = Spread | ClockCount | StepTable | SignalTable


@dataclass(frozen=True)
class Slide:
    line: Text
    pictures: Sequence[Picture]
    rules: Sequence[Text] = ()  # Those of the partners' rules that decide this step.


@dataclass(frozen=True)
class Heading:
    line: Text


@dataclass(frozen=True)
class Bold:
    value: object


@dataclass(frozen=True)
class Grid:
    """A table. A suit in it is drawn as its sign."""

    rows: Cells


@dataclass(frozen=True)
class BesideClock:
    rows: Cells


CribPart = Text | Heading | Grid | BesideClock


@dataclass(frozen=True)
class Crib:
    """A code's rules for any hand, and what a sheet prints above and below them."""

    arranging: Sequence[Text]
    reading: Sequence[Text]
    exercise: Text  # How a worksheet asks for a row to be read. It may name the {convention}.
    above: Sequence[CribPart] = ()
    below: Sequence[CribPart] = ()
    signal: Text = field(default=Text("sheets.signal"))  # What the order of a row gives.
