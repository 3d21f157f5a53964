"""Words as data: the name of a line, and the values of its fields. A language spells them out.

A card or a suit is spelt as its name, a bare number stays in digits, and a tuple is a list with
commas.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Fields = Mapping[str, object]


@dataclass(frozen=True)
class Text:
    """A line of the language folder, by its whole key, such as ``sheets.hide``."""

    key: str
    fields: Fields = field(default_factory=dict)


def text(key: str, /, **fields: object) -> Text:
    return Text(key, fields)


@dataclass(frozen=True)
class InWords:
    number: int
    nth: bool = False


@dataclass(frozen=True)
class RankName:
    rank: int


@dataclass(frozen=True)
class RankSign:
    """A rank as the corner of a card shows it."""

    rank: int


@dataclass(frozen=True)
class Joined:
    by: str
    values: Sequence[object]


@dataclass(frozen=True)
class Sentences:
    """Whole sentences that stand in a field of another line."""

    lines: Sequence[Text]


def heights(order: str) -> tuple[Text, ...]:
    """Name an order such as ``MLH``: middle, low, high."""
    return tuple(Text(f"names.heights.{letter}") for letter in order)
