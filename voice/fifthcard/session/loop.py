"""The session: words go to the dialogue, and its events go to the observers and the voice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from fifthcard_engine.events import Dialogue, Event
from fifthcard_engine.inputs import CodeChange
from fifthcard_engine.utterances import Origin, Word
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.replies import Line, Replies

from ..show.faults import Fault, Trouble
from ..show.items import Item, Opening, RawInput
from ..show.observer import Observer
from .waits import Unbroken, Waits


class Speaker(Protocol):
    def say(self, line: Line, at_climax: Callable[[], None] | None = None) -> None: ...


class Log(Protocol):
    def write(self, heard: RawInput, eventful: bool) -> Fault | None: ...


@dataclass
class Session:
    dialogue: Dialogue
    interpreter: Interpreter
    replies: Replies
    observers: list[Observer] = field(default_factory=list)
    speaker: Speaker | None = None
    logs: list[Log] = field(default_factory=list)
    reveals: int = 0
    last_reveal: Event | None = None
    waits: Waits = field(default_factory=Waits)

    def start(self) -> None:
        events = self.dialogue.start()
        self._stepped()
        self._tell_all(events)
        self._stepped()

    def run(self, items: Iterable[Item]) -> None:
        for item in items:
            self.take(item)
            if self.dialogue.over:
                return

    def take(self, item: Item) -> None:
        if isinstance(item, Event):
            self.tell(item)
        elif not isinstance(item, Opening):
            events = self._step(item)
            faults = [log.write(item, bool(events)) for log in self.logs]
            self._tell_all([*events, *filter(None, faults)])
            self._stepped()

    def tell(self, event: Event) -> None:
        beat = self.waits.beat(event, self.replies.lines(event))
        for observer in self.observers:
            observer.told(event, beat.lines)
        if event.name == "reveal":
            self.reveals, self.last_reveal = self.reveals + 1, event
        self._say(beat, after_a_wait=beat.reveal is not event)

    def _tell_all(self, events: list[Event]) -> None:
        for event in events:
            self.tell(event)

    def _say(self, beat: Unbroken, after_a_wait: bool) -> None:
        voiced = partial(self._voiced, beat.reveal, beat.only) if beat.reveal else None
        named = any("card" in line.fields for line in beat.lines)
        if not (self.speaker and beat.lines):
            if voiced:
                voiced()
        elif voiced and (beat.only or (after_a_wait and not named)):
            # Where in these words the news falls is not known, so it is shown after them all.
            for line in beat.lines:
                self.speaker.say(line)
            self.speaker.say(Line("", beat.lines[-1].audience), voiced)
        else:
            for line in beat.lines:
                self.speaker.say(line, voiced)

    def _step(self, item: RawInput) -> list[Event]:
        if isinstance(item, CodeChange):
            self.replies.code = item.code
        if not isinstance(item, Heard):
            return self.dialogue.step(item)
        utterance = self.interpreter.understand(item, self.dialogue.vocabulary)
        events = self.dialogue.step(utterance)
        if (
            item.origin is Origin.KEYS
            and not events
            and utterance.readings[0].tokens == (Word.TALK,)
        ):
            language = self.replies.language
            wording = language.tables["terminal"]["not_understood"]
            message = language.fill(wording, text=repr(item.text[:60]))
            return [Fault(Trouble.TYPING, message, t=item.t)]
        return events

    def _stepped(self) -> None:
        for observer in self.observers:
            observer.stepped(self.dialogue)

    def _voiced(self, reveal: Event, only: tuple[str, ...]) -> None:
        for observer in self.observers:
            if only:
                observer.hinted(reveal, only)
            else:
                observer.voiced(reveal)
