"""Holding back whatever follows a `[wait]`, and working out how much of a card has been told."""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fifthcard_engine.events import Event
from fifthcard_engine.pace import Abandoned, Continued
from fifthcard_engine.programme import TrickBegins
from fifthcard_engine.tricks.routine import Instruction
from fifthcard_grammars.replies import OF_A_CARD, Line

from ..show.faults import Fault

SHOWN_WITH_THE_CARD = {"card", "position", "coin"}


class Unbroken(NamedTuple):
    """Lines that are said without stopping."""

    lines: list[Line]
    reveal: Event | None = None  # The one that the audience may see once these are said.
    only: tuple[str, ...] = ()  # If not all of it, then these parts of its card.


class Waits:
    def __init__(self) -> None:
        self._rest: deque[Unbroken] = deque()
        self._last = Unbroken([])  # What was said just before the rest.
        self._told: Event | None = None  # The latest reveal, once its last beat has been reached.

    @property
    def pending(self) -> bool:
        return bool(self._rest)

    def beat(self, event: Event, lines: Sequence[Line]) -> Unbroken:
        """Return what to say now for an event, and keep the rest of its lines."""
        first, *rest = _beats(event, lines, self._runs_through(event))
        if isinstance(event, Continued):
            first = self._last = self._last if event.again else self._rest.popleft()
        elif isinstance(event, Instruction) and self._rest:  # Another move of the same step.
            self._rest[-1].lines.extend(first.lines)
            self._rest.extend(rest)
            return Unbroken([])
        elif rest or isinstance(event, Abandoned | TrickBegins) or event.name == "reveal":
            self._last, self._rest = first, deque(rest)
        if first.reveal or event.name == "reveal":
            self._told = None if first.only else first.reveal
        return first

    def _runs_through(self, event: Event) -> bool:
        """Nobody prompts a fault, and a card that has been named holds no more suspense."""
        facts = event.facts()
        known = self._told is not None and self._told.facts().get("card") == facts.get("card")
        return isinstance(event, Fault) or (known and bool(facts.get("again")))


def _beats(event: Event, lines: Sequence[Line], runs_through: bool) -> Iterator[Unbroken]:
    groups: list[list[Line]] = [[]]
    for line in lines:
        if line.waits and not runs_through:
            groups.append([])
        groups[-1].append(line)
    fields = [{field for line in group for field in line.fields} for group in groups]
    turns = len(groups) - 1
    if any("card" in each for each in fields):
        turns = max(n for n, each in enumerate(fields) if each & SHOWN_WITH_THE_CARD)
    said: set[str] = set()
    for number, group in enumerate(groups):
        said |= fields[number]
        only = tuple(part for part in OF_A_CARD if said & {part, "card"} and number < turns)
        shows = event.name == "reveal" and (only or number == turns)
        yield Unbroken(group, event, only) if shows else Unbroken(group)
