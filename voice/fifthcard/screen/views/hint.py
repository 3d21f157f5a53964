"""As much of a card as has been said, while its line stops on the way to naming it."""

from fifthcard_engine.cards import JOKERS, Card
from fifthcard_engine.events import Event
from fifthcard_engine.pace import Abandoned
from fifthcard_engine.programme import TrickBegins

from .trick import Json


class ShownHint:
    def __init__(self) -> None:
        self._reveal: Event | None = None
        self._said: Json = {}

    def told(self, event: Event) -> None:
        if event.name == "reveal":
            self._reveal, self._said = event, {}
        elif isinstance(event, Abandoned | TrickBegins):
            self._reveal, self._said = None, {}

    def hinted(self, reveal: Event, parts: tuple[str, ...]) -> None:
        card = reveal.facts()["card"]
        if reveal is self._reveal and isinstance(card, Card):
            known = {"colour": "red" if card.suit.red else "black"}
            if card not in JOKERS:
                known["rank"], known["suit"] = str(card)[0], str(card)[1]
            self._said = {part: known[part] for part in parts if part in known}

    def voiced(self, reveal: Event) -> None:
        if reveal is self._reveal:
            self._reveal, self._said = None, {}

    def audience(self) -> Json:
        return {"hint": self._said} if self._said else {}
