"""What every trick has on stage: a cue, a hold phrase, a number of rounds and a clicker."""

from collections import deque
from dataclasses import dataclass, field, replace

from .entry import objects
from .events import Awake, Clearing, Event, NearMiss, Reset, Skip, ignored
from .inputs import Button, Hurry, Input, Origin, Reading, Tap, Utterance, Word
from .phases import Phase
from .tricks import TRICKS, Setup
from .tricks.trick import Trick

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

    def trick(self) -> Trick:
        return TRICKS[self.name].make(self.setup)


class Staging:
    """One turn, being performed."""

    def __init__(self, turn: Turn) -> None:
        self.turn, self.trick = turn, turn.trick()
        self.answers = 0
        self._started = False
        self._released = False  # The hold phrase came while a question or a read-back was open.

    @property
    def finished(self) -> bool:
        """Tell whether it has nothing more to give, and waits for the next trick."""
        return self.trick.over or self.trick.spent or self._has_had_its_rounds

    @property
    def _has_had_its_rounds(self) -> bool:
        rounds = self.turn.rounds
        return rounds is not None and self.answers >= rounds and self.trick.phase in _AT_REST

    def start(self) -> list[Event]:
        if self.turn.cued:
            self.trick.sleep()
            return []
        return self._start_trick()

    def meaning(self, click: Tap) -> Input | None:
        """Return what a clicker's button means to the trick now, if anything."""
        asleep, forward = self.trick.phase is Phase.ASLEEP, click.button is Button.GO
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
                inputs.appendleft(each)
                each = Hurry(each.t)
            events += self._take(each)
            inputs.extendleft(reversed(self.trick.unread()))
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
        events += trick.step(heard)
        self._follow_release(heard)
        if trick.phase is Phase.HOLDING and (self._released or not self.turn.held):
            events += self._release()
        elif trick.waiting and trick.waiting != waiting:
            events.append(replace(trick.waiting, t=trick.now))
        if trick.waiting and isinstance(heard, Utterance) and Word.REVEAL in heard.nearly:
            events.append(NearMiss("hold", t=heard.t))
        sleeps = self.turn.cued or self._has_had_its_rounds
        if sleeps and (trick.phase is Phase.REVEALED or _timed_out(events)):
            trick.sleep()
        return events

    def _can_wake(self) -> bool:
        return self.trick.phase is not Phase.HOLDING and not self._has_had_its_rounds

    def _release(self) -> list[Event]:
        self._released, events = False, self.trick.reveal()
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
        elif isinstance(heard, Tap) or (isinstance(heard, Utterance) and heard.probably(objects)):
            self._released = False
        self._released &= self.trick.phase in (Phase.ASKING, Phase.READING_BACK, Phase.HOLDING)


def _releases(heard: Input) -> bool:
    if isinstance(heard, Tap):
        return heard.button is Button.REVEAL
    return isinstance(heard, Utterance) and heard.says(Word.REVEAL)


def _ends_the_beat(heard: Input) -> bool:
    if isinstance(heard, Utterance):
        plain = not (heard.probably(objects) or heard.cards)
        return heard.says(Word.CUE) or (_releases(heard) and plain)
    return False


def _timed_out(events: list[Event]) -> bool:
    return any(isinstance(event, Reset) and event.reason is Clearing.TIMEOUT for event in events)


def _at(t: float | None, events: list[Event]) -> list[Event]:
    return [replace(event, t=t) for event in events]
