"""The rounds that a class may look at: those that were revealed aloud, and not taken back."""

from collections import deque
from collections.abc import Callable

from fifthcard_engine.codes import Code
from fifthcard_engine.events import Event
from fifthcard_engine.tricks.five_card.events import Reveal

from ...display.jsonlines import codes
from .trick import Json

MOST_ROUNDS = 200


class ClassRounds:
    def __init__(self, name_of: Callable[[Code], str]) -> None:
        self._name_of = name_of
        self._rounds: deque[Json] = deque(maxlen=MOST_ROUNDS)
        self._latest: Reveal | None = None  # The last of the rounds, while it can be taken back.
        self._spoken = True
        self._serial = 0  # A round that is done again has its old number, and a new serial.

    def add(self, reveal: Reveal, code: Code) -> None:
        repeats = reveal.again and self._latest and self._latest.secret == reveal.secret
        spoken = bool(repeats) and self._spoken
        if not repeats:
            self._serial += 1
        if reveal.again:
            self.withdraw()
        card, coin = reveal.secret
        number = self._rounds[-1]["number"] + 1 if self._rounds else 1
        facts = {
            "shown": codes(reveal.shown),
            "card": str(card),
            "coin": coin,
            "serial": self._serial,
        }
        self._rounds.append({"number": number, "convention": self._name_of(code), **facts})
        self._latest, self._spoken = reveal, spoken

    def voiced(self, reveal: Event) -> None:
        self._spoken |= reveal is self._latest

    def withdraw(self) -> None:
        if self._latest:
            self._rounds.pop()
        self._latest, self._spoken = None, True

    def listed(self) -> list[Json]:
        return list(self._rounds)[: None if self._spoken else -1]
