"""A session that runs an act: each trick has its own phrases and its own lines."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from fifthcard_engine.events import Event
from fifthcard_engine.programme import TrickBegins
from fifthcard_engine.tricks.five_card import Show
from fifthcard_engine.tricks.five_card.events import CardHeard
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.notation import pieces
from fifthcard_grammars.replies import Line, Replies

from ..files.showlog import ShowLog
from ..show.items import Opening, RawInput, Voiced
from ..show.observer import Observer
from ..show.rules import Act
from .loop import Session, Speaker


class _Mute:
    """Says nothing, so no card is ever named."""

    def say(self, line: Line, at_climax: Callable[[], None] | None = None) -> None:
        pass


class Performance(Session):
    def __init__(
        self,
        act: Act,
        replies: Sequence[Replies],
        observers: list[Observer],
        speaker: Speaker | None = None,
    ) -> None:
        """`replies` has one entry for each trick."""
        self.act, self.programme, self._replies = act, act.programme(), replies
        interpreter = Interpreter(replies[0].language)
        super().__init__(self.programme, interpreter, replies[0], observers, speaker)
        self.log: ShowLog | None = None
        self.recording = ""  # The path of its sound, for the log to name.
        self._earlier: list[RawInput] = []
        self.take_up(1)

    def catch_up(self, steps: Iterable[RawInput | Voiced]) -> None:
        """Go through the show so far in silence. Call this before `start`."""
        observers, speaker = self.observers, self.speaker
        self.observers, self.speaker = [each for each in observers if each.catches_up], _Mute()
        for step in steps:
            if not isinstance(step, Voiced):
                if not self._earlier:
                    super().start()
                self._earlier.append(step)
                self.take(step)
            elif step.nth == self.reveals and self.last_reveal:
                self._voiced(self.last_reveal, step.only)
        self.observers, self.speaker = observers, speaker

    def start(self) -> None:
        if self.log:
            first, earlier = self.programme.first, tuple(self._earlier)
            self.log.begin(Opening(self.act, first, earlier, self.recording))
            self.logs.append(self.log)
        if self._earlier:
            self._print_the_place()
        else:
            super().start()

    def _print_the_place(self) -> None:
        """Give the trick and the row in hand, with no words, to whoever did not catch up."""
        programme, trick = self.programme, self.programme.trick
        row = enumerate(trick.round.told if isinstance(trick, Show) else (), 1)
        events = [*programme.announcement(), *(CardHeard(n, card) for n, card in row if card)]
        for observer in self.observers:
            for event in () if observer.catches_up else events:
                observer.told(replace(event, t=self._earlier[-1].t), [])
        self._stepped()

    def take_up(self, number: int) -> None:
        """Listen and reply as that trick does."""
        self._listen_as(number)
        self.replies = replace(self._replies[number - 1])
        if isinstance(show := self.programme.trick, Show) and number == self.programme.number:
            self.replies.code = show.code  # A change of code lasts as long as its trick.

    def _listen_as(self, number: int) -> None:
        rules = self.act.tricks[number - 1]
        self.interpreter.expect(self.act.phrases(rules), rules.signals)

    def tell(self, event: Event) -> None:
        if isinstance(event, TrickBegins):
            self.take_up(event.number)
            self._stepped()
        super().tell(event)

    def _tell_all(self, events: list[Event]) -> None:
        super()._tell_all(events)
        if self.waits.pending and not self.programme.in_suspense:
            self.tell(self.programme.suspend(events[-1].t))

    def _step(self, item: RawInput) -> list[Event]:
        events = super()._step(item)
        begun = [event.number for event in events if isinstance(event, TrickBegins)]
        if begun and isinstance(item, Heard) and (rest := self._after_the_phrase(item)):
            self._listen_as(begun[-1])
            events += self.programme.step(
                self.interpreter.understand(rest, self.programme.vocabulary)
            )
        return events

    def _after_the_phrase(self, heard: Heard) -> Heard | None:
        """Return what followed the phrase in the same breath, such as the next trick's cue."""
        either = (f"(?:{re.escape(p.spelt)}|{re.escape(p.word)})" for p in pieces(self.act.next))
        phrase = r"\W+".join(either)  # With its accents, or without.
        parted = ((re.split(rf"(?i)\b{phrase}\b", text), w) for text, w in heard.alternatives)
        rests = tuple((parts[-1] if len(parts) > 1 else "", weight) for parts, weight in parted)
        return replace(heard, alternatives=rests, line="") if rests[0][0] else None
