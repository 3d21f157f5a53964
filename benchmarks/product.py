"""All contact with the product's insides: sound goes in, and JSON events come out."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import Any

from fifthcard.audio.samples import Block, Samples
from fifthcard.display.jsonlines import as_json
from fifthcard.hearing.choice import Recognisers
from fifthcard.hearing.ear import Ear
from fifthcard.hearing.library import FoundModel
from fifthcard.hearing.recognisers import Model, kinds
from fifthcard.session.loop import Session
from fifthcard.show.items import Item
from fifthcard.show.observer import Observer
from fifthcard.show.rules import Rules
from fifthcard_engine import Convention
from fifthcard_engine.events import Event
from fifthcard_engine.inputs import Deaf
from fifthcard_grammars.interpreter import Interpreter
from fifthcard_grammars.language import ENGLISH
from fifthcard_grammars.lexicon import Lexicon
from fifthcard_grammars.replies import Line, Replies

from .equipment.models import FOLDERS

Fields = dict[str, Any]


@cache
def models(*names: str) -> dict[str, Model]:
    if len(names) > 1:
        return {name: models(name)[name] for name in names}
    (kind,) = (kind for kind in kinds() if kind.name in names)
    return Recognisers({kind.name: FoundModel(kind, FOLDERS[kind.name]())}).loaded()


class Product(Observer):
    """A new show. Each method returns the events that it caused."""

    def __init__(self, recognisers: Sequence[str] = (), language: str = ENGLISH) -> None:
        rules = Rules(Convention(), language=language)
        replies = Replies(rules.pack, rules.convention)
        self._events: list[Fields] = []
        self._recognisers, self._interpreter = recognisers, Interpreter(rules.pack)
        self._session = Session(rules.show(), self._interpreter, replies, [self])
        self._session.start()

    @property
    def lexicon(self) -> Lexicon:
        return self._interpreter.lexicon(self._session.dialogue.vocabulary)

    @cached_property
    def _ear(self) -> Ear:
        dialogue = self._session.dialogue
        return Ear(models(*self._recognisers), self._interpreter, lambda: dialogue.vocabulary)

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        self._events.append(as_json(event, lines))

    def take(self, items: Iterable[Item]) -> list[Fields]:
        self._session.run(items)
        return self._taken()

    def hear(self, samples: Samples) -> list[Fields]:
        return self.take(self._ear.hear(Block(samples)))

    def speak(self, seconds: float) -> list[Fields]:
        """Be deaf for a while, as a live show is to its own voice."""
        self._session.run(self._ear.cut())
        self._ear.skip(seconds)
        self._session.take(Deaf(self._ear.t))
        return self._taken()

    def _taken(self) -> list[Fields]:
        events, self._events = self._events, []
        return events
