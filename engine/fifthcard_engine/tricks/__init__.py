"""The tricks: one small dialogue each, and the one table that names them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..cards import Card
from ..codes import Code
from ..codes.cheney import Convention
from ..stacks import Stack, stebbins
from .any_card import AnyCard
from .five_card import Show, ShowOptions
from .jokers import whispering_jokers
from .routine import Routine
from .second_sight import SecondSight
from .stack import StackTrick
from .trick import Trick
from .water_and_wine import USUAL_COUNT, water_and_wine


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that a trick may be given. Each takes what it needs."""

    code: Code = field(default_factory=Convention)
    show: ShowOptions = field(default_factory=ShowOptions)
    stack: Stack = field(default_factory=stebbins)
    bottom: Card | None = None
    count: int = USUAL_COUNT


class Recipe(NamedTuple):
    make: Callable[[Setup], Trick]
    options: tuple[str, ...] = ()  # What an act may set for it, besides the stage options.
    defaults: Mapping[str, str] = {}  # What its very name sets.
    fixed: Mapping[str, Any] = {}  # The rules that no setting changes.


_STACK = Recipe(
    lambda setup: StackTrick(setup.stack, setup.bottom),
    ("rounds", "stack", "step", "suits", "bottom"),
)
TRICKS = {
    "cheney": Recipe(
        lambda setup: Show(setup.code, setup.show),
        ("rounds", "convention", "remind_after", "forget_after"),
    ),
    "stack": _STACK,
    "stebbins": _STACK._replace(defaults={"stack": "stebbins"}),
    "any-card": Recipe(
        lambda setup: AnyCard(setup.stack, setup.bottom),
        ("stack", "step", "suits", "bottom"),
        fixed={"covert": True, "hold": ""},
    ),
    "water-and-wine": Recipe(lambda setup: Routine(water_and_wine(setup.count)), ("count",)),
    "whispering-jokers": Recipe(lambda setup: Routine(whispering_jokers())),
    "second-sight": Recipe(lambda setup: SecondSight(), ("rounds", "signals")),
}
