"""What is remembered of the talk so far, whatever is believed about the row."""

from typing import NamedTuple

from ..cards import Card, Row
from ..utterances import Token

SECONDS_A_WORD = 1 / 3
LONGEST_MEMORY = 24  # Words or tokens.
# A revealed row can be corrected until a silence or a time of this length, and recapped for longer.
CORRECT_BEFORE_SILENCE, CORRECT_WITHIN, RECAP_WITHIN = 5.0, 25.0, 60.0
BREATH = "|"


class LastRound(NamedTuple):
    row: Row
    hidden: Card


class Talk(NamedTuple):
    # Since the last card:
    words: tuple[str, ...] = ()
    tokens: tuple[Token | str, ...] = ()
    seconds: float = 0.0
    # Since the round began, which is at the last reveal if there was one:
    age: float = 0.0
    longest_pause: float = 0.0
    named: tuple[Card, ...] = ()
    last: LastRound | None = None
    listed: bool = False  # The last round was nothing but cards.
    unechoed: bool = False  # And nobody named the hidden card before it.
    steady: int = 0  # How many of the latest came with only links between, and no long pause.
    # Of the latest utterance:
    cards: int = 0
    goes_on: bool = False
    plain: tuple[Card, ...] = ()  # The latest cards, if nothing else has been said since the first.

    def paused(self, seconds: float) -> "Talk":
        age = self.age + seconds
        return self._replace(
            words=(*self.words[-LONGEST_MEMORY:], BREATH),
            tokens=(*self.tokens[-LONGEST_MEMORY:], BREATH),
            seconds=self.seconds + seconds,
            age=age,
            longest_pause=max(self.longest_pause, seconds),
            last=self.last if age <= RECAP_WITHIN else None,
        )

    def then(self, token: Token | None, words: tuple[str, ...]) -> "Talk":
        seconds = SECONDS_A_WORD * len(words)
        return self._replace(
            words=(*self.words[-LONGEST_MEMORY:], *words),
            tokens=self.tokens if token is None else (*self.tokens[-LONGEST_MEMORY:], token),
            seconds=self.seconds + seconds,
            age=self.age + seconds,
        )

    def after_naming(self, *cards: Card) -> "Talk":
        named = (*self.named[-LONGEST_MEMORY:], *cards)
        age = self.age + 3 * SECONDS_A_WORD
        return self._replace(words=(), tokens=(), seconds=0.0, age=age, named=named)

    @property
    def run(self) -> tuple[Card, ...]:
        return self.named[-self.steady :] if self.steady else ()

    @property
    def can_correct(self) -> bool:
        return self.longest_pause <= CORRECT_BEFORE_SILENCE and self.age <= CORRECT_WITHIN
