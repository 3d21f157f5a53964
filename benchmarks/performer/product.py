"""All contact with the running product: words and time go in, and JSON events come out."""

from collections.abc import Sequence
from typing import Any

from fifthcard.display.jsonlines import as_json
from fifthcard.session.loop import Session
from fifthcard.show.items import RawInput
from fifthcard.show.observer import Observer
from fifthcard.show.rules import Rules
from fifthcard_engine import Convention
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Deaf, Silence
from fifthcard_engine.utterances import Origin
from fifthcard_grammars.interpreter import Heard, Interpreter
from fifthcard_grammars.replies import Line, Replies

Fields = dict[str, Any]
USUAL = Rules(Convention())


class Product(Observer):
    def __init__(self, rules: Rules = USUAL) -> None:
        self.interpreter = Interpreter(rules.pack, rules.cue, rules.hold)
        replies = Replies(rules.pack, rules.convention)
        self._events: list[Fields] = []
        self._session = Session(rules.show(), self.interpreter, replies, [self])
        self._session.start()

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        self._events.append(as_json(event, lines))

    def hear(self, words: str, t: float) -> list[Fields]:
        return self.take(Heard(((words, 1.0),), t, Origin.VOICE))

    def silence(self, t: float) -> list[Fields]:
        return self.take(Silence(t))

    def deaf(self, t: float) -> list[Fields]:
        return self.take(Deaf(t))

    def take(self, item: RawInput) -> list[Fields]:
        self._events = []
        self._session.take(item)
        return self._events
