"""What every trick has on stage: a cue, a hold phrase, a number of rounds and a clicker."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from .entry import objects
from .events import Awake, Clearing, Event, Ignored, NearMiss, Reset, Skip, ignored
from .inputs import Button, Give, Hurry, Input, Silence, Tap, Tick
from .pace import Abandoned, Continued, commands, with_after_miss, withdraws
from .phases import Phase
from .tricks import TRICKS, Setup
from .tricks.five_card.events import Countdown
from .tricks.five_card.options import BEAT
from .tricks.needs import Need
from .tricks.trick import Trick
from .utterances import Origin, Reading, Utterance, Word

_AT_REST = (Phase.REVEALED, Phase.ASLEEP)


@dataclass(frozen=True, slots=True)
class Turn:
    """A trick as it stands on the bill."""

    name: str
    setup: Setup = field(default_factory=Setup)
    cued: bool = False
    held: bool = False
    covert: bool = False
    rounds: int | None = None
    covers_misses: bool = False  # It has a line to say after one.

    def trick(self) -> Trick:
        return TRICKS[self.name].make(self.setup)

    def staged(self, events: Iterable[Event]) -> list[Event]:
        return list(with_after_miss(events) if self.covers_misses else events)


class Staging:
    """One turn, being performed."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.trick = turn, turn.trick()
        self.answers = 0
        self.in_suspense = False  # Its last line has stopped at a wait.
        self._started = False
        self._released = False  # The hold phrase came while a question or a read-back was open.
        self._due: float | None = None  # When an answer that came by the pad goes out, if ever.

    @property
    def finished(self) -> bool:
        """Tell whether it has nothing more to give, and waits for the next trick."""
        return self._has_no_more_answers and not self.in_suspense

    @property
    def _has_no_more_answers(self) -> bool:
        return self.trick.over or self.trick.spent or self._has_had_its_rounds

    @property
    def counting_down(self) -> bool:
        return self._due is not None and self._due < math.inf

    @property
    def _has_had_its_rounds(self) -> bool:
        rounds = self.turn.rounds
        return rounds is not None and self.answers >= rounds and self.trick.phase in _AT_REST

    def start(self) -> list[Event]:
        if self.turn.cued:
            self.trick.sleep()
            return []
        return self._start_trick()

    def needs(self) -> tuple[Need, ...]:
        return () if self._has_no_more_answers else self.trick.needs()

    def meaning(self, click: Tap) -> Input | None:
        """Return what a clicker's button means to the trick now, if anything."""
        asleep, forward = self.trick.phase is Phase.ASLEEP, click.button is Button.GO
        if self.in_suspense:
            return Tap(Button.REVEAL if forward else Button.UNDO, t=click.t)
        if self.trick.over or (forward and self.finished):
            return None
        meant = (Word.CUE if asleep else self.trick.go()) if forward else self.trick.back()
        if isinstance(meant, Word):
            typed = Utterance((Reading((meant,)),), click.t, Origin.KEYS)
            return None if self._sleeps_through(typed) else typed
        return Tap(meant, t=click.t) if meant else None

    def step(self, heard: Input) -> list[Event]:
        events: list[Event] = []
        inputs = deque([heard])
        while inputs and not self.trick.over:
            each = inputs.popleft()
            if self.trick.phase is Phase.READING_BACK and _ends_the_beat(each):
                if _releases(each) and isinstance(each, Utterance) and each.origin is Origin.KEYS:
                    self._released = True  # Typed again after the reveal, it would repeat it.
                else:
                    inputs.appendleft(each)
                each = Hurry(each.t)
            events += self._take_in_suspense(each) if self.in_suspense else self._take(each)
            inputs.extendleft(reversed(self.trick.unread()))
        return self.turn.staged(events)

    def abandon_line(self, t: float | None) -> list[Event]:
        waited, self.in_suspense = self.in_suspense, False
        return [Abandoned(t=t)] if waited else []

    def _take_in_suspense(self, heard: Input) -> list[Event]:
        """Whatever moves the trick on may have made the rest of the line untrue."""
        if commands(heard, Word.REPEAT):
            return [Continued(again=True, t=heard.t)]
        trick, phase = self.trick, self.trick.phase
        goes_on = _releases(heard) or (trick.go() is Word.NEXT and commands(heard, Word.NEXT))
        if isinstance(heard, Utterance) and heard.origin is not Origin.KEYS and phase in _AT_REST:
            minded = heard.says(Word.CUE) or withdraws(heard) or trick.minds(heard)
            events = self._take(heard) if minded else _at(heard.t, ignored(heard, Skip.HOLDING))
        else:
            events = [] if goes_on else self._take(heard)
        news = any(not isinstance(event, Ignored | NearMiss) for event in events)
        if news or withdraws(heard) or trick.over or trick.phase is not phase:
            return self.abandon_line(heard.t) + events
        if goes_on:
            self.in_suspense = False
            events.append(Continued(t=heard.t))
        elif isinstance(heard, Utterance) and Word.REVEAL in heard.nearly:
            events.append(NearMiss("hold", t=heard.t))
        return events

    def _start_trick(self) -> list[Event]:
        started, self._started = self._started, True
        return [] if started else self.trick.start()

    def _take(self, heard: Input) -> list[Event]:
        trick, events = self.trick, list[Event]()
        if isinstance(heard, Utterance):
            if heard.says(Word.CUE) and self._can_wake():
                self._released, heard = False, heard.after_last(Word.CUE)
                events = _at(heard.t, [*trick.wake(heard.t), Awake(), *self._start_trick()])
            elif self._sleeps_through(heard):
                if Word.CUE in heard.nearly and self._can_wake():
                    events.append(NearMiss("cue"))
                return _at(heard.t, [*events, *ignored(heard, Skip.ASLEEP)])
        waiting = trick.waiting
        if not isinstance(heard, Give):
            events += trick.step(heard)
        elif any(n.name == heard.need and n.is_met_by(heard.values) for n in self.needs()):
            self._started = True
            events += [*trick.give(heard), *self._count_down(heard.t)]
        self._follow_release(heard)
        self._follow_countdown(heard, trick.waiting != waiting)
        if trick.phase is Phase.HOLDING and (self._released or not self._waits):
            events += self._release()
        elif trick.waiting and trick.waiting != waiting and self._due is None:
            events.append(replace(trick.waiting, t=trick.now))
        if trick.waiting and isinstance(heard, Utterance) and Word.REVEAL in heard.nearly:
            events.append(NearMiss("hold", t=heard.t))
        sleeps = self.turn.cued or self._has_had_its_rounds
        if sleeps and (trick.phase is Phase.REVEALED or _timed_out(events)):
            trick.sleep()
        return events

    @property
    def _waits(self) -> bool:
        return self.turn.held or self._due is not None

    def _count_down(self, t: float | None) -> list[Event]:
        """A thumb may slip, so an answer that it asks for is on the phone before it is public."""
        waiting = self.trick.waiting
        if not waiting or self.turn.held or self.turn.covert or t is None:
            return []
        self._due = round(t + BEAT, 3)
        return [Countdown(waiting.shown, BEAT, t=t)]

    def _follow_countdown(self, heard: Input, changed: bool) -> None:
        """A button stops it, and words that change the answer end it."""
        if self._due is None:
            return
        if self.trick.phase is not Phase.HOLDING or (changed and isinstance(heard, Utterance)):
            self._due = None
        elif isinstance(heard, Tap):
            self._due = math.inf
        elif isinstance(heard, Silence | Tick) and heard.t >= self._due:
            self.trick.now, self._due = self._due, None

    def _can_wake(self) -> bool:
        return self.trick.phase is not Phase.HOLDING and not self._has_had_its_rounds

    def _release(self) -> list[Event]:
        self._released, self._due, events = False, None, self.trick.reveal()
        self.answers += not any(event.facts().get("again") for event in events)
        return events

    def _sleeps_through(self, utterance: Utterance) -> bool:
        typed = utterance.origin is Origin.KEYS and not self._has_had_its_rounds
        asleep = self.trick.phase is Phase.ASLEEP and not typed
        return asleep and not self.trick.overhears(utterance)

    def _follow_release(self, heard: Input) -> None:
        """A release is for the row as it stood, so any later change takes it back."""
        if _releases(heard):
            self._released = True
        elif _takes_back(heard, self.trick.phase):
            self._released = False
        self._released &= self.trick.phase in (Phase.ASKING, Phase.READING_BACK, Phase.HOLDING)


def _releases(heard: Input) -> bool:
    if isinstance(heard, Tap):
        return heard.button is Button.REVEAL
    return isinstance(heard, Utterance) and heard.says(Word.REVEAL)


def _takes_back(heard: Input, phase: Phase) -> bool:
    if not isinstance(heard, Utterance):
        return isinstance(heard, Tap | Give)
    # Once talk has left a question unanswered, the next full row may be another round's.
    moved_on = phase is Phase.ASKING and heard.says(Word.TALK) and not heard.cards
    return moved_on or heard.probably(objects)


def _ends_the_beat(heard: Input) -> bool:
    if isinstance(heard, Utterance):
        plain = not (heard.probably(objects) or heard.cards)
        return heard.says(Word.CUE) or (_releases(heard) and plain)
    return False


def _timed_out(events: list[Event]) -> bool:
    return any(isinstance(event, Reset) and event.reason is Clearing.TIMEOUT for event in events)


def _at(t: float | None, events: list[Event]) -> list[Event]:
    return [replace(event, t=t) for event in events]
