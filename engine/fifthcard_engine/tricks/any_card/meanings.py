"""What a clue may mean for one draft of the spectators' choice."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from ...cards import Card
from ..needs import Value
from .clues import ChoiceClue, kind


class Fate(StrEnum):
    """What became of the last card or number that was named."""

    PASSED = auto()  # It was an example, a refusal or other talk.
    TAKEN = auto()
    REPEATED = auto()
    DEALT = auto()  # The deal has begun, and nothing changes the choice.


class Who(StrEnum):
    """Nothing but the words and the pauses tells them apart."""

    PERFORMER = auto()
    SPECTATOR = auto()


class Choice(NamedTuple):
    card: Card | None = None
    number: int | None = None
    step: Fate = Fate.PASSED
    speaker: Who = Who.PERFORMER

    @property
    def whole(self) -> tuple[Card, int] | None:
        return (self.card, self.number) if self.card and self.number else None

    def like(self, value: Value) -> Value | None:
        return self.card if isinstance(value, Card) else self.number

    def taking(self, value: Value) -> "Choice":
        step = Fate.REPEATED if self.like(value) == value else Fate.TAKEN
        if isinstance(value, Card):
            return Choice(value, self.number, step, self.speaker)
        return Choice(self.card, value, step, self.speaker)


class ChoiceMeaning(NamedTuple):
    draft: Choice
    names: tuple[str, ...]  # The facts count for the first, and the clue's evidence for all.
    facts: tuple[str, ...] = ()
    chance: float = 1.0


def meanings(clue: ChoiceClue, choice: Choice) -> list[ChoiceMeaning]:
    if not clue.values:
        return list(_of_talk(clue, choice))
    if choice.step is Fate.DEALT:
        return [ChoiceMeaning(choice, ("dealt", "deal", "pass"), _facts(clue, choice))]
    return list(_of_a_value(clue, choice))


def _of_talk(clue: ChoiceClue, choice: Choice) -> Iterator[ChoiceMeaning]:
    state = f"after {choice.step}", _known(choice)
    facts = tuple(f"{choice.speaker} {each}" for each in (*state, *clue.setting) if clue.new_breath)
    for speaker in Who if clue.new_breath else (choice.speaker,):
        yield ChoiceMeaning(choice._replace(speaker=speaker), (speaker, *state), facts)


def _of_a_value(clue: ChoiceClue, choice: Choice) -> Iterator[ChoiceMeaning]:
    facts = _facts(clue, choice)
    for value in clue.values:
        if choice.like(value) == value:
            yield ChoiceMeaning(choice.taking(value), ("repeat",), facts)
        else:
            verb = "change" if choice.like(value) else "choose"
            names = (f"{verb} {kind(value)}", f"take {kind(value)}", "take")
            yield ChoiceMeaning(choice.taking(value), names, facts)
    if choice.like(clue.values[0]) != clue.values[0]:
        names = (f"mention {kind(clue.values[0])}", "mention", "pass")
        yield ChoiceMeaning(choice._replace(step=Fate.PASSED), names, facts)
    if choice.whole:
        yield ChoiceMeaning(choice._replace(step=Fate.DEALT), ("begin deal", "deal", "pass"), facts)


def _known(choice: Choice) -> str:
    return f"with {'a' if choice.card else 'no'} card and {'a' if choice.number else 'no'} number"


def _facts(clue: ChoiceClue, choice: Choice) -> tuple[str, ...]:
    old, known, history = choice.like(clue.values[0]), _known(choice), clue.setting[0]
    held = "same" if old == clue.values[0] else "other" if old else "none"
    return (
        "always",
        known,
        f"{known} {held} {choice.step}",
        f"{history} after {choice.step}",
        f"{choice.speaker} with {held}",
        f"{held} was named {min(clue.named.count(old), 3)} times",
        *(f"{each} with {held}" for each in clue.setting),
        *(f"{each} by {choice.speaker}" for each in clue.setting),
    )
