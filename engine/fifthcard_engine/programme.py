"""Tricks in order. Only the one in hand hears anything, and each begins afresh,
unless it is come back to after a `Visit`.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from .events import Audience, Event, Name, Saying, say
from .inputs import Button, Deaf, Hurry, Input, Jump, Tap
from .pace import Waiting
from .phases import Phase
from .staging import Staging, Turn
from .tricks.needs import Need
from .tricks.trick import Trick
from .utterances import Origin, Utterance, Vocabulary, Word

STRIDES = {Word.NEXT_TRICK: 1, Word.PREVIOUS_TRICK: -1}
CLICKS = {Button.GO: 1, Button.BACK: -1}


@dataclass(frozen=True, slots=True)
class Visit(Jump):
    """A change of trick that loses nothing: an unfinished trick is left, or found, as it was."""


class _Left(NamedTuple):
    staging: Staging
    for_a_visit: bool


@dataclass(frozen=True)
class TrickBegins(Event):
    kind = "trick"
    number: int
    trick: str

    def facts(self) -> dict[str, object]:
        return {"number": self.number, "name": self.trick}

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("trick", Audience.SECRET, number=self.number, trick=Name("tricks", self.trick))


@dataclass(frozen=True)
class NoMoreTricks(Event):
    kind = "last_trick"

    def speech(self, earpiece: bool) -> Iterator[Saying]:
        yield say("last_trick", Audience.SECRET)


class Programme:
    def __init__(
        self, turns: Sequence[Turn], announced: bool = False, distinct: Collection[Word] = ()
    ) -> None:
        """An act is `announced`, and a lone trick is not.

        A phrase that changes the trick must stand alone, unless it is `distinct` from patter.
        """
        self.turns, self._announced, self._distinct = turns, announced, distinct
        self.first = self.number = 1
        self._staging = Staging(turns[0])
        self._earlier_answers = 0
        self._left: dict[int, _Left] = {}

    @property
    def trick(self) -> Trick:
        return self._staging.trick

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(turn.name for turn in self.turns)

    @property
    def covert(self) -> bool:
        return self._staging.turn.covert

    @property
    def finished(self) -> bool:
        return self._staging.finished

    @property
    def under_way(self) -> bool:
        """Tell whether leaving the trick in hand would cut it short."""
        return self.in_suspense or (self.trick.under_way and not self.finished)

    @property
    def in_suspense(self) -> bool:
        return self._staging.in_suspense

    @property
    def counting_down(self) -> bool:
        """Tell whether an answer to one of the trick's needs is about to go out."""
        return self._staging.counting_down

    @property
    def half_done(self) -> bool:
        """Tell whether the show has begun, and has more to come."""
        begun = self.number != self.first or self.answers > 0
        return self.under_way or (begun and self.number < len(self.turns))

    @property
    def answers(self) -> int:
        return self._earlier_answers + self._staging.answers

    @property
    def over(self) -> bool:
        return self.trick.over and self.number == len(self.turns)

    @property
    def vocabulary(self) -> Vocabulary:
        return self.trick.vocabulary

    def repertory(self, number: int = 1) -> Iterator[Event]:
        """Yield an event for everything that one trick may need to say."""
        turn = self.turns[number - 1]
        yield from turn.staged(turn.trick().repertory())
        if self._announced:
            yield from (TrickBegins(number, turn.name), NoMoreTricks())

    def needs(self) -> tuple[Need, ...]:
        return self._staging.needs()

    def announcement(self) -> list[Event]:
        return [TrickBegins(self.number, self._staging.turn.name)] if self._announced else []

    def destination(self, click: Tap) -> int | None:
        """Return the trick that a clicker's button would go to now, if any."""
        number = self.number + CLICKS[click.button]
        leaves = self._announced and self._staging.meaning(click) is None
        return max(1, number) if leaves and number <= len(self.turns) else None

    def starts_over(self, click: Tap) -> bool:
        meant = self._staging.meaning(click)
        return isinstance(meant, Utterance) and meant.says(Word.START_OVER)

    def suspend(self, t: float | None) -> Event:
        """The line that was just begun has stopped at a wait."""
        self._staging.in_suspense = True
        return Waiting(t=t)

    def start(self) -> list[Event]:
        return self._begin(self.first, None)

    def step(self, heard: Input) -> list[Event]:
        match heard:
            case Visit(number, t):
                return self._move(number, t, resume=True, visiting=True)
            case Jump(number, t):
                return self._move(number, t)
            case Tap(button, t=t) if button in CLICKS:
                meant = self._staging.meaning(heard)
                number = self.number + CLICKS[button]
                return self._staging.step(meant) if meant else self._move(number, t)
            case Utterance(t=t) if word := self._change_asked_for(heard):
                left = self._left.get(number := self.number + STRIDES[word])
                resume = left is not None and left.for_a_visit
                return self._last_words(heard, word) + self._move(number, t, resume)
        return self._staging.step(heard)

    def _change_asked_for(self, utterance: Utterance) -> Word | None:
        """In mid-trick "for my next trick" is patter, and after the end it is meant."""
        alone = not utterance.says(Word.TALK)
        for word in filter(utterance.says, STRIDES):
            if alone or word in self._distinct or (self.finished and word is Word.NEXT_TRICK):
                return word
        return None

    def _last_words(self, utterance: Utterance, word: Word) -> list[Event]:
        """Let the trick hear what came before the phrase, and give an answer that is on its way."""
        if word is Word.PREVIOUS_TRICK:
            return []
        readings = tuple(
            each.before(each.tokens.index(word)) if word in each.tokens else each
            for each in utterance.readings
        )
        before = replace(utterance, readings=readings)
        events = self._staging.step(before) if before.cards else []
        if utterance.origin is Origin.TRANSCRIPT or self.trick.phase is Phase.READING_BACK:
            events += self._staging.step(Hurry(utterance.t))
        return events

    def _move(
        self, number: int, t: float | None, resume: bool = False, visiting: bool = False
    ) -> list[Event]:
        if not self._announced:
            return []
        if number > len(self.turns):
            return [NoMoreTricks(t=t)]
        events = self._staging.abandon_line(t)
        if not self.finished:
            self._left[self.number] = _Left(self._staging, visiting)
        number = max(1, number)
        left = self._left.pop(number, None)
        if left and resume:
            return events + self._resume(number, left.staging, t)
        return events + self._begin(number, t)

    def _begin(self, number: int, t: float | None) -> list[Event]:
        self._take_up(number, Staging(self.turns[number - 1]))
        return [replace(event, t=t) for event in (*self.announcement(), *self._staging.start())]

    def _resume(self, number: int, staging: Staging, t: float | None) -> list[Event]:
        """It heard nothing meanwhile, and an answer that was on its way must now be asked for."""
        self._take_up(number, staging)
        inputs: list[Input] = [] if t is None else [Deaf(t)]
        inputs.append(Tap(Button.HALT, t=t))
        events = [event for each in inputs for event in staging.step(each)]
        return [replace(event, t=t) for event in (*self.announcement(), *events)]

    def _take_up(self, number: int, staging: Staging) -> None:
        self._earlier_answers = self.answers - staging.answers
        self.number, self._staging = number, staging
