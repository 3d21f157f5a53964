"""The session: words go to the dialogue, and its events go to the observers and the voice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from fifthcard_engine.events import Dialogue, Event, Reveal
from fifthcard_engine.inputs import Agreement, Origin, Word
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.replies import Line, Replies

from .items import Fault, Input, Item, Opening, Trouble


class Observer:
    """Watches a session. No method may keep it waiting."""

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        """The event was decided, and these lines are about to be spoken."""

    def voiced(self, reveal: Reveal) -> None:
        """The card's name is sounding now. This may come from another thread."""

    def stepped(self, dialogue: Dialogue) -> None:
        """The dialogue has taken an input."""

    def metered(self, decibels: float, partial: str) -> None:
        """The microphone's level, and the words that are under way."""


class Mouth(Protocol):
    def say(self, line: Line, at_climax: Callable[[], None] | None = None) -> None: ...


class Journal(Protocol):
    def write(self, heard: Input, eventful: bool) -> Fault | None: ...


@dataclass
class Session:
    dialogue: Dialogue
    interpreter: Interpreter
    replies: Replies
    observers: list[Observer] = field(default_factory=list)
    mouth: Mouth | None = None
    journal: Journal | None = None
    reveals: int = 0

    def start(self) -> None:
        for event in self.dialogue.start():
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
            fault = self.journal.write(item, bool(events)) if self.journal else None
            for event in (*events, *filter(None, [fault])):
                self.tell(event)
            for observer in self.observers:
                observer.stepped(self.dialogue)

    def tell(self, event: Event) -> None:
        if isinstance(event, Fault):
            lines = self.replies.fault(f"{event.part}_over" if event.over else event.part)
        else:
            lines = self.replies.lines(event)
        for observer in self.observers:
            observer.told(event, lines)
        voiced = None
        if isinstance(event, Reveal):
            self.reveals += 1
            voiced = partial(self._voiced, event)
        if self.mouth:
            for line in lines:
                self.mouth.say(line, voiced)
        elif voiced:
            voiced()

    def _step(self, item: Input) -> list[Event]:
        if isinstance(item, Agreement):
            self.replies.convention = item.convention
        if not isinstance(item, Heard):
            return self.dialogue.step(item)
        utterance = self.interpreter.understand(item, self.dialogue.vocabulary)
        events = self.dialogue.step(utterance)
        if (
            item.origin is Origin.KEYS
            and not events
            and utterance.readings[0].tokens == (Word.TALK,)
        ):
            message = f"{item.text[:60]!r} is not a card or a command."
            return [Fault(Trouble.TYPING, message, t=item.t)]
        return events

    def _voiced(self, reveal: Reveal) -> None:
        for observer in self.observers:
            observer.voiced(reveal)
