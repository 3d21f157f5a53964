"""The session: words go to the dialogue, and its events go to the observers and the voice."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from fifthcard_engine.events import Dialogue, Event
from fifthcard_engine.inputs import CodeChange, Origin, Word
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.replies import Line, Replies

from ..show.faults import Fault, Trouble
from ..show.items import Input, Item, Opening
from ..show.observer import Observer


class Speaker(Protocol):
    def say(self, line: Line, at_climax: Callable[[], None] | None = None) -> None: ...


class Log(Protocol):
    def write(self, heard: Input, eventful: bool) -> Fault | None: ...


@dataclass
class Session:
    dialogue: Dialogue
    interpreter: Interpreter
    replies: Replies
    observers: list[Observer] = field(default_factory=list)
    speaker: Speaker | None = None
    logs: list[Log] = field(default_factory=list)
    reveals: int = 0

    def start(self) -> None:
        events = self.dialogue.start()
        self._stepped()
        for event in events:
            self.tell(event)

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
            for event in (*events, *filter(None, faults)):
                self.tell(event)
            self._stepped()

    def tell(self, event: Event) -> None:
        lines = self.replies.lines(event)
        for observer in self.observers:
            observer.told(event, lines)
        voiced = None
        if event.name == "reveal":
            self.reveals += 1
            voiced = partial(self._voiced, event)
        if self.speaker and lines:
            for line in lines:
                self.speaker.say(line, voiced)
        elif voiced:
            voiced()

    def _step(self, item: Input) -> list[Event]:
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
            message = self.replies.language.tables["terminal"]["not_understood"]
            return [Fault(Trouble.TYPING, message.format(text=repr(item.text[:60])), t=item.t)]
        return events

    def _stepped(self) -> None:
        for observer in self.observers:
            observer.stepped(self.dialogue)

    def _voiced(self, reveal: Event) -> None:
        for observer in self.observers:
            observer.voiced(reveal)
