"""Events as JSON, one object a line. These names are a contract: add to them, never change them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from fifthcard_engine.cards import Card, Part
from fifthcard_engine.events import Audience, Event
from fifthcard_grammars.replies import Line

from ..show.items import Ready
from ..show.observer import Observer

JsonFields = dict[str, Any]


class JsonLines(Observer):
    def __init__(self, source: str | None = None) -> None:
        self._extra = {} if source is None else {"source": source}

    def told(self, event: Event, lines: Sequence[Line]) -> None:
        emit(as_json(event, lines) | self._extra)


def emit(fields: JsonFields) -> None:
    print(json.dumps(fields), flush=True)


def as_json(event: Event, lines: Sequence[Line]) -> JsonFields:
    whole: JsonFields = {"event": event.name} | ({} if isinstance(event, Ready) else {"t": event.t})
    whole |= {key: _plain(value) for key, value in event.facts().items()}
    if lines:
        whole["say"] = " ".join(line.text for line in lines)
    if any(line.audience is Audience.SECRET for line in lines):
        whole["private"] = True
    return whole


def codes(cards: Iterable[object]) -> list[str]:
    return [str(card) for card in cards]


def _plain(value: object) -> object:
    if isinstance(value, Card | Part):
        return str(value)
    return list(map(_plain, value)) if isinstance(value, tuple | list) else value
